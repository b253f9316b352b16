// Whatever the order of messages, decisions and outages, a chart ends with the laboratory's latest word.
import { appendFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { discard, Ledger, reprocess } from '@inocula/bridge';
import { SANDBOX_CREDENTIALS } from '@inocula/sandbox';
import { Inocula } from '@inocula/sdk';
import { readRecords } from '@inocula/sdk/formats';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { acknowledgement, senderTo, testOf } from './laboratory.ts';
import { fieldOf } from './messages.ts';
import { ANN, BOB, CTX, ECOLI, gistOf, KPC, oru } from './panel.ts';
import { bridgeInProcess } from './support.ts';

const [FOUND, UNREADABLE] = [{ [KPC]: 'Detected' }, { [KPC]: 'DTX' }];
const [FIRST, WITH_KPC] = [`F ${ECOLI}`, `C ${ECOLI}, ${KPC}`];
const refusing = (message) => acknowledgement(fieldOf(message, 'MSH-10'), 'AR');
const down = () => Promise.reject(new TypeError('fetch failed', { cause: { code: 'ECONNREFUSED' } }));
const logged = (log, event, count) =>
  expect.poll(() => log.filter((entry) => entry.event === event).length).toBeGreaterThanOrEqual(count);
const watching = (settleMs) => (cwd) => ({ watch: { folder: join(cwd, 'in'), settleMs } });

describe('versions', () => {
  test('a held correction that becomes readable does not replace a later one that is at the API', async () => {
    const options = {};
    const { inTurn, send, sandbox, told, drained, out } = await bridgeInProcess({ reading: () => options });
    await inTurn(oru('A'), oru('A', 'C', { [CTX]: 'DTX' }));
    sandbox.setFaults({ processingMs: 1500 });
    await send(oru('A', 'C', { [CTX]: 'Detected', ...FOUND }));
    await expect.poll(() => sandbox.submissions()).toHaveLength(2);
    options.map = { results: { DTX: 'Detected' } };
    await reprocess(out);
    await drained();
    expect([told('A'), sandbox.submissions().length]).toEqual([[FIRST, 'notice', `C ${ECOLI}, ${CTX}, ${KPC}`], 2]);
  });

  test.each(['', '20260303'])('a correction may go back to earlier values, with the report date "%s"', async (date) => {
    const { inTurn, told } = await bridgeInProcess();
    await inTurn(oru('A', 'F', {}, { date }), ...[FOUND, {}, FOUND].map((results) => oru('A', 'C', results, { date })));
    expect(told('A')).toEqual([FIRST, WITH_KPC, `C ${ECOLI}`, WITH_KPC]);
  });

  test('a correction in the folder does not replace a later one that came over MLLP first', async () => {
    const { inTurn, told, cwd, drained } = await bridgeInProcess(watching(50));
    const [first, earlier, later] = [oru('A'), oru('A', 'C', { [CTX]: 'Detected' }), oru('A', 'C', FOUND)];
    await inTurn(first, later);
    writeFileSync(join(cwd, 'in', 'c.hl7'), earlier);
    await expect.poll(() => existsSync(join(cwd, 'in', 'done', 'c.hl7'))).toBe(true);
    await drained();
    expect(told('A')).toEqual([FIRST, WITH_KPC]);
  });

  test('a file that grows after it was taken is read again, and corrects its report', async () => {
    const { told, cwd, drained, pending } = await bridgeInProcess(watching(50));
    const [head, tail] = oru('A', 'F', FOUND).split(/(?=OBX\|3)/);
    writeFileSync(join(cwd, 'in', 'a.hl7'), head);
    await expect.poll(() => told('A')).toEqual([FIRST]);
    await expect.poll(() => existsSync(join(cwd, 'in', 'done', 'a.hl7'))).toBe(true);
    appendFileSync(join(cwd, 'in', 'done', 'a.hl7'), tail + oru('B'));
    await expect.poll(() => told('B')).toEqual([FIRST]);
    await drained();
    expect([told('A'), await pending()]).toEqual([[FIRST, WITH_KPC], []]);
  });

  test('a file that is read again leaves alone a held message that it only repeats', async () => {
    const options = {};
    const setup = await bridgeInProcess((cwd) => ({ ...watching(50)(cwd), reading: () => options }));
    const { inTurn, told, cwd, drained, pending, viewing } = setup;
    const partial = oru('A', 'C', FOUND, { only: true, date: '202603030900' });
    await inTurn(partial);
    // The first of these puts the correction in doubt, and is on the line that it had in its own message.
    writeFileSync(join(cwd, 'in', 'day.hl7'), oru('A') + partial + oru('B', 'F', { [KPC]: 'DTX' }));
    await expect.poll(pending).toEqual(['A PARTIAL_CORRECTION', 'B UNKNOWN_RESULT']);
    await drained();
    const received = () =>
      viewing((ledger) => ledger.contentOf('A').received.map(({ where, fate }) => `${where.split(':')[0]} ${fate}`));
    const before = await received();
    expect(before).toContain('message 1 held');
    options.map = { results: { DTX: 'Detected' } };
    await inTurn(oru('C'));
    await expect.poll(() => told('B')).toHaveLength(1);
    await drained();
    expect(await received()).toEqual(before);
  });

  test('a report that waits for the receiver is not sent once its correction is held or has failed', async () => {
    const { send, receiver, log, sandbox, drained } = await bridgeInProcess();
    receiver.down();
    for (const number of 'ABC') await send(oru(number));
    await logged(log, 'reported', 3);
    sandbox.failNext('failed');
    await send(oru('A', 'C', UNREADABLE));
    await send(oru('B', 'C', {}, { more: ['NTE|1||Specimen was from the wrong patient. Disregard these results.'] }));
    await send(oru('C', 'C', FOUND));
    await logged(log, 'held', 3);
    await receiver.up();
    await drained();
    expect(receiver.seen).toEqual([]);
  });

  test('a chart is told that its report is under review while the API does not take the correction', async () => {
    const { inTurn, send, api, sandbox, told, drained } = await bridgeInProcess();
    await inTurn(oru('A'));
    api.fetch = down;
    await send(oru('A', 'C', FOUND));
    await expect.poll(() => told('A')).toEqual([FIRST, 'notice']);
    api.fetch = sandbox.fetch;
    await drained();
    expect(told('A').at(-1)).toBe(WITH_KPC);
  });
});

describe('two patients under one number', () => {
  test('stay visible, whichever comes first and whatever becomes of the other', async () => {
    const { inTurn, pending, receiver } = await bridgeInProcess();
    const [bob, annEarlier] = [{ who: BOB, date: '202603030900' }, { date: '202603030850' }];
    await inTurn(oru('A', 'F', UNREADABLE), oru('A', 'F', {}, bob));
    await inTurn(oru('B', 'F', {}, bob), oru('B', 'F', UNREADABLE, annEarlier));
    await inTurn(oru('C', 'X', {}, bob), oru('C', 'F', FOUND, annEarlier));
    expect(await pending()).toEqual(['A OTHER_PATIENT', 'A UNKNOWN_RESULT', 'B OTHER_PATIENT', 'C OTHER_PATIENT']);
    expect(receiver.charts(gistOf)).toEqual({ [`B ${BOB.id}`]: FIRST });
  });

  test("nothing overtakes the first one's retraction, however long the receiver refuses it", async () => {
    const { inTurn, send, receiver, viewing, log, drained } = await bridgeInProcess();
    await inTurn(oru('A', 'F', FOUND));
    receiver.answer = refusing;
    await send(oru('A', 'X', {}, { date: '202603030900' }));
    await send(oru('A', 'F', FOUND, { who: BOB, date: '202603030910' }));
    await logged(log, 'held', 1);
    await viewing((ledger) => ledger.release('A'));
    await logged(log, 'reported', 2);
    await expect.poll(() => receiver.seen.length).toBeGreaterThan(4);
    receiver.answer = () => undefined;
    await drained();
    expect(receiver.charts(gistOf)).toEqual({
      [`A ${ANN.id}`]: 'retraction',
      [`A ${BOB.id}`]: expect.stringContaining(KPC),
    });
    expect(receiver.seen.findIndex((message) => message.includes(BOB.id))).toBe(receiver.seen.length - 1);
  });

  test("giving up the stray one leaves the other's report on its way", async () => {
    const { send, receiver, log, out, told, drained } = await bridgeInProcess();
    receiver.answer = refusing;
    await send(oru('A'));
    await logged(log, 'undelivered', 1);
    await send(oru('A', 'F', {}, { who: BOB }));
    await logged(log, 'held', 1);
    expect(await discard(out, ['A'])).toMatchObject([{ code: 'OTHER_PATIENT' }]);
    receiver.answer = () => undefined;
    await drained();
    expect(told('A')).toEqual([FIRST]);
  });
});

describe('the urgent', () => {
  test('a withdrawal waits neither for a correction that is stuck in processing nor for an API that is down', async () => {
    const { inTurn, send, sandbox, api, told } = await bridgeInProcess();
    await inTurn(oru('A'), oru('B'));
    sandbox.setFaults({ processingMs: 3_000_000 });
    await send(oru('A', 'C', FOUND));
    await expect.poll(() => sandbox.submissions()).toHaveLength(3);
    api.fetch = down;
    for (const message of [oru('A', 'X'), oru('B', 'C', FOUND), oru('B', 'X')]) await send(message);
    await expect.poll(() => [told('A').at(-1), told('B').at(-1)]).toEqual(['retraction', 'retraction']);
  });

  test('a correction and a STAT order go ahead of a backlog that cannot move', async () => {
    const { inTurn, send, sandbox, told, depths } = await bridgeInProcess({ batch: { pdf: false, maxInFlight: 4 } });
    await inTurn(oru('A'));
    sandbox.setFaults({ processingMs: 3_000_000 });
    for (let index = 0; index < 30; index++) await send(oru(`B${index}`));
    await expect.poll(() => sandbox.submissions()).toHaveLength(5);
    sandbox.setFaults({ processingMs: 0 });
    await send(oru('A', 'C', FOUND));
    await send(oru('S', 'F', {}, { priority: 'S' }));
    await expect.poll(() => [told('A'), told('S')]).toEqual([[FIRST, WITH_KPC], [FIRST]]);
    expect(depths()[1]).toBe(30);
  });

  test('tests that are stuck in processing do not keep a later one from being polled', async () => {
    const { send, sandbox, told } = await bridgeInProcess();
    sandbox.setFaults({ processingMs: 3_000_000 });
    for (const number of 'XYZ') await send(oru(number));
    await expect.poll(() => sandbox.submissions()).toHaveLength(3);
    sandbox.setFaults({ processingMs: 50 });
    await send(oru('A'));
    await expect.poll(() => told('A')).toEqual([FIRST]);
  });
});

describe('safe defaults', () => {
  const training = { mode: 'T' };

  test('a training message changes nothing on a server that does not say it is a sandbox', async () => {
    const { inTurn, told, sandbox, log } = await bridgeInProcess({}, { specOnly: true });
    await inTurn(oru('A', 'F', FOUND, training), oru('A'), oru('A', 'X', {}, training));
    expect([told('A'), sandbox.submissions().length]).toEqual([[FIRST], 1]);
    expect(log.filter(({ event }) => event === 'skipped')).toHaveLength(2);
  });

  test('a training message waits while the server cannot be asked, and goes with the training option', async () => {
    const { send, api, sandbox, told, pending } = await bridgeInProcess();
    api.fetch = down;
    await send(oru('A', 'F', {}, training));
    await send(oru('B', 'F', UNREADABLE));
    await expect.poll(pending).toEqual(['B UNKNOWN_RESULT', 'message 1 QUEUED']);
    api.fetch = sandbox.fetch;
    await expect.poll(() => told('A')).toEqual([FIRST]);
    const forced = await bridgeInProcess({ training: true }, { specOnly: true });
    await forced.inTurn(oru('A', 'F', {}, training));
    expect(forced.told('A')).toEqual([FIRST]);
  });

  test('a lost answer is not sent again to a server that does not say that is safe', async () => {
    const { inTurn, sandbox, pending, viewing, told, drained } = await bridgeInProcess({}, { specOnly: true });
    await inTurn(oru('SIM-DROP-1'));
    expect([sandbox.submissions().length, await pending()]).toEqual([1, ['SIM-DROP-1 OUTCOME_UNKNOWN']]);
    await viewing((ledger) => ledger.settle('SIM-DROP-1', sandbox.submissions()[0].dataId));
    await drained();
    expect([sandbox.submissions().length, told('SIM-DROP-1')]).toEqual([1, [FIRST]]);
  });

  test('a folder refuses another API', async () => {
    const { inTurn, stop, start } = await bridgeInProcess();
    await inTurn(oru('A'));
    await stop();
    const other = new Inocula({
      ...SANDBOX_CREDENTIALS,
      baseUrl: 'https://api.example.com/api/v1',
      fetch: down,
      env: {},
    });
    await expect(start({ client: () => other })).rejects.toMatchObject({
      code: 'OTHER_DESTINATION',
      hint: expect.stringContaining('--out'),
    });
  });
});

describe('the wire', () => {
  test('idle connections do not lock a sender out', async () => {
    const { bridge, told } = await bridgeInProcess();
    const idle = Array.from({ length: 40 }, () => connect(bridge.mllp.port, '127.0.0.1').on('error', () => {}));
    onTestFinished(() => idle.forEach((socket) => void socket.destroy()));
    await expect.poll(() => idle.every((socket) => !socket.connecting)).toBe(true);
    expect(await senderTo(bridge.mllp.port).send(oru('A'))).toBe('AA');
    await expect.poll(() => told('A')).toEqual([FIRST]);
  });

  test('a megabyte of start blocks inside a frame gets its answer', async () => {
    const { send } = await bridgeInProcess();
    expect(await send(oru('A', 'F', {}, { more: [`NTE|1||a${'\v'.repeat(2 ** 20)}b`] }))).toMatch(/^A[AE]$/);
  });

  test('a refusal that follows an acceptance needs a person, whose retry sends the same bytes', async () => {
    const { send, receiver, pending, out, drained } = await bridgeInProcess();
    receiver.answer = (message) =>
      ['CA', 'AE'].map((code) => acknowledgement(fieldOf(message, 'MSH-10'), code)).join('');
    await send(oru('A'));
    await expect.poll(pending).toEqual(['A AE']);
    receiver.answer = () => undefined;
    await reprocess(out);
    await drained();
    expect([receiver.seen, await pending()]).toEqual([[receiver.accepted[0], receiver.accepted[0]], []]);
  });
});

describe('decisions', () => {
  test('what a run does in the folder reaches the receiver', async () => {
    const { inTurn, stop, start, out, client, receiver, drained, pending } = await bridgeInProcess();
    await inTurn(oru('A', 'F', UNREADABLE), oru('B'));
    await stop();
    const ledger = await Ledger.open(out);
    for await (const event of readRecords(oru('A', 'F', FOUND) + oru('B', 'X'), { withSource: true }))
      if (event.type === 'record' || event.type === 'problem') await ledger.runner(client).take(event);
    ledger.close();
    await start();
    await drained();
    expect([receiver.charts(gistOf), await pending()]).toEqual([
      { [`A ${ANN.id}`]: `F ${ECOLI}, ${KPC}`, [`B ${ANN.id}`]: 'retraction' },
      [],
    ]);
  });

  test('a release counts although the clock was set back since the hold', async () => {
    const { inTurn, viewing, told, drained } = await bridgeInProcess();
    await inTurn(oru('A'), oru('A', 'F', FOUND));
    const now = Date.now;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() - 3_600_000);
    onTestFinished(() => clock.mockRestore());
    await viewing((ledger) => ledger.release('A'));
    await drained();
    expect(told('A')).toEqual([FIRST, 'notice', WITH_KPC]);
  });

  test('a decision on a test that has changed since is refused', async () => {
    const { inTurn, viewing } = await bridgeInProcess();
    await inTurn(oru('A'), oru('A', 'F', FOUND));
    const { revision } = await viewing((ledger) => ledger.historyOf('A'));
    await inTurn(oru('A', 'F', { [CTX]: 'Detected' }));
    await expect(viewing((ledger) => ledger.decide('A', { action: 'release', revision }))).rejects.toMatchObject({
      code: 'TEST_HAS_CHANGED',
    });
  });

  test('a resend has a new control ID, and a report that has left the folder is fetched again for it', async () => {
    const { inTurn, viewing, receiver, drained, out, sandbox } = await bridgeInProcess();
    await inTurn(oru('A'));
    rmSync(join(out, 'A.json'));
    await viewing((ledger) => ledger.decide('A', { action: 'resend' }));
    await drained();
    expect([receiver.accepted.map(testOf), sandbox.submissions().length]).toEqual([['A', 'A'], 1]);
    expect(new Set(receiver.accepted.map((message) => fieldOf(message, 'MSH-10'))).size).toBe(2);
  });
});
