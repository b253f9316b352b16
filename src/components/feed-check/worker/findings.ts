import { HOLD_CODES, type Hold, holdError, resultsIn, type TestState } from '@inocula/sdk/chart';
import { type Cause, causeOf, groupByCause, type Unknown } from '@inocula/sdk/formats';
import { plural, withCommas } from '@inocula/sdk/internal';
import type { Findings, HoldGroup, Row, Status } from '../types.ts';
import type { Pace } from './pace.ts';
import type { Feed } from './read-feed.ts';

const MOST_UNKNOWNS = 200;

/** One reason for a hold, in words. */
export interface Trouble {
  cause: Cause;
  message: string;
  fix?: string | undefined;
}

/** The key of a row that is no test. A test's is its ID, which has no line break. */
export const otherKey = (index: number): string => `\n${index}`;

export function troublesOf(feed: Feed, state: TestState, hold: Hold): Trouble[] {
  const { code, entry } = hold;
  const isRead = (entry.type === 'statement' || entry.type === 'patient') && !(code in HOLD_CODES);
  const reasons = (isRead && entry.content?.reasons) || [{ code, message: holdError(state, hold, feed.logs).message }];
  return reasons.map((reason) => ({ ...reason, cause: causeOf(reason, HOLD_CODES) }));
}

export function statusOf({ holds, isReady, chart }: TestState): Status {
  if (holds.length > 0) return 'held';
  return isReady ? 'through' : chart === 'retraction' ? 'withdrawn' : 'waiting';
}

function gistOf(state: TestState, status: Status): string {
  if (status === 'withdrawn') return 'The laboratory took it back';
  const testData = state.version?.testData();
  if (status === 'waiting' || !testData) return 'Not final yet';
  const found = resultsIn(testData).filter(({ result }) => result === 'Detected');
  return found.map(({ name }) => name).join(', ') || 'Nothing detected';
}

function groupsOf(feed: Feed, held: ReadonlyMap<Row, Trouble[]>): HoldGroup[] {
  const causesOf = (row: Row): Cause[] => held.get(row)?.map(({ cause }) => cause) ?? [];
  return groupByCause(held.keys(), causesOf).map(({ cause, items }) => {
    const [first] = items as [Row];
    const { message, fix } = held.get(first)?.find((trouble) => trouble.cause.key === cause.key) ?? {};
    const columns = new Map(items.flatMap(({ key }) => feed.unnamed.get(key) ?? []).map((one) => [one.key, one]));
    const unknowns = cause.unknown ? [cause.unknown] : [...columns.values()];
    const others = items.length > 1 ? ` and ${withCommas(items.length - 1)} more` : '';
    const example = message === `${cause.title}.` ? `In ${first.name}${others}.` : `${first.name}: ${message}`;
    return { cause, count: items.length, example, fix: cause.unknown ? undefined : fix, unknowns };
  });
}

function idleUnknowns(feed: Feed, holds: readonly HoldGroup[]): Unknown[] {
  const keyOf = (unknown: Unknown): string => causeOf({ code: '', unknown }).key;
  const holding = new Set(holds.flatMap(({ unknowns }) => unknowns.map(keyOf)));
  return [...feed.unknowns]
    .filter(([key]) => !holding.has(key))
    .sort(([, one], [, other]) => other.seen - one.seen)
    .slice(0, MOST_UNKNOWNS)
    .map(([, { unknown }]) => unknown);
}

/** Where each test stands once all the files are in. */
export async function findingsOf(feed: Feed, pace: Pace): Promise<Findings> {
  const rows: Row[] = [];
  const held = new Map<Row, Trouble[]>();
  for (const testId of feed.testIds) {
    await pace.breathe();
    const state = feed.logs.stateOf(testId);
    const status = statusOf(state);
    const troubles = state.holds.flatMap((hold) => troublesOf(feed, state, hold));
    const causes = [...new Set(troubles.map(({ cause }) => cause.key))];
    const row = { key: testId, name: testId, status, gist: troubles[0]?.cause.title ?? gistOf(state, status), causes };
    rows.push(row);
    if (status === 'held') held.set(row, troubles);
  }
  for (const [index, { where, event }] of feed.others.entries()) {
    const [status, gist] =
      event.type === 'patient' ? (['patient', 'News of a patient'] as const) : (['skipped', event.message] as const);
    rows.push({ key: otherKey(index), name: where, status, gist, causes: [] });
  }
  const counts = { through: 0, held: 0, waiting: 0, withdrawn: 0, patient: 0, skipped: 0 };
  for (const { status } of rows) counts[status]++;
  const holds = groupsOf(feed, held);
  const notices = [...feed.notices].map(
    ([message, names]) => `${names.size > 3 ? plural(names.size, 'file') : [...names].join(', ')}: ${message}`,
  );
  const unread = [...held.keys()].filter(({ key }) => feed.unnamed.has(key)).length;
  return { rows, counts, holds, unknowns: idleUnknowns(feed, holds), notices, unread, training: feed.training };
}
