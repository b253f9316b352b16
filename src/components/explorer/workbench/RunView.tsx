import type { ReactNode } from 'react';
import { IgnoredKeys } from '../../submission/IgnoredKeys.tsx';
import { Actions } from '../../ui/Form.tsx';
import { Notice } from '../../ui/Notice.tsx';
import styles from '../calls/calls.module.css';
import { Failure } from '../calls/Failure.tsx';
import { Timeline } from '../calls/Timeline.tsx';
import { isSameServer } from '../connection/connection.ts';
import { formatJson } from '../draft/format.ts';
import { Gist } from '../result/Gist.tsx';
import { PdfButton } from '../result/PdfButton.tsx';
import { RunList } from '../runs/RunList.tsx';
import { hasReport, type Run, testIdOf } from '../runs/run.ts';
import { submissionFate } from '../runs/submission-fate.ts';
import { Wait } from '../runs/Wait.tsx';
import { DebugButton } from '../signature/DebugButton.tsx';
import { Next, NextSteps } from './NextSteps.tsx';
import type { Workbench } from './use-workbench.ts';

function Finished({ bench, run }: { bench: Workbench; run: Run }): ReactNode {
  const { trouble, testData } = run;
  const { connection } = bench.call;
  const isCurrentServer = isSameServer(run.server, connection);
  const fate = submissionFate(run, bench.draft.submission?.request_id);
  const last = run.exchanges.at(-1);
  const pdf = run.action === 'getPdfReport' && run.state === 'done' ? last?.response?.bytes : undefined;
  return (
    <>
      {run.state === 'cancelled' && <Notice tone="info" title="Cancelled" text={fate} />}
      {trouble && (
        <Failure trouble={trouble}>
          {trouble.mayBeAccepted && <p>{fate}</p>}
          {last && (
            <DebugButton exchange={last} trouble={trouble} connection={isCurrentServer ? connection : undefined} />
          )}
        </Failure>
      )}
      {run.dataId && <IgnoredKeys testData={testData} />}
      {hasReport(run) && <Gist run={run} runs={bench.runs} connection={connection} />}
      <Actions>
        {pdf && <PdfButton name={testIdOf(run) ?? run.dataId ?? 'report'} load={async () => pdf} />}
        {isCurrentServer && <NextSteps bench={bench} run={run} />}
        {testData && run !== bench.runs.at(-1) && (
          <Next onClick={() => bench.load(formatJson(testData))}>Put its test in the editor</Next>
        )}
      </Actions>
    </>
  );
}

/** The visit's runs, and of the chosen one its timeline, what came of it, and what to try next. */
export default function RunView({ bench }: { bench: Workbench }): ReactNode {
  const { run } = bench;
  if (!run)
    return <p className={styles.aside}>Nothing has been sent yet. Each call will appear here with its answer.</p>;
  const finished = run.state !== 'running' && <Finished key={run.number} bench={bench} run={run} />;
  // A flow reads down to its outcome. A single call's details are long, so its outcome comes first.
  const isFlow = run.action === 'flow';
  return (
    <div className={styles.stack}>
      <RunList {...bench} />
      {!isFlow && finished}
      <Timeline key={`calls of ${run.number}`} exchanges={run.exchanges} openLast={!isFlow} />
      {run.wait && <Wait key={run.wait.until} {...run.wait} />}
      {isFlow && finished}
    </div>
  );
}
