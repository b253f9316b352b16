import { lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { Notice } from '../../ui/Notice.tsx';
import { reveal } from '../../ui/reveal.ts';
import { Tabs } from '../../ui/Tabs.tsx';
import { useIsNear } from '../../ui/use-is-near.ts';
import styles from '../calls/calls.module.css';
import { RequestView } from '../calls/RequestView.tsx';
import { useRehearsal } from '../calls/use-rehearsal.ts';
import type { SnippetKind } from '../snippets/index.ts';
import { Snippets } from '../snippets/Snippets.tsx';
import { useRemembered } from '../visit/storage.ts';
import type { Workbench } from './use-workbench.ts';
import layout from './workbench.module.css';

// It brings the analysis, which the page need not wait for.
const RunView = lazy(() => import('./RunView.tsx'));

/** The request as it will be signed, the answer to the last one, and the request as code. */
export function AnswerPane({ bench }: { bench: Workbench }): ReactNode {
  const { view } = bench;
  const latest = bench.runs.at(-1);
  const running = latest?.state === 'running' ? latest.number : undefined;
  const rehearsal = useRehearsal(bench.call);
  const [kind, setKind] = useRemembered<SnippetKind>('snippet', 'curl');
  const pane = useRef<HTMLElement>(null);
  const isNear = useIsNear(pane, '0px');
  useEffect(() => {
    if (!running) return;
    // On a phone this pane is below the editor.
    reveal(pane.current);
    // A button in the last answer may have started this run, and is gone now.
    if (document.activeElement === document.body) pane.current?.focus({ preventScroll: true });
  }, [running]);

  const ready = rehearsal && 'request' in rehearsal ? rehearsal : undefined;
  const obstacle = rehearsal && 'obstacle' in rehearsal && (
    <Notice tone="warning" title="Not ready to send" text={rehearsal.obstacle} />
  );
  const request = ready && view === 'request' && (
    <div className={styles.stack}>
      <RequestView request={ready.request} />
      {ready.request.body && (
        <p className={styles.aside}>
          The signature is the HMAC-SHA256 of these bytes, keyed with the webhook secret. Sending stamps the time anew,
          and signs again.
        </p>
      )}
    </div>
  );
  const code = ready && view === 'code' && <Snippets {...ready} kind={kind} onChoose={setKind} />;

  return (
    <section ref={pane} id="on-the-wire" tabIndex={-1} aria-labelledby="on-the-wire-title" className={layout.pane}>
      <h2 id="on-the-wire-title" className="visually-hidden">
        On the wire
      </h2>
      <Tabs
        label="On the wire"
        value={view}
        onChange={bench.setView}
        tabs={{
          request: { label: 'Signed request', content: obstacle || request },
          answer: {
            label: 'Answer',
            content: <Suspense>{(isNear || view === 'answer') && <RunView bench={bench} />}</Suspense>,
          },
          code: { label: 'Code', content: obstacle || code },
        }}
      />
    </section>
  );
}
