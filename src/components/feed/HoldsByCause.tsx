import type { Cause } from '@inocula/sdk/formats';
import { plural, withCommas } from '@inocula/sdk/internal';
import type { ReactNode } from 'react';
import styles from './HoldsByCause.module.css';

export interface CauseGroup {
  cause: Cause;
  count: number;
  /** What was seen in one of them, and the way out. */
  example?: string | undefined;
  fix?: string | undefined;
}

interface HoldsByCauseProps<Group extends CauseGroup> {
  groups: readonly Group[];
  /** Buttons beside a cause, such as one that mends it. */
  actions?(group: Group): ReactNode;
  /** More under a cause, such as its tests or how long they have waited. */
  children?(group: Group): ReactNode;
}

/** Holds with one row for each cause, in the order given. It goes under an h2. */
export function HoldsByCause<Group extends CauseGroup>({
  groups,
  actions,
  children,
}: HoldsByCauseProps<Group>): ReactNode {
  return (
    <ul aria-label="Holds by cause" className={styles.causes}>
      {groups.map((group) => {
        const { cause, count, example, fix } = group;
        return (
          <li key={cause.key}>
            <span className={styles.count}>
              <span aria-hidden>{withCommas(count)}</span>
              <span className="visually-hidden">{plural(count, 'hold')}</span>
            </span>
            <div className={styles.words}>
              <h3>{cause.title}</h3>
              {example && <p>{example}</p>}
              {fix && <p>{fix}</p>}
              <code>{[cause.code, cause.rule].filter(Boolean).join(' · ')}</code>
              {children?.(group)}
            </div>
            <div className={styles.actions}>{actions?.(group)}</div>
          </li>
        );
      })}
    </ul>
  );
}
