import { codeOf, FileError } from '../campaign/file-error.js';
import { printable } from '../engine/typed.js';
import { PLAIN, type Style } from '../render/style.js';
import { type Io, Stopped } from './io.js';

async function styleOf({ isTTY = false, columns }: NodeJS.WriteStream, env: Io['env']): Promise<Style> {
  const width = (isTTY && columns) || Number(env.COLUMNS) || (isTTY ? 80 : Infinity);
  const colour =
    env.FORCE_COLOR === undefined
      ? isTTY && !env.NO_COLOR && env.TERM !== 'dumb'
      : !['0', 'false'].includes(env.FORCE_COLOR);
  if (!colour && width === Infinity) return PLAIN;
  const { terminalStyle } = await import('./terminal-style.js');
  return terminalStyle({ columns: Math.max(20, width), colour, terminal: isTTY });
}

/** A failed write reports to its own callback, and would otherwise be thrown again as an event. */
function quiet(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listenerCount('error') > 0 ? stream : stream.on('error', () => {});
}

export function processIo(): Io {
  return {
    write: (text) =>
      new Promise((resolve, reject) => {
        quiet(process.stdout).write(text, (error) => {
          if (!error) resolve();
          else
            reject(
              ['EPIPE', 'ECONNRESET'].includes(codeOf(error))
                ? new Stopped()
                : new FileError('write', 'standard output', error),
            );
        });
      }),
    warn: (message) => quiet(process.stderr).write(`wyrd: ${message.split('\n').map(printable).join('\n')}\n`),
    progress(text) {
      if (process.stderr.isTTY) process.stderr.write(`\r${text}\x1b[K`);
    },
    style: () => styleOf(process.stdout, process.env),
    stdin: { name: 'standard input', open: () => process.stdin },
    env: process.env,
    cwd: process.cwd(),
  };
}
