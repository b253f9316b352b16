import { ConfigurationError } from '../../errors.ts';
import { findTarget, TARGET_KINDS, type Target } from '../../vocabulary/index.ts';
import { VERDICTS, type Verdict, verdictOf } from '../clinical/answers.ts';
import { type Limits, limitOf, unitKeyOf } from '../clinical/cutoffs.ts';
import { type Concept, concept, tidy } from '../clinical/draft.ts';
import { STAGES, type Stage, stageOf } from '../clinical/statuses.ts';
import { QUESTIONS, type Question } from '../clinical/subjects.ts';
import { COLUMN_ROLES, type ColumnRole } from '../csv/column-names.ts';
import { isObject } from '../is-object.ts';
import { inspectJson } from '../json/syntax.ts';
import { decodeText } from '../text/decode.ts';
import { quote } from '../wording.ts';
import type { LabMap } from './types.ts';

export const SECTIONS = [
  'columns',
  'targets',
  'results',
  'statuses',
  'panels',
  'specimens',
  'drugs',
  'cutoffs',
  'questions',
  'notes',
] as const;

const SETTINGS = ['version', 'corrections'];
const CORRECTIONS = ['whole', 'changes-only'];

export const keyOf = (text: string): string => tidy(text).toLowerCase();

/** One section of a map, matched whatever the case and spacing. */
export class Lookup<Value> {
  readonly entries = new Map<string, Value>();

  get(text: string): Value | undefined {
    return this.entries.size === 0 ? undefined : this.entries.get(keyOf(text));
  }

  find({ codes, names }: Concept): Value | undefined {
    if (this.entries.size === 0) return undefined;
    const texts = [...codes, ...names];
    return (texts.length > 0 ? texts : ['']).map((text) => this.get(text)).find((value) => value !== undefined);
  }
}

export interface CompiledMap {
  columns: Lookup<ColumnRole | 'ignore'>;
  targets: Lookup<Target | 'ignore'>;
  results: Lookup<Verdict>;
  statuses: Lookup<Stage>;
  panels: Lookup<string>;
  /** The names of each panel's targets, as they are in test data. */
  panelTargets: Lookup<string[] | undefined>;
  specimens: Lookup<string>;
  drugs: Lookup<string>;
  cutoffs: Cutoffs;
  questions: Lookup<Question | 'ignore'>;
  /** Phrases in lower case. */
  notes: string[];
}

export interface Cutoffs {
  byUnit: Limits;
  /** By a target's ID. */
  byTarget: Map<string, Limits>;
  /** The unit of a number that is written without one. */
  bareUnit?: string;
}

function fail(message: string): never {
  throw new ConfigurationError(message, { code: 'INVALID_MAP' });
}

function text(value: unknown, entry: string): string {
  return typeof value === 'string' && tidy(value) ? tidy(value) : fail(`${entry} must be text that is not blank.`);
}

function oneOf<Choice extends string>(choices: readonly Choice[], value: unknown, entry: string): Choice {
  const choice = choices.find((candidate) => keyOf(candidate) === keyOf(text(value, entry)));
  return choice ?? fail(`${entry} must be one of: ${choices.join(', ')}.`);
}

function target(value: unknown, entry: string): Target | 'ignore' {
  if (isObject(value)) {
    const name = text(value.name, `The name in ${entry}`);
    const kind = oneOf(TARGET_KINDS, value.kind, `The kind in ${entry}`);
    const known = findTarget(name);
    if (known && known.kind !== kind) fail(`${entry}: ${known.name} belongs in ${known.kind}, not ${kind}.`);
    return known ?? { id: `own:${keyOf(name)}`, name, kind, members: [] };
  }
  const name = text(value, entry);
  if (keyOf(name) === 'ignore') return 'ignore';
  const ownTarget = `{ "name": ${quote(name)}, "kind": ... } with one of: ${TARGET_KINDS.join(', ')}`;
  return (
    findTarget(name) ??
    fail(`${entry}: ${quote(name)} is not a known target. Check its spelling, or write ${ownTarget}.`)
  );
}

function result(value: unknown, entry: string, key: string): Verdict {
  const verdict = oneOf(VERDICTS, value, entry);
  const usual = verdictOf(key);
  if (verdict === 'Not Detected' && usual && usual !== verdict)
    fail(`${entry} cannot be Not Detected, because it means ${usual}.`);
  return verdict;
}

function status(value: unknown, entry: string, key: string): Stage {
  const stage = oneOf(STAGES, value, entry);
  // A single letter may mean anything in a laboratory's own export.
  if (key.length > 1 && stageOf({ text: key, of: 'order' }) === 'Withdrawn' && stage !== 'Withdrawn')
    fail(`${entry} cannot be ${stage}: a withdrawn result is never sent.`);
  return stage;
}

function panel(value: unknown, entry: string): string {
  if (!isObject(value)) return text(value, entry);
  const stray = Object.keys(value).find((key) => key !== 'type' && key !== 'targets');
  if (stray !== undefined) fail(`${entry} has no ${quote(stray)}. It takes "type" and "targets".`);
  return text(value.type, `The type in ${entry}`);
}

function targetsListed(value: unknown, entry: string, own: CompiledMap['targets']): string[] | undefined {
  if (!isObject(value) || value.targets === undefined) return undefined;
  if (!Array.isArray(value.targets) || value.targets.length === 0)
    fail(`The targets in ${entry} must be a list of names, such as ["Escherichia coli", "CTX-M"].`);
  const names = value.targets.map((listed): string => {
    const name = text(listed, `Each target in ${entry}`);
    const ofOwnName = [...own.entries.values()].find((one) => one !== 'ignore' && keyOf(one.name) === keyOf(name));
    const known = own.get(name) ?? ofOwnName ?? findTarget(name);
    if (known === 'ignore') fail(`${entry} lists ${quote(name)}, which "targets" ignores.`);
    return known?.name ?? fail(`${entry}: ${quote(name)} is not a known target, nor one under "targets".`);
  });
  return [...new Set(names)];
}

function isSuggestion(value: unknown): value is Record<string, unknown> {
  return isObject(value) && ('suggestion' in value || 'accepted' in value);
}

/** The entries of a section that have an effect: not those that are null, nor suggestions that nobody has accepted. */
function entriesOf(map: Record<string, unknown>, name: string): [key: string, value: unknown, entry: string][] {
  const entries = map[name] ?? {};
  if (!isObject(entries)) fail(`"${name}" must be an object, from your laboratory's words to ours.`);
  return Object.entries(entries).flatMap(([key, value]): [string, unknown, string][] => {
    const entry = `${name}[${quote(key)}]`;
    if (!isSuggestion(value)) return value === null ? [] : [[key, value, entry]];
    if (typeof value.accepted !== 'boolean') fail(`${entry}: "accepted" must be true or false, without quotes.`);
    if (!value.accepted) return [];
    return [[key, value.suggestion ?? fail(`${entry} is accepted, but its "suggestion" is empty. Fill it in.`), entry]];
  });
}

function cutoffs(map: Record<string, unknown>, targets: CompiledMap['targets']): Cutoffs {
  const compiled: Cutoffs = { byUnit: new Map(), byTarget: new Map() };
  const add = (limits: Limits, unit: string, value: unknown, entry: string): void => {
    const limit = limitOf(unitKeyOf(unit), value);
    if (typeof limit === 'string') fail(`${entry} ${limit}`);
    if (limits.has(unitKeyOf(unit))) fail(`${entry} is given twice; case and spacing do not count.`);
    limits.set(unitKeyOf(unit), limit);
  };
  for (const [key, value, entry] of entriesOf(map, 'cutoffs')) {
    const named = targets.get(key) ?? findTarget(key);
    if (isObject(value)) {
      if (typeof named !== 'object') fail(`${entry}: ${quote(key)} is not a known target, nor one under "targets".`);
      const limits: Limits = compiled.byTarget.get(named.id) ?? new Map();
      for (const [unit, own] of Object.entries(value)) add(limits, unit, own, `${entry}[${quote(unit)}]`);
      compiled.byTarget.set(named.id, limits);
    } else if (!keyOf(key)) {
      if (typeof value !== 'string' || !/\p{L}{2}/u.test(value))
        fail(`${entry} names the unit of numbers that are written without one, such as "Ct" or "copies/mL".`);
      compiled.bareUnit = tidy(value);
    } else if (named && unitKeyOf(key) !== 'ct')
      fail(`${entry} must give the target's cut-offs by unit, such as { "Ct": 35 } or { "copies/mL": 10000 }.`);
    else add(compiled.byUnit, key, value, entry);
  }
  return compiled;
}

function notePhrases(map: Record<string, unknown>): string[] {
  return entriesOf(map, 'notes').map(([key, value, entry]) => {
    oneOf(['ignore'], value, entry);
    // A word or two would silence every finding that is worded with them.
    return keyOf(key).length >= 12
      ? keyOf(key)
      : fail(`${entry} is too short. Give at least 12 characters of the wording.`);
  });
}

function section<Value>(
  map: Record<string, unknown>,
  name: (typeof SECTIONS)[number],
  read: (value: unknown, entry: string, key: string) => Value,
): Lookup<Value> {
  const lookup = new Lookup<Value>();
  for (const [key, written, entry] of entriesOf(map, name)) {
    const value = read(written, entry, key);
    const earlier = lookup.get(key);
    if (earlier && JSON.stringify(earlier) !== JSON.stringify(value))
      fail(`${entry} is given twice with different values; case and spacing do not count.`);
    lookup.entries.set(keyOf(key), value);
  }
  return lookup;
}

function compile(map: Record<string, unknown>): CompiledMap {
  const stray = Object.keys(map).find((key) => !SETTINGS.includes(key) && !SECTIONS.some((name) => name === key));
  if (stray !== undefined) fail(`A map has no section ${quote(stray)}. Its sections are: ${SECTIONS.join(', ')}.`);
  if ((map.version ?? 1) !== 1) fail('This release reads maps whose "version" is the number 1.');
  if (!CORRECTIONS.some((choice) => choice === (map.corrections ?? 'whole')))
    fail(`"corrections" must be one of: ${CORRECTIONS.join(', ')}.`);
  const targets = section(map, 'targets', target);
  return {
    columns: section(map, 'columns', (value, entry) => oneOf([...COLUMN_ROLES, 'ignore'], value, entry)),
    targets,
    results: section(map, 'results', result),
    statuses: section(map, 'statuses', status),
    panels: section(map, 'panels', panel),
    panelTargets: section(map, 'panels', (value, entry) => targetsListed(value, entry, targets)),
    specimens: section(map, 'specimens', text),
    drugs: section(map, 'drugs', text),
    cutoffs: cutoffs(map, targets),
    questions: section(map, 'questions', (value, entry) => oneOf([...QUESTIONS, 'ignore'], value, entry)),
    notes: notePhrases(map),
  };
}

const NO_MAP = {};
const compiledMaps = new WeakMap<object, { written: string; compiled: CompiledMap }>();

/** Checks a map and readies it for look-ups. A feed asks for each message, so it is done again only after a change. */
export function compileMap(map: unknown = NO_MAP): CompiledMap {
  if (!isObject(map)) fail(`A map must be a JSON object with any of: ${SECTIONS.join(', ')}.`);
  const written = JSON.stringify(map);
  const known = compiledMaps.get(map);
  if (known?.written === written) return known.compiled;
  const compiled = compile(map);
  compiledMaps.set(map, { written, compiled });
  return compiled;
}

/** The targets that a map lists for an order's panel, named as they are in test data. */
export function targetsOfPanel(map: LabMap | undefined, order: { code?: string; name?: string }): string[] | undefined {
  return compileMap(map).panelTargets.find(concept([order.code ?? ''], [order.name ?? '']));
}

/**
 * Reads and checks a map file: JSON in any encoding that `decodeText` reads, with comments and trailing commas allowed.
 *
 * @throws ConfigurationError naming the line or the entry that is wrong.
 */
export function parseMap(content: string | Uint8Array): LabMap {
  const written = typeof content === 'string' ? content : decodeText(content);
  const inspected = inspectJson(written.replace(/^\ufeff|^```\w*/gm, ''), 'hand-written');
  if ('ambiguity' in inspected) fail(`Line ${inspected.ambiguity.line}: ${inspected.ambiguity.message}`);
  if ('syntax' in inspected) {
    const { line, column, message } = inspected.syntax;
    fail(`A map must be JSON. At line ${line}, column ${column}, ${message}.`);
  }
  compileMap(inspected.value);
  return inspected.value as LabMap;
}
