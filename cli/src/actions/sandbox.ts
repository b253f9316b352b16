import { once } from 'node:events';
import {
  createSandbox,
  type FaultKind,
  type Faults,
  REALISTIC_PROCESSING_MS,
  SANDBOX_PORT,
  type Sandbox,
} from '@inocula/sandbox';
import { type RunningSandbox, serveSandbox } from '@inocula/sandbox/node';
import { SETTING_VARIABLES } from '@inocula/sdk/internal';
import type { sandbox as command } from '../commands/sandbox.ts';
import type { FlagsOf } from '../commands/spec.ts';
import type { Context } from '../execute.ts';
import type { Ending } from '../exit-codes.ts';
import { printRequests } from '../terminal/request-log.ts';
import { plain } from '../terminal/text.ts';

type SandboxFlags = FlagsOf<typeof command>;

function faultsOf({ latencyMs, faultRate, faults, seed, failNext }: SandboxFlags): Faults {
  // The sandbox checks the names, and lists the known ones.
  const [kinds, firstKinds] = [faults, failNext] as (FaultKind[] | undefined)[];
  return {
    latencyMs,
    next: firstKinds?.map((kind) => ({ kind })),
    random: faultRate !== undefined || kinds ? { rate: faultRate ?? 1, kinds, seed } : undefined,
  };
}

function announce({ flags, terminal }: Context, sandbox: Sandbox, { url, baseUrl }: RunningSandbox): Promise<void> {
  const vendors = sandbox.vendors();
  const consoleUrl = `${url}/sandbox/console`;
  if (flags.json) return terminal.json({ url, baseUrl, consoleUrl, vendors });
  const address = url === `http://localhost:${SANDBOX_PORT}` ? '' : ` --base-url ${baseUrl}`;
  const settings = vendors.flatMap((vendor) => [
    '',
    ...(['baseUrl', 'vendorId', 'apiKey', 'webhookSecret'] as const).map(
      (name) => `  ${SETTING_VARIABLES[name]}=${plain({ ...vendor, baseUrl }[name])}`,
    ),
  ]);
  return terminal.print(
    [
      `${terminal.style.bold(`The sandbox is listening on ${url}`)} (fictional data only; Ctrl+C stops it)`,
      ...settings,
      '',
      `See each call in full at ${consoleUrl}`,
      `Try: inocula sample uti_ud_112 | inocula run - --sandbox${address}`,
      '',
    ].join('\n'),
  );
}

export default async function serve(context: Context<SandboxFlags>): Promise<Ending> {
  const { flags, io, signal } = context;
  const sandbox = createSandbox({
    processingMs: flags.realistic ? REALISTIC_PROCESSING_MS : flags.processingMs,
    rateLimit: flags.rateLimit,
    specOnly: flags.specOnly,
    vendors: flags.vendor?.map((vendorId) => ({ vendorId })),
    retention: { submissions: flags.retain },
    faults: faultsOf(flags),
    productName: io.env.INOCULA_PRODUCT_NAME?.trim() || undefined,
  });
  const { port, host } = flags;
  const running = await serveSandbox(sandbox, {
    port,
    host,
    controlToken: io.env.INOCULA_SANDBOX_TOKEN || undefined,
  });
  const printRest = flags.quiet ? undefined : printRequests(sandbox, context);
  try {
    await announce(context, sandbox, running);
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await running.close();
    printRest?.();
  }
  return 'interrupted';
}
