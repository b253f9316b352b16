import type { OperationId } from '@inocula/sdk';
import { OPERATIONS, withCommas } from '@inocula/sdk/internal';
import { formatJson } from '../draft/format.ts';
import { isObject } from '../draft/inspect.ts';
import type { Action } from './call.ts';
import type { Exchange } from './recorder.ts';

/** Short names, for buttons and the timeline. */
export const ACTION_NAMES: Record<Action, string> = {
  flow: 'Whole flow',
  ping: 'Ping',
  submitData: 'Submit',
  checkStatus: 'Status',
  getReport: 'Report',
  getPdfReport: 'PDF',
};

export function operationName({ request }: Exchange): string {
  const ids = Object.keys(OPERATIONS) as OperationId[];
  const id = ids.find((known) => request.url.includes(OPERATIONS[known].path.replace('{data_id}', '')));
  return id ? ACTION_NAMES[id] : request.method;
}

export function formatMs(ms: number): string {
  return ms < 999.5 ? `${Math.max(1, Math.round(ms))} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function formatBytes(count: number): string {
  return `${withCommas(count)} bytes`;
}

/** An answer's body, ready to show, with its status or error code as the gist. */
export function describeBody(bytes: Uint8Array): { text: string; isJson: boolean; gist?: string } {
  const text = new TextDecoder().decode(bytes);
  if (text.startsWith('%PDF-')) return { text: `A PDF of ${formatBytes(bytes.length)}`, isJson: false };
  try {
    const value: unknown = JSON.parse(text);
    const gist = isObject(value) ? (value.error ?? value.status) : undefined;
    return { text: formatJson(value), isJson: true, gist: typeof gist === 'string' ? gist : undefined };
  } catch {
    return { text: text || '(empty)', isJson: false };
  }
}
