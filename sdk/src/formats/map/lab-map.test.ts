import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ConfigurationError } from '../../errors.ts';
import { draftMap, parseMap } from '../index.ts';
import { obr, obx, oru, read } from '../test-support.ts';
import { targetsOfPanel } from './lab-map.ts';

describe('parseMap', () => {
  it('reads a map as a person writes it and Notepad saves it', () => {
    const text = '\ufeff{\r\n  // Our codes\r\n  "targets": { "EC": "E. coli", },\r\n}';
    expect(parseMap(Buffer.from(text, 'utf16le'))).toEqual({ targets: { EC: 'E. coli' } });
  });

  it.each([
    ['{\n"targets": { "EC" "E. coli" } }', /line 2, column 19/],
    ['[]', /must be a JSON object/],
    ['{ "target": {} }', /no section "target"/],
    ['{ "version": 2 }', /"version"/],
    ['{ "columns": { "test_id": "Tube" } }', /columns\["test_id"\] must be one of: test_id, /],
    ['{ "targets": { "EC": "E. colli" } }', /"E. colli" is not a known target/],
    ['{ "targets": { "EC": { "name": "E. coli", "kind": "viruses" } } }', /belongs in bacteria/],
    ['{ "results": { "D": "Detected", "D": "Pending" } }', /given twice/],
    ['{ "results": { "D": "Detected", " d": "Pending" } }', /given twice/],
    ['{ "results": { "Invalid": "Not Detected" } }', /cannot be Not Detected/],
    ['{ "statuses": { "entered-in-error": "Final" } }', /never sent/],
    ['{ "cutoffs": { "Ct": 350 } }', /greatest Ct value/],
    ['{ "cutoffs": { "copies/mL": "<10^4" } }', /least amount/],
    ['{ "cutoffs": { "copies/mL": "10.000" } }', /least amount/],
    ['{ "cutoffs": { "copies/mL": 0 } }', /least amount/],
    ['{ "cutoffs": { "grade": "Some" } }', /must be a grade/],
    ['{ "cutoffs": { "E. coli": 10000 } }', /by unit/],
    ['{ "cutoffs": { "E. colli": { "Ct": 30 } } }', /not a known target/],
    ['{ "cutoffs": { "Ct": 35, "Cq": 30 } }', /given twice/],
    ['{ "corrections": "some" }', /whole, changes-only/],
    ['{ "panels": { "U": { "targets": ["E. coli"] } } }', /The type in panels/],
    ['{ "panels": { "U": { "type": "UTI", "target": ["E. coli"] } } }', /has no "target"/],
    ['{ "panels": { "U": { "type": "UTI", "targets": "E. coli" } } }', /list of names/],
    ['{ "panels": { "U": { "type": "UTI", "targets": ["E. colli"] } } }', /not a known target/],
    ['{ "notes": { "detected": "ignore" } }', /too short/],
    ['{ "results": { "D": { "suggestion": "Detected", "accepted": "no" } } }', /true or false/],
  ])('refuses %s', (text, reason) => {
    expect(() => parseMap(text)).toThrow(reason);
    expect(() => parseMap(text)).toThrow(ConfigurationError);
  });

  it('reads a file with a map of the first release just as that release did', async () => {
    const fixture = (ending: string) => readFileSync(new URL(`fixtures/version-1.${ending}`, import.meta.url));
    const { records } = await read(fixture('csv'), { map: parseMap(fixture('map.json')) });
    expect(records).toEqual([JSON.parse(fixture('sent.json').toString())]);
  });
});

describe('a panel that lists its targets', () => {
  const map = parseMap(`{
    "corrections": "changes-only",
    "targets": { "KP": "K. pneumoniae", "X1": { "name": "House marker", "kind": "resistance_genes" } },
    "panels": { "U7": { "type": "UTI", "targets": ["E. coli", "KP", "house marker"] }, "W": "WOUND" }
  }`);
  const message = oru(obr({ 4: 'U7^Seven' }), obx('^E. coli', 'Detected'));

  it('gives them as test data names them', async () => {
    const names = ['Escherichia coli', 'Klebsiella pneumoniae', 'House marker'];
    expect(targetsOfPanel(map, { code: 'u7', name: 'Seven' })).toEqual(names);
    expect(targetsOfPanel(map, { code: 'W' })).toBeUndefined();
    expect((await read(message, { map })).records[0]?.panel_type).toBe('UTI');
  });

  it('survives the drafting of a new map', async () => {
    expect(parseMap((await draftMap([message], { map })).text)).toEqual({ version: 1, ...map });
  });
});

it('a map that is changed between two readings is read as it now is', () => {
  const map = { panels: { UTI1: { type: 'UTI', targets: ['E. coli'] } } };
  expect(targetsOfPanel(map, { code: 'UTI1' })).toEqual(['Escherichia coli']);
  map.panels.UTI1.targets = ['Proteus mirabilis'];
  expect(targetsOfPanel(map, { code: 'UTI1' })).toEqual(['Proteus mirabilis']);
});
