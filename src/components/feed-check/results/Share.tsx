import { plural, withCommas } from '@inocula/sdk/internal';
import { TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { percentOf } from '../../feed/words.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Card } from '../../ui/Card.tsx';
import type { Findings } from '../types.ts';
import styles from './results.module.css';
import { STATUS_NAMES, STATUSES } from './statuses.ts';

export const SHARE_ID = 'share';

/** A test that is withdrawn or not final is owed no report, so it is in neither figure. */
const dueOf = ({ counts }: Findings): number => counts.through + counts.held;
const shareOf = (findings: Findings): number => findings.counts.through / Math.max(dueOf(findings), 1);
const figureOf = (findings: Findings): string => percentOf(findings.counts.through, dueOf(findings));

interface ShareProps {
  findings: Findings;
  first: Findings;
  /** The foot of the card. */
  children: ReactNode;
}

export function Share({ findings, first, children }: ShareProps): ReactNode {
  const { counts, unread } = findings;
  const due = dueOf(findings);
  const hasRisen = shareOf(findings) > shareOf(first);
  return (
    <Card as="section" flush id={SHARE_ID} aria-label="The share that goes straight through">
      <div className={styles.share}>
        <div role="status" className={styles.figure}>
          <strong>{due > 0 ? figureOf(findings) : 'None'}</strong>{' '}
          <span>
            {due > 0
              ? `straight through: ${withCommas(counts.through)} of ${plural(due, 'test')}`
              : 'of these is a final result'}
          </span>{' '}
          {due > 0 && figureOf(findings) !== figureOf(first) && (
            <Badge tone={hasRisen ? 'low' : 'medium'}>
              {hasRisen ? <TrendingUp aria-hidden /> : <TrendingDown aria-hidden />}
              {hasRisen ? 'Up' : 'Down'} from {figureOf(first)}
            </Badge>
          )}
        </div>
        <div className={styles.parts}>
          <div className={styles.bar} aria-hidden data-is-empty={due === 0}>
            <span style={{ width: `${shareOf(findings) * 100}%` }} />
          </div>
          <dl>
            {STATUS_NAMES.filter((status) => counts[status] > 0 || status === 'through' || status === 'held').map(
              (status) => (
                <div key={status} data-status={status}>
                  <dt>{STATUSES[status].label}</dt>
                  <dd>{withCommas(counts[status])}</dd>
                </div>
              ),
            )}
          </dl>
          {unread > 0 && (
            <p>
              {plural(unread, 'file or message names', 'files or messages name')} no test that could be read. Each
              counts as one hold, however many tests it has.
            </p>
          )}
        </div>
      </div>
      <div className={styles.foot}>{children}</div>
    </Card>
  );
}
