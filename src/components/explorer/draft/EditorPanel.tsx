import { CircleAlert, CircleCheck } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import styles from './draft.module.css';
import { Editor } from './Editor.tsx';
import type { Draft } from './inspect.ts';
import type { EditorHandle } from './JsonEditor.tsx';

const MOST_LISTED = 4;

function verdict({ problems, content }: Draft): string {
  if (problems.length === 0) return 'Valid against the contract';
  if (!content) return 'This cannot be signed yet';
  if (problems[0]?.isIgnored) {
    return `The API will accept this, but the report will ignore ${problems.length === 1 ? '1 field' : `${problems.length} fields`}.`;
  }
  return `${problems.length === 1 ? '1 problem' : `${problems.length} problems`}. Send it anyway to see the API’s answer.`;
}

interface EditorPanelProps {
  draft: Draft;
  onChange(text: string): void;
  onRun(): void;
}

/** The editor, with what the contract says of its text. */
export function EditorPanel({ draft, onChange, onRun }: EditorPanelProps): ReactNode {
  const editor = useRef<EditorHandle>(null);
  const valid = draft.problems.length === 0;
  return (
    <div className={styles.editorPanel}>
      <Editor ref={editor} draft={draft} onChange={onChange} onRun={onRun} />
      <div className={styles.verdict} data-valid={valid}>
        <p role="status">
          {valid ? <CircleCheck aria-hidden /> : <CircleAlert aria-hidden />} {verdict(draft)}
        </p>
        {draft.problems.slice(0, MOST_LISTED).map((problem) => (
          <button key={problem.from + problem.message} type="button" onClick={() => editor.current?.goTo(problem)}>
            <span>Line {problem.line}</span> {problem.message}
          </button>
        ))}
      </div>
    </div>
  );
}
