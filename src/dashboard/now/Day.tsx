import type { Activity } from '@inocula/bridge';
import { plural, withCommas } from '@inocula/sdk/internal';
import type { ReactNode } from 'react';
import { percentOf } from '../../components/feed/words.ts';
import { Card } from '../../components/ui/Card.tsx';
import { Part } from '../shell/parts.tsx';
import { clockOf, lengthOf } from '../times.ts';
import styles from './Day.module.css';

type Hours = Activity['hours'];

const LABEL_EVERY = 6;

const total = (hours: Hours, of: 'results' | 'reports'): number => hours.reduce((sum, hour) => sum + hour[of], 0);

/** The least round number that reaches a count and halves into a whole one. */
function topOf(count: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(count, 1)));
  return [2, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= count) ?? count;
}

function Chart({ hours }: { hours: Hours }): ReactNode {
  const top = topOf(Math.max(...hours.flatMap(({ results, reports }) => [results, reports])));
  const bar = (count: number): object => ({ height: count && `max(2px, ${(count / top) * 100}%)` });
  return (
    <>
      <div className={styles.chart} aria-hidden>
        <div className={styles.scale}>
          {[top, top / 2, 0].map((count) => (
            <span key={count}>{withCommas(count)}</span>
          ))}
        </div>
        <div className={styles.plot}>
          {hours.map(({ at, results, reports }) => (
            <div
              key={at}
              title={`From ${clockOf(at)}: ${plural(results, 'result')} in, ${plural(reports, 'report')} out`}
            >
              <i data-series="in" style={bar(results)} />
              <i data-series="out" style={bar(reports)} />
            </div>
          ))}
        </div>
        <div className={styles.hours}>
          {hours.map(({ at }, index) => index % LABEL_EVERY === 0 && <span key={at}>{clockOf(at)}</span>)}
        </div>
      </div>
      <div className="visually-hidden">
        <table>
          <caption>Results in and reports out, by hour</caption>
          <thead>
            <tr>
              <th>From</th>
              <th>Results in</th>
              <th>Reports out</th>
            </tr>
          </thead>
          <tbody>
            {hours.map(({ at, results, reports }) => (
              <tr key={at}>
                <th scope="row">{clockOf(at)}</th>
                <td>{results}</td>
                <td>{reports}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function Figure(props: { label: string; value: string | undefined; series?: string; children?: ReactNode }): ReactNode {
  return (
    <div>
      <dt>
        {props.series && <i data-series={props.series} />}
        {props.label}
      </dt>
      <dd className={styles.value}>{props.value ?? '–'}</dd>
      {props.children && <dd>{props.children}</dd>}
    </div>
  );
}

export function Day({ activity }: { activity: Activity }): ReactNode {
  const { hours, straight, held, skipped, turnaround_seconds: turnaround } = activity;
  const judged = straight + held;
  return (
    <Part title="The last 24 hours">
      <Card className={styles.day}>
        <dl>
          <Figure label="Results in" series="in" value={withCommas(total(hours, 'results'))} />
          <Figure label="Reports out" series="out" value={withCommas(total(hours, 'reports'))} />
        </dl>
        <Chart hours={hours} />
        <dl>
          <Figure label="Usual turnaround" value={turnaround && lengthOf(turnaround.median)}>
            {turnaround ? `9 in 10: ${lengthOf(turnaround.p90)}` : 'No report yet'}
          </Figure>
          <Figure label="Straight through" value={judged > 0 ? percentOf(straight, judged) : undefined}>
            {judged > 0 ? `${withCommas(held)} of ${plural(judged, 'test')} held` : 'No test yet'}
          </Figure>
        </dl>
      </Card>
      {skipped > 0 && <p>{plural(skipped, 'message was', 'messages were')} skipped as not meant for a report.</p>}
    </Part>
  );
}
