import 'prismjs/components/prism-bash.js';
import 'prismjs/components/prism-powershell.js';
import type { ReactNode } from 'react';
import { Choice } from '../../ui/Choice.tsx';
import { Code } from '../../ui/Code.tsx';
import type { Call } from '../calls/call.ts';
import styles from '../calls/calls.module.css';
import type { Exchange } from '../calls/recorder.ts';
import { SNIPPETS, type SnippetKind, snippetNotes, writeSnippet } from './index.ts';

const LABELS = Object.fromEntries(Object.entries(SNIPPETS).map(([kind, { label }]) => [kind, label]));

interface SnippetsProps {
  call: Call;
  request: Exchange['request'];
  kind: SnippetKind;
  onChoose(kind: SnippetKind): void;
}

/** The request as code to paste. */
export function Snippets({ call, request, kind, onChoose }: SnippetsProps): ReactNode {
  const { label, language } = SNIPPETS[kind];
  return (
    <div className={styles.stack}>
      <Choice label="Copy as" options={LABELS as Record<SnippetKind, string>} value={kind} onChange={onChoose} />
      <p className={styles.aside}>{snippetNotes(kind, call).join(' ')}</p>
      <Code title={label} language={language} text={writeSnippet(kind, call, request)} program />
    </div>
  );
}
