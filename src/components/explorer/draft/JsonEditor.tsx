import { setDiagnostics } from '@codemirror/lint';
import { EditorView } from '@codemirror/view';
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react';
import { flushSync } from 'react-dom';
import styles from './draft.module.css';
import { changeBetween, editorSetup } from './editor-setup.ts';
import type { Draft, Problem } from './inspect.ts';

export interface EditorHandle {
  goTo(problem: Problem): void;
}

export interface JsonEditorProps {
  label: string;
  draft: Draft;
  onChange(text: string): void;
  onRun(): void;
  ref?: Ref<EditorHandle>;
}

/** Shows a change made from outside. CodeMirror's own scrolling would move the page as well. */
function showText(view: EditorView, text: string): void {
  const changes = changeBetween(view.state.doc.toString(), text);
  view.dispatch({ changes, selection: view.hasFocus ? undefined : { anchor: changes.from } });
  if (view.hasFocus) return;
  view.scrollDOM.scrollTo({ top: view.lineBlockAt(changes.from).top - view.scrollDOM.clientHeight / 2 });
}

export default function JsonEditor({ label, draft, onChange, onRun, ref }: JsonEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const run = useEffectEvent(onRun);
  // At once, or a draft from before the latest keystroke could be written back over it.
  const report = useEffectEvent((text: string) => text !== draft.text && flushSync(() => onChange(text)));

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(
      ({ docChanged, state }) => docChanged && report(state.doc.toString()),
    );
    const extensions = [editorSetup(label, () => run()), listener];
    const created = new EditorView({ extensions, parent: host.current ?? undefined });
    view.current = created;
    return () => created.destroy();
  }, [label]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    if (editor.state.doc.toString() !== draft.text) showText(editor, draft.text);
    const marks = draft.problems.map((problem) => ({ ...problem, severity: 'error' as const }));
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [draft]);

  useImperativeHandle(ref, () => ({
    goTo: ({ from, to }) => {
      view.current?.focus();
      view.current?.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    },
  }));

  return <div ref={host} className={styles.editor} />;
}
