import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeCommands } from '@inocula/cli';
import { SANDBOX_CREDENTIALS } from '@inocula/sandbox';
import { canonicalJson, validateTestData, verify } from '@inocula/sdk';
import { describe, expect, test } from 'vitest';
import { pdfText } from '../support/pdf-text.ts';
import { cliWithSandbox, jsonLines, parseLines, settingsFor, startCli, temporaryFolder } from '../support/run-cli.ts';
import { AWKWARD_NAME, smallTest } from '../support/test-data.ts';

const one = JSON.stringify(smallTest('T-1'));

test('demo prints a report and saves a PDF, without touching the configured server', async () => {
  const { cli, cwd, sandbox } = await cliWithSandbox();
  const { code, stdout } = await cli(['demo'], { env: { INOCULA_API_KEY: 'a production key' } });
  expect(code).toBe(0);
  const drug = /Antibiotic +(\w+)/.exec(stdout)[1];
  expect(stdout).toContain('Not for patient care');
  expect(await pdfText(readFileSync(join(cwd, 'inocula-demo.pdf')))).toContain(drug);
  expect(sandbox.requests()).toEqual([]);
});

test('sample pipes into run, against `inocula sandbox`, and --sandbox ignores the settings', async () => {
  const server = startCli([
    'sandbox',
    '--port',
    '0',
    '--json',
    '--processing-ms',
    '50',
    '--fail-next',
    'rate-limit,drop',
  ]);
  await expect.poll(() => server.output.stdout).toContain('\n');
  const { baseUrl } = parseLines(server.output.stdout)[0];
  const cwd = temporaryFolder();
  const { stdout: input } = await startCli(['sample', 'uti_ud_112']);
  const env = { ...settingsFor('https://api.example.com/api/v1'), INOCULA_API_KEY: 'production' };
  const run = await startCli(['run', '-', '--sandbox', '--base-url', baseUrl, '--out', 'reports', '--pdf'], {
    cwd,
    env,
    input,
  });
  expect(run.code).toBe(0);
  const { test_id } = JSON.parse(input);
  expect(JSON.parse(readFileSync(join(cwd, 'reports', `${test_id}.json`))).report_data.test_id).toBe(test_id);
  expect(await pdfText(readFileSync(join(cwd, 'reports', `${test_id}.pdf`)))).toContain(test_id);
  expect(parseLines(server.output.stdout).flatMap(({ fault }) => fault ?? [])).toEqual(['rate-limit', 'drop']);
});

test('the sandbox logs each of many calls at once, up to the moment that it is stopped', async () => {
  const server = startCli(['sandbox', '--port', '0', '--fail-next', 'rate-limit']);
  await expect.poll(() => server.output.stdout).toContain('Try:');
  const ping = `${/http:\S+\/api\/v1/.exec(server.output.stdout)[0]}/lis-webhook/vendor/ping`;
  await fetch(ping, { headers: { Authorization: `Bearer ${SANDBOX_CREDENTIALS.apiKey}` } });
  await Promise.all(Array.from({ length: 20 }, () => fetch(ping)));
  server.child.kill('SIGINT');
  const lines = (await server).stderr.match(/(?<=^\d\d:\d\d:\d\d ).*/gm);
  expect(lines).toEqual([
    '429 GET  /api/v1/lis-webhook/vendor/ping RATE_LIMITED (staged rate-limit)',
    ...Array(20).fill('401 GET  /api/v1/lis-webhook/vendor/ping INVALID_API_KEY'),
  ]);
});

describe.each([false, true])('with specOnly %s', (specOnly) => {
  test('ping, submit, status, poll and fetch work one after another', async () => {
    const { cli, cwd } = await cliWithSandbox({ specOnly, processingMs: 300 });
    expect((await cli(['ping'])).stdout).toContain('as sandbox-vendor');
    const id = (await cli(['submit', '-'], { input: one })).stdout.trim();
    expect((await cli(['poll', id])).stdout).toMatch(/^COMPLETED/);
    expect(parseLines((await cli(['status', id, '--json'])).stdout)).toMatchObject([
      { data_id: id, report_available: true },
    ]);
    expect((await cli(['fetch', id])).stdout).toMatch(/Report for T-1.*Overall risk.*Antibiotic/s);
    await cli(['fetch', id, '-o', 'r.json']);
    expect(JSON.parse(readFileSync(join(cwd, 'r.json'))).data_id).toBe(id);
    await cli(['fetch', id, '--pdf', '-o', 'r.pdf']);
    expect(await pdfText(readFileSync(join(cwd, 'r.pdf')))).toContain('José Ñúñez');
  });
});

test('sample gives valid tests with unique ids, and stops when its reader does', async () => {
  const tests = parseLines((await startCli(['sample', 'wnd_comp_56', '--count', '20'])).stdout);
  expect(new Set(tests.map(({ test_id }) => test_id)).size).toBe(20);
  expect(tests.flatMap(validateTestData)).toEqual([]);
  const endless = startCli(['sample', 'uti_ud_112', '--count', '999999999']);
  endless.child.stdout.once('data', () => endless.child.stdout.destroy());
  expect(await endless).toMatchObject({ code: 0, stderr: '' });
});

test('sign prints ASCII that verifies, and keeps a whole submission as it is', async () => {
  const whole = { vendor_id: 'v', timestamp: '2026-03-01', request_id: 'r', test_data: smallTest('T-1') };
  const [body, signature] = (await startCli(['sign', '-', '--sandbox'], { input: JSON.stringify(whole) })).stdout.split(
    '\n',
  );
  expect(body).toBe(canonicalJson(whole));
  expect(await verify(body, signature, SANDBOX_CREDENTIALS.webhookSecret)).toBe(true);
  const asIs = await startCli(['sign', '-', '--sandbox', '--as-is', '--json'], { input: '{"b":1,"a":2}' });
  expect(parseLines(asIs.stdout)[0].body).toBe('{"a":2,"b":1}');
});

test('JSON output is ASCII with names intact, and text output holds no control characters', async () => {
  const { cli } = await cliWithSandbox();
  const converted = await cli(['convert', '-'], { input: one });
  expect(converted.stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(converted.stdout).patient_info.patient_name).toBe(AWKWARD_NAME);
  const run = await cli(['run', '-'], { input: JSON.stringify(smallTest('T\u001b[2J\u009b1', 'Odd\u0007\nname')) });
  expect(run.stdout).toContain('T\\u001b[2J\\u009b1');
  expect(run.stdout + run.stderr).not.toMatch(/[^\P{Cc}\n]/u);
});

test('validate names file, line and field, offline', async () => {
  const cwd = temporaryFolder();
  writeFileSync(
    join(cwd, 'in.jsonl'),
    jsonLines([smallTest('A'), { ...smallTest('B'), collection_info: { collection_date: 'soon' } }]),
  );
  const { code, stdout, stderr } = await startCli(['validate', 'in.jsonl'], { cwd });
  expect([code, stdout]).toEqual([2, '1 valid record, 1 invalid.\n']);
  expect(stderr).toMatch(/in\.jsonl:2.*collection_info\.collection_date/);
});

test('--config reads a file that Windows saved as UTF-16, and wins over the environment', async () => {
  const { cli, cwd, server } = await cliWithSandbox();
  const lines = Object.entries(settingsFor(server.baseUrl)).map(([name, value]) => `${name}="${value}"\r\n`);
  writeFileSync(join(cwd, 'lab.env'), Buffer.from(`\ufeff# Inocula\r\n${lines.join('')}`, 'utf16le'));
  expect((await cli(['ping', '--config', 'lab.env'], { env: { INOCULA_API_KEY: 'stale' } })).code).toBe(0);
});

test.each([
  [['status', 'no-such-id'], {}, '', 1, 'NOT_FOUND'],
  [['run', '-'], {}, JSON.stringify(smallTest('SIM-FAILED-1')), 1, 'Processing failed'],
  [['run', '-'], {}, `${one}\n{"test_id":"B"}`, 1, 'stdin:2'],
  [['run', 'missing.json'], {}, '', 2, 'no such file'],
  [['run', '-'], {}, '{"test_id":', 2, 'stdin:1'],
  [['sample', 'urine'], {}, '', 2, 'Choose from'],
  [['ping', '--api-key=sk_live_secret'], {}, '', 2, 'Secrets are never arguments'],
  [['ping', '--config', 'missing.env'], {}, '', 2, 'missing.env'],
  [['sandbox', '--faults', 'gremlins'], {}, '', 2, 'cut-off'],
  [['ping'], { INOCULA_BASE_URL: '' }, '', 2, 'add --sandbox'],
  [['ping'], { INOCULA_API_KEY: 'sk_live_secret' }, '', 3, 'INVALID_API_KEY'],
  [['submit', '-'], { INOCULA_WEBHOOK_SECRET: 'sk_live_secret' }, one, 3, 'INOCULA_WEBHOOK_SECRET'],
  [['run', '-'], { INOCULA_VENDOR_ID: 'other' }, one, 3, 'FORBIDDEN'],
  [['run', '-', '--deadline', '0.3'], {}, JSON.stringify(smallTest('SIM-SLOW-1')), 4, 'Timed out'],
])('%j with %j fails clearly: %#', async (args, env, input, exitCode, message) => {
  const { code, stderr } = await (await cliWithSandbox()).cli(args, { env, input });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at |sk_live_secret/);
  expect(code).toBe(exitCode);
});

test('a sandbox that is not running is exit 4, with the way to start it', async () => {
  const { cli, server } = await cliWithSandbox();
  await server.close();
  const { code, stderr } = await cli(['run', '-', '--sandbox', '--base-url', server.baseUrl, '--retries', '0'], {
    input: one,
  });
  expect(stderr).toContain('inocula sandbox');
  expect(code).toBe(4);
});

test('every command has help with examples', async () => {
  for (const { name, examples } of describeCommands().commands) {
    expect(examples.every(({ command }) => command.includes(`inocula ${name}`))).toBe(true);
  }
  expect(await startCli(['run', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Examples:') });
});
