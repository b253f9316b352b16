import { type ComponentType, type ReactNode, useEffect, useImperativeHandle, useRef, useState } from 'react';
import { useIsNear } from '../../ui/use-is-near.ts';
import styles from './draft.module.css';
import type { JsonEditorProps } from './JsonEditor.tsx';

const LABEL = 'Submission, as JSON';

type EditorProps = Omit<JsonEditorProps, 'label'>;

function PlainEditor({ draft, onChange, onRun, ref }: EditorProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => ({
    goTo: ({ from, to }) => {
      field.current?.setSelectionRange(from, to);
      field.current?.focus();
    },
  }));
  return (
    <textarea
      ref={field}
      aria-label={LABEL}
      className={styles.editor}
      spellCheck={false}
      autoCapitalize="off"
      value={draft.text}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && onRun()}
    />
  );
}

/** A plain field until it comes into view, since CodeMirror is slow to start on a phone. */
export function Editor(props: EditorProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const isNear = useIsNear(frame, '120px');
  const [JsonEditor, setJsonEditor] = useState<ComponentType<JsonEditorProps>>();
  useEffect(() => {
    if (!isNear) return;
    import('./JsonEditor.tsx').then(
      ({ default: loaded }) => {
        const swap = (): void => setJsonEditor(() => loaded);
        // Never from under someone's hands.
        if (frame.current?.matches(':focus-within')) frame.current.addEventListener('focusout', swap, { once: true });
        else swap();
      },
      // The plain field does the work.
      () => {},
    );
  }, [isNear]);
  return <div ref={frame}>{JsonEditor ? <JsonEditor {...props} label={LABEL} /> : <PlainEditor {...props} />}</div>;
}
