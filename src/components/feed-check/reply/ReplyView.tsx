import Link from '@docusaurus/Link';
import { plural } from '@inocula/sdk/internal';
import clsx from 'clsx';
import type { Remote } from 'comlink';
import { Download } from 'lucide-react';
import Prism from 'prismjs';
import { type ReactNode, useCallback, useEffect, useId, useMemo, useState } from 'react';
import { useOwner } from '../../../config/use-owner.ts';
import { Button } from '../../ui/Button.tsx';
import { Code } from '../../ui/Code.tsx';
import { Field, VerbatimField } from '../../ui/Field.tsx';
import { Actions } from '../../ui/Form.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { saveFile } from '../../ui/save-file.ts';
import panes from '../panes.module.css';
import type { Findings, Receiver, Row } from '../types.ts';
import { useAnswer } from '../use-answer.ts';
import type { Checker } from '../worker/checker.ts';
import { PRESETS } from './receivers.ts';
import styles from './reply.module.css';

const TYPING_MS = 400;
const MOST_LISTED = 500;

Prism.languages.hl7 = { keyword: /^[A-Z][A-Z\d]{2}/m, symbol: /\\(?:\.br|[A-Z][\dA-F]*)\\/, comment: /[|^~&]+/ };

/** A segment to a line, and a PDF's Base64 cut short. */
function readable(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[A-Za-z\d+/]{400,}=*/g, (data) => `${data.slice(0, 40)}… (${plural(data.length, 'character')} of PDF)`);
}

/** The value once it has stood still for a moment. */
function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

function Message({ checker, row, receiver }: { checker: Remote<Checker>; row: Row; receiver: Receiver }): ReactNode {
  const { productName } = useOwner();
  const settled = useSettled(receiver);
  const ask = useCallback(() => checker.reply(row.key, settled, productName), [checker, row, settled, productName]);
  const { value, problem, isStale } = useAnswer(ask);
  if (isStale || settled !== receiver) return <div className={styles.writing}>Writing the message…</div>;
  if (!value) return <Notice tone="error" title="There is no message" text={problem} />;
  return (
    <>
      {value.warnings.map((warning) => (
        <Notice key={warning} tone="warning" title={warning} />
      ))}
      <div className={panes.tall}>
        <Code
          title="The reply"
          detail={plural(value.bytes.length, 'byte')}
          language={receiver.emit === 'fhir' ? 'json' : 'hl7'}
          whole={value.text}
          text={readable(value.text)}
        />
      </div>
      <Actions>
        <Button size="sm" variant="secondary" onClick={() => saveFile(row.name + value.extension, value.bytes)}>
          <Download aria-hidden /> Download the whole message
        </Button>
      </Actions>
    </>
  );
}

interface ReplyViewProps {
  checker: Remote<Checker>;
  findings: Findings;
  receiver: Receiver;
  onChange(receiver: Receiver): void;
  testId: string | undefined;
  onChoose(testId: string): void;
}

export function ReplyView({ checker, findings, receiver, onChange, testId, onChoose }: ReplyViewProps): ReactNode {
  const id = useId();
  const rows = useMemo(
    () =>
      findings.rows
        .filter(({ status }) => status === 'through')
        .filter(({ key }, index) => index < MOST_LISTED || key === testId),
    [findings, testId],
  );
  const row = rows.find(({ key }) => key === testId) ?? rows[0];
  return (
    <div className={clsx(panes.panes, panes.wideLast)}>
      <div className={panes.stack}>
        <h2 id={id}>What your system takes</h2>
        <div role="radiogroup" aria-labelledby={id} className={styles.presets}>
          {PRESETS.map((preset) => (
            <label key={preset.name}>
              <input
                type="radio"
                name={id}
                checked={preset.emit === receiver.emit && preset.profileText === receiver.profileText}
                onChange={() => onChange(preset)}
              />
              <strong>{preset.name}</strong>
              <small>{preset.summary}</small>
            </label>
          ))}
        </div>
        <VerbatimField
          label="The profile"
          rows={9}
          value={receiver.profileText}
          onChange={(profileText) => onChange({ emit: receiver.emit, profileText })}
        />
        <p>
          Change any of{' '}
          <Link to="/docs/profiles" target="_blank">
            its keys
          </Link>
          , and the message follows.
        </p>
      </div>
      <div className={panes.stack}>
        <h2>What it gets back</h2>
        {row ? (
          <>
            <p>
              The bridge's own writer makes this message. Its advice comes from a sandbox in this page, so it is
              illustrative, marked as training and not for patient care.
            </p>
            <Field label="For the test">
              <select value={row.key} onChange={({ target }) => onChoose(target.value)}>
                {rows.map(({ key, name, gist }) => (
                  <option key={key} value={key}>
                    {name}: {gist}
                  </option>
                ))}
              </select>
            </Field>
            <Message checker={checker} row={row} receiver={receiver} />
          </>
        ) : (
          <Notice tone="info" title="No test goes through yet" text="Mend a hold, and its reply will be here." />
        )}
      </div>
    </div>
  );
}
