import {
  entriesOf,
  fileEvent,
  filePatient,
  numberOf,
  type Statement,
  saysOf,
  type TestEvent,
} from '@inocula/sdk/chart';
import { type MessageHeader, problemLines, type SkippedKind } from '@inocula/sdk/formats';
import { doubtChart } from '../../ledger/restored.ts';
import { type Input, labelOf } from '../../ledger/store/inputs.ts';
import { SiteWriter } from '../../ledger/store/site-writer.ts';
import { NO_SITE } from '../../ledger/store/sites.ts';
import type { InputEvent } from '../../reading/events.ts';
import type { Workshop } from '../workshop.ts';
import { headerOf, type Routed, type SiteReading } from './routing.ts';

/** How long a training message waits, when it is not known whether the server is a sandbox. */
const TRAINING_RETRY_MS = 2000;
const MOST_PROBLEMS = 200;

const SKIPPED: Record<SkippedKind | 'training', string> = {
  order: 'another kind of order',
  message: 'another kind of message',
  control: 'a control',
  report: 'a report of ours that came back',
  training: 'a training message, since the server does not say that it is a sandbox',
};

const lineOf = (where = ''): string => where.slice(where.indexOf(':'));

function withNoSite(
  event: InputEvent,
  { application = 'none', facility = 'none' }: MessageHeader = {},
  way: string | null,
): TestEvent {
  const message = `No site matches it. It came by ${way ?? 'an earlier release'}, with the application ${application} and the facility ${facility}.`;
  const source = 'source' in event ? event.source : undefined;
  return { type: 'problem', code: 'NO_SITE' as 'INVALID_DATA', message, source, where: event.where };
}

/** Files one reading of one input. Its methods run within writes. */
export class InputFiling {
  /** What to log and count, once the write is on disk. */
  readonly told: (() => void)[] = [];
  readonly #isAgain: boolean;
  readonly #linked: Set<number>;
  /** The tests that wait on this input. */
  readonly #reopened = new Set<number>();
  readonly #others: string[];
  /** What an earlier reading found, and this one takes the place of. */
  readonly #earlier = new Map<number, { test: number; statement: Statement }>();
  readonly #problems: string[] = [];
  #isDeferred = false;
  #isWhole = true;

  constructor(
    private readonly shop: Workshop,
    private readonly input: Input,
  ) {
    const { inputs, tests } = shop.store;
    this.#isAgain = input.id <= inputs.lastRead;
    this.#others = inputs.othersIn(input.id);
    const own = inputs.readFrom(input.id);
    this.#linked = new Set(own.map(({ test }) => test));
    const grown = input.growsFrom && !this.#isAgain ? inputs.readFrom(input.growsFrom) : [];
    for (const link of [...(this.#isAgain ? own : []), ...grown]) {
      const { statements, fates } = tests.stateOf(tests.byRow(link.test));
      const statement = statements.find(({ id }) => id === link.statement);
      const isOpen = /^(held|waiting)$/.test(fates.get(link.statement)?.fate ?? '');
      if (!statement || (this.#isAgain && !isOpen)) continue;
      this.#reopened.add(link.test);
      // What only came again in this input stands on its first coming.
      const isFirst = this.#isAgain
        ? inputs.behind(link.test, [statement.id])[0] === input.id
        : statement.arrival === input.growsFrom;
      if (isFirst) this.#earlier.set(statement.id, { test: link.test, statement });
    }
  }

  /** @param takesTraining - For a training message. Undefined while the server cannot be asked. */
  add({ site, event }: Routed, takesTraining: boolean | undefined): void {
    if (site?.name && !this.#isAgain) this.shop.store.file.saveSetting(`last message of ${site.prefix}`, this.input.at);
    if (event.type === 'notice') this.#skip(event.skipped ?? 'message', site, event.testId);
    else if (takesTraining === undefined) this.#isDeferred = true;
    else if (!takesTraining) this.#skip('training', site, event.type === 'patient' ? undefined : numberOf(event));
    else if (!site) this.#addTest(withNoSite(event, headerOf(event), this.input.via), undefined);
    else if (event.type === 'patient') this.#addPatient(event, site);
    else this.#addTest(event, site);
  }

  end(): void {
    const { inputs, file } = this.shop.store;
    const { id } = this.input;
    const isGone = ({ says }: Statement): boolean =>
      !this.#isDeferred && (says !== 'result' || (!this.#isAgain && this.#isWhole));
    for (const { statement } of [...this.#earlier.values()]) if (isGone(statement)) this.#void(statement.id);
    inputs.markRead(this.input);
    if (this.#isDeferred) inputs.readAgain(id, Date.now() + TRAINING_RETRY_MS);
    if (this.input.kind !== 'file' || this.#problems.length === 0) return;
    const advice = [
      '',
      `Any other test in it goes on. The bridge keeps it as file ${id}, and \`inocula pending\` lists what it holds.`,
      'Mend the map, or mend the file and drop it in again.',
    ];
    file.run('UPDATE drop_notes SET problems = ? WHERE input = ?', JSON.stringify([...this.#problems, ...advice]), id);
  }

  #skip(kind: keyof typeof SKIPPED, site: SiteReading | undefined, test_id: string | undefined): void {
    const { store, log } = this.shop;
    if (this.#others.includes(kind)) return;
    store.inputs.noteOther(this.input.id, kind);
    store.tallies.add(site?.prefix ?? NO_SITE, 'skipped', this.input.at);
    this.told.push(() => {
      this.shop.count('skipped', kind);
      const message = `Skipped ${SKIPPED[kind]}, in ${labelOf(this.input)}.`;
      log({
        level: kind === 'training' ? 'warning' : 'info',
        event: 'skipped',
        test_id,
        site: site?.name || undefined,
        message,
      });
    });
  }

  #addPatient(event: Extract<InputEvent, { type: 'patient' }>, { prefix, name }: SiteReading): void {
    const { store, log } = this.shop;
    // Read again, it would undo what later messages have said.
    const kind = `patient ${prefix} ${lineOf(event.where)}`;
    if (this.#others.includes(kind)) return;
    store.inputs.noteOther(this.input.id, kind);
    filePatient(new SiteWriter(store, prefix, this.input.id), event, store.prints);
    const message = `Kept what ${labelOf(this.input)} says of a patient.`;
    this.told.push(() => log({ level: 'info', event: 'patient', site: name || undefined, message }));
  }

  #addTest(event: TestEvent, site: SiteReading | undefined): void {
    const { store } = this.shop;
    const { id, at } = this.input;
    const writer = new SiteWriter(store, site?.prefix ?? NO_SITE, id);
    const named = numberOf(event);
    const number = named ?? (event.where as string);
    if (event.type === 'problem' && saysOf(event) === 'unread') this.#noteProblem(event, named);
    if (this.#isAgain && this.#isSettled(writer.find(number))) return;
    if (named === undefined) writer.open(number, number);
    const filing = fileEvent(writer, event, number, {
      prints: store.prints,
      map: site?.options.map,
      settings: site?.settings,
      at,
    });
    const test = store.tests.get(filing.testId);
    if (filing.as === 'again' && !this.#linked.has(test.id) && !this.#earlier.has(filing.statement))
      writer.append(test.testId, {
        type: 'noted',
        of: filing.statement,
        event: { type: 'repeated', where: event.where },
      });
    store.inputs.link(id, test.id, filing.statement);
    this.#replaceEarlier(test.id, filing.statement, event.where);
    doubtChart(store, test);
  }

  /** Reading a message again is for the tests that wait on it, and changes no other. */
  #isSettled(testId: string | undefined): boolean {
    const row = testId === undefined ? undefined : this.shop.store.tests.get(testId).id;
    return row !== undefined && this.#linked.has(row) && !this.#reopened.has(row);
  }

  /** In the same write, or the two readings would be taken for two versions. */
  #replaceEarlier(test: number, filed: number, where: string | undefined): void {
    if (this.#earlier.size === 0) return;
    const statements = entriesOf(this.shop.store.tests.byRow(test).entries, 'statement');
    this.#earlier.delete(filed);
    this.#earlier.delete(statements.find(({ id }) => id === filed)?.rereads ?? 0);
    for (const each of statements)
      if (this.#earlier.has(each.id) && lineOf(each.where) === lineOf(where)) this.#void(each.id);
  }

  #void(statement: number): void {
    const { tests } = this.shop.store;
    tests.append(tests.byRow(this.#earlier.get(statement)?.test ?? 0), { type: 'voided', statement });
    this.#earlier.delete(statement);
  }

  #noteProblem(problem: Extract<TestEvent, { type: 'problem' }>, named: string | undefined): void {
    this.#isWhole &&= named !== undefined;
    const lines = problemLines({ ...problem, place: { line: 1 } });
    if (this.#problems.length < MOST_PROBLEMS)
      this.#problems.push(`Line ${lineOf(problem.where).slice(1)}: ${lines.join('\n')}`);
  }
}
