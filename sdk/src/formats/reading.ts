import { ConfigurationError } from '../errors.ts';
import { plural } from '../plural.ts';
import type { Fault, Finding } from './clinical/draft.ts';
import { type CompiledMap, compileMap } from './map/lab-map.ts';
import type { FeedOptions, OptionName, ReadOptions } from './options.ts';
import { describeFindings, reasonOf } from './problems.ts';
import { decode, isKnownEncoding } from './text/decode.ts';
import type {
  Format,
  NonResultKind,
  NoticeEvent,
  Place,
  ProblemEvent,
  SkippedKind,
  SummaryEvent,
  Unknown,
} from './types.ts';
import { listOf, quote } from './wording.ts';

const DEFAULT_MAX_RECORD_BYTES = 32 * 2 ** 20;
const MOST_NAMES = 40;

const FORMAT_NAMES: Record<Format, string> = { json: 'JSON', fhir: 'FHIR', hl7: 'HL7 v2', csv: 'CSV', xlsx: 'Excel' };

const NON_RESULT_NAMES: Record<NonResultKind, [one: string, many?: string]> = {
  question: ['question'],
  measurement: ['Ct value or other number', 'Ct values or other numbers'],
  susceptibility: ['susceptibility', 'susceptibilities'],
  antibody: ['antibody test'],
  control: ['control'],
  note: ['note'],
  history: ['earlier result'],
  ignored: ['observation that the map ignores', 'observations that the map ignores'],
  other: ['other observation'],
};

const SKIPPED_NAMES: Record<SkippedKind, [one: string, many?: string]> = {
  order: ['other order'],
  message: ['message of another type', 'messages of other types'],
  control: ['control sample'],
  report: ['returned treatment report'],
};

const OPTION =
  /\{(map|dateOrder|excelDates|fillDown|panelType|allow(?:Partial|Preliminary)|encoding|maxRecordBytes|skipOthers|sheet|maxWorkbookBytes)\}/g;

function countsOf<Kind extends string>(
  counts: Partial<Record<Kind, number>>,
  names: Record<Kind, [one: string, many?: string]>,
): string {
  return Object.entries<[one: string, many?: string]>(names)
    .flatMap(([kind, [one, many]]) => {
      const count = counts[kind as Kind];
      return count ? [plural(count, one, many)] : [];
    })
    .join(', ');
}

function checkOptions(options: ReadOptions): void {
  const { dateOrder, excelDates, encoding, panelType, maxRecordBytes, maxWorkbookBytes } = options;
  const faults = [
    dateOrder !== undefined && !['mdy', 'dmy', 'ymd'].includes(dateOrder) && 'The date order must be mdy, dmy or ymd.',
    excelDates !== undefined && ![1900, 1904].includes(excelDates) && 'The Excel date system must be 1900 or 1904.',
    encoding !== undefined &&
      !isKnownEncoding(encoding) &&
      `The encoding ${quote(encoding)} is not known. Use a name such as windows-1251, iso-8859-2 or shift_jis.`,
    panelType !== undefined && !panelType.trim() && 'The panel type must not be blank.',
    maxRecordBytes !== undefined && !(maxRecordBytes > 0) && 'The largest record size must be a number above 0.',
    maxWorkbookBytes !== undefined && !(maxWorkbookBytes > 0) && 'The largest workbook size must be a number above 0.',
  ].filter(Boolean);
  if (faults.length > 0) throw new ConfigurationError(faults.join(' '));
}

/** The settings and the running counts of one file. */
export class Reading {
  readonly options: FeedOptions;
  readonly map: CompiledMap;
  readonly maxRecordBytes: number;
  format: Format | undefined;
  records = 0;
  leftOut = 0;
  patients = 0;
  /** Notices about the whole file that have not been yielded yet. */
  readonly fileNotices: NoticeEvent[] = [];
  private readonly said = new Set<string>();
  private readonly nonResults: SummaryEvent['nonResults'] = {};
  private readonly skipped: NonNullable<SummaryEvent['skipped']> = {};
  private readonly otherNames = new Set<string>();
  private partial: Reading | undefined;

  constructor(options: FeedOptions) {
    checkOptions(options);
    this.options = options;
    this.map = compileMap(options.map);
    this.maxRecordBytes = options.maxRecordBytes ?? DEFAULT_MAX_RECORD_BYTES;
  }

  /** The same settings with `allowPartial`, to try a test with. What it counts is not this file's. */
  get allowingPartial(): Reading {
    this.partial ??= new Reading({ ...this.options, allowPartial: true, withSource: false, onUnknown: undefined });
    return this.partial;
  }

  /** Whether a message that holds no results is passed over. */
  get skipsOtherMessages(): boolean {
    return Boolean(this.options.skipOthers || this.options.withPatients);
  }

  /** Decodes a line or a record. Each is judged alone, so that no later byte changes what was already read. */
  decode(bytes: Uint8Array, line: number, declared = this.options.encoding): string {
    const notice = 'The text is not UTF-8, so it was read as Windows-1252. If names look wrong, pass {encoding}.';
    return decode(bytes, declared, () => declared || this.noticeOnce(notice, line));
  }

  noticeOnce(message: string, line: number, sheet?: string): void {
    if (this.said.has(message)) return;
    this.said.add(message);
    this.fileNotices.push({ type: 'notice', message: this.word(message), place: { line, ...(sheet && { sheet }) } });
  }

  /** Puts the caller's name for each option in the place of `{allowPartial}` and the like. */
  word(text: string): string {
    return text.replace(OPTION, (_, name: OptionName) => this.options.optionNames?.[name] ?? `the ${name} option`);
  }

  /** The event for something that is left out. `lead` is a sentence that says what, such as "Test 7 was left out." */
  problem(faults: Fault | readonly Fault[], lead = ''): ProblemEvent {
    const worded = this.worded('text' in faults ? [faults] : faults);
    const reasons = worded.map(reasonOf);
    const { code, place } = reasons[0] ?? { code: 'INVALID_DATA', place: { line: 1 } };
    return { type: 'problem', code, message: `${lead} ${describeFindings(worded, place)}`.trim(), reasons, place };
  }

  /** Findings with their ways out in the caller's words. */
  worded<Kind extends Finding>(findings: readonly Kind[]): Kind[] {
    return findings.map((finding) => (finding.fix ? { ...finding, fix: this.word(finding.fix) } : finding));
  }

  /** Counts something that is passed over on purpose, and gives the notice that says so. */
  skip(kind: SkippedKind, message: string, place: Place, testId?: string): NoticeEvent {
    this.skipped[kind] = (this.skipped[kind] ?? 0) + 1;
    return { type: 'notice', message, place, skipped: kind, ...(testId && { testId }) };
  }

  /** Whether anything was skipped. A file with nothing else in it is not an empty one. */
  get hasSkipped(): boolean {
    return Object.keys(this.skipped).length > 0;
  }

  noteUnknown(unknown: Unknown): void {
    this.options.onUnknown?.(unknown);
  }

  countNonResult(kind: NonResultKind, name?: string): void {
    this.nonResults[kind] = (this.nonResults[kind] ?? 0) + 1;
    // Whatever was not understood is named, so that a result in disguise can be spotted.
    if (kind === 'other' && name && this.otherNames.size < MOST_NAMES) this.otherNames.add(quote(name));
  }

  summary(): SummaryEvent {
    const { format, records, leftOut, patients, nonResults } = this;
    const [counts, skips] = [countsOf(nonResults, NON_RESULT_NAMES), countsOf(this.skipped, SKIPPED_NAMES)];
    const others = this.otherNames.size > 0 ? ` (${listOf([...this.otherNames], MOST_NAMES)})` : '';
    const message = [
      `${plural(records, 'record')} read${format ? ` from ${FORMAT_NAMES[format]}` : ''}, ${leftOut} left out.`,
      ...(patients > 0 ? [`${plural(patients, 'update')} about patients.`] : []),
      ...(skips ? [`Skipped: ${skips}.`] : []),
      ...(counts ? [`Besides results: ${counts}${others}.`] : []),
    ].join(' ');
    return {
      type: 'summary',
      ...(format && { format }),
      records,
      leftOut,
      ...(patients > 0 && { patients }),
      nonResults,
      ...(skips && { skipped: this.skipped }),
      message,
      place: { line: 1 },
    };
  }
}
