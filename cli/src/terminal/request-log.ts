import type { RequestLogEntry, Sandbox } from '@inocula/sandbox';
import type { Context } from '../execute.ts';
import { asciiJson, type Style } from './text.ts';

// Too short to see. A write for each call costs a busy sandbox a tenth of its speed.
const GATHER_MS = 20;

function lineOf({ time, method, path, status, error, fault }: RequestLogEntry, style: Style): string {
  const paint = status < 400 ? style.green : status < 500 ? style.yellow : style.red;
  const notes = (error ? ` ${error}` : '') + (fault ? ` (staged ${fault})` : '');
  return `${style.dim(time.slice(11, 19))} ${paint(String(status))} ${method.padEnd(4)} ${path}${notes}`;
}

/** Prints a line for each call that the sandbox answers. The result prints those that still wait. */
export function printRequests(sandbox: Sandbox, { flags, io, terminal }: Context): () => void {
  const waiting: RequestLogEntry[] = [];

  function print(): void {
    const entries = waiting.splice(0);
    // A log that nobody reads is dropped, rather than left to fill the memory.
    if (entries.length === 0 || io.stderr.writableNeedDrain || io.stdout.writableNeedDrain) return;
    const notes: string[] = [];
    for (const entry of entries) {
      if (!flags.json) notes.push(lineOf(entry, terminal.noteStyle));
      if (entry.remark) notes.push(terminal.noteStyle.yellow(`${' '.repeat(13)}${entry.remark}`));
    }
    if (flags.json) void terminal.print(entries.map((entry) => asciiJson(entry)).join('\n'));
    if (notes.length > 0) terminal.note(notes.join('\n'));
  }

  sandbox.onRequest((entry) => {
    if (waiting.push(entry) === 1) setTimeout(print, GATHER_MS);
  });
  return print;
}
