import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { LIMITS } from '@inocula/sdk/internal';
import { expect, it, onTestFinished, vi } from 'vitest';
import { callsThrough } from '../../../tests/support/sandbox-calls.ts';
import { createSandbox } from '../sandbox.ts';
import { serveSandbox } from './serve.ts';

async function serve(options = {}) {
  const running = await serveSandbox(createSandbox(options), { port: 0 });
  onTestFinished(running.close);
  return { ...running, ...callsThrough(fetch, running.baseUrl) };
}

it("leaves the process's Request and Response alone", async () => {
  const before = [Request, Response];
  await (await serve()).ping();
  expect([Request, Response]).toEqual(before);
});

it("answers while a vendor's test has fake timers, and to a client that has already closed its side", async () => {
  const { url } = await serve();
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.end('GET /api/v1/lis-webhook/vendor/ping HTTP/1.1\r\nHost: localhost\r\n\r\n');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 401 /);
});

it('says that the port is taken', async () => {
  const port = Number(new URL((await serve()).url).port);
  await expect(serveSandbox(createSandbox(), { port })).rejects.toMatchObject({
    name: 'ConfigurationError',
    message: `Port ${port} is already in use.`,
  });
});

it('is open to pages on any origin', async () => {
  const { request } = await serve();
  const asked = 'authorization,content-type,x-vendor-signature';
  const preflight = await request('submit-data', {
    method: 'OPTIONS',
    headers: { 'Access-Control-Request-Headers': asked },
  });
  expect([preflight.status, preflight.headers.get('Access-Control-Allow-Headers')]).toEqual([204, asked]);
  const { headers } = await request('ping', { headers: { Authorization: '' } });
  expect(headers.get('Access-Control-Allow-Origin')).toBe('*');
  expect(headers.get('Access-Control-Expose-Headers')).toMatch(/Retry-After.*RateLimit-Limit.*-Remaining.*-Reset/);
});

it('answers 413 to a body over the limit, declared or chunked, and goes on serving', async () => {
  const { call, ping } = await serve();
  const large = new Blob([new Uint8Array(LIMITS.bodyBytes * 3)]);
  for (const body of [large, large.stream(), large]) {
    expect((await call('submit-data', { method: 'POST', body, duplex: 'half' })).status).toBe(413);
    expect((await ping()).status).toBe(200);
  }
});

it('turns away the oldest of too many unfinished uploads, and still takes a whole one', async () => {
  const { baseUrl, submit } = await serve();
  const refusals = [];
  const uploads = [];
  for (let index = 0; index < 40; index++) {
    const headers = { Authorization: 'Bearer sk_sandbox_inocula', 'Content-Length': LIMITS.bodyBytes };
    const upload = httpRequest(`${baseUrl}/lis-webhook/vendor/submit-data`, { method: 'POST', headers }, (response) =>
      refusals.push({ index, status: response.statusCode, retryAfter: response.headers['retry-after'] }),
    );
    uploads.push(upload.on('error', () => {}));
    await new Promise((sent) => upload.write(new Uint8Array(LIMITS.bodyBytes - 10_000), sent));
  }
  await expect.poll(() => refusals.length).toBe(24);
  expect(refusals).toContainEqual({ index: 0, status: 429, retryAfter: '1' });
  expect((await submit()).status).toBe(202);
  for (const upload of uploads) upload.destroy();
});

it('answers HEAD with no body', async () => {
  const response = await (await serve()).request('ping', { method: 'HEAD' });
  expect([response.status, await response.text()]).toEqual([200, '']);
});

it('closes while an answer is stalled', async () => {
  const { request, close } = await serve({ faults: { next: [{ kind: 'stall' }], stallMs: 3_600_000 } });
  const response = await request('ping');
  await close();
  await expect(response.text()).rejects.toThrow();
});
