import type { IncomingMessage, ServerResponse } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { ConfigurationError } from '@inocula/sdk';
import { internalsOf } from '../internals.ts';
import type { Sandbox } from '../sandbox.ts';
import { CONTROL_PATH, createControlApi } from './control-api.ts';
import { drawPdfsInThreads } from './pdf-lanes.ts';
import { SocketTransport } from './socket-transport.ts';

/** Who may use the control API under `/sandbox`. */
export interface ControlOptions {
  /**
   * A bearer token that every control call must carry, from wherever it comes.
   * `false` turns the control API off, and with it the capture of calls.
   * Default: no token, and only direct calls from this computer are answered.
   */
  controlToken?: string | false;
}

const CONTROL_URL = new RegExp(`^${CONTROL_PATH}(?:[/?]|$)`);

let turn: Promise<void> | undefined;

/**
 * Resolves once Node has read every socket that is ready. Calls that arrived together then take each step together,
 * and a busy sandbox answers half as many again as it does when it reads, handles and writes each in turn.
 */
function endOfTurn(): Promise<void> {
  turn ??= setImmediate().then(() => {
    turn = undefined;
  });
  return turn;
}

/** A `node:http` request listener for the vendor API, the control API and the console, for a server of your own. */
export function sandboxListener(
  sandbox: Sandbox,
  { controlToken }: ControlOptions = {},
): (request: IncomingMessage, response: ServerResponse) => void {
  const { api } = internalsOf(sandbox);
  if (controlToken && !/^[!-~]+$/.test(controlToken)) {
    throw new ConfigurationError('The control token must be printable ASCII, with no space.');
  }
  const control = createControlApi(sandbox, controlToken);
  drawPdfsInThreads(sandbox);
  return getRequestListener(
    async (request, bindings) => {
      if (CONTROL_URL.test(bindings.incoming.url ?? '')) return control.fetch(request, bindings);
      await endOfTurn();
      return api(request, new SocketTransport(bindings as HttpBindings, controlToken !== false));
    },
    // The process may be a vendor's test run, whose Request and Response are not ours to replace.
    { overrideGlobalObjects: false, hostname: 'localhost' },
  );
}
