import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { split } from 'shlex';

// Extra certificates add a constant to every start of Node, which would flatter the ratios.
const { NODE_EXTRA_CA_CERTS: _, WYRD_CAMPAIGN: __, COLUMNS: ___, ...env } = process.env;

export const wyrd = (line) => [resolve('dist/wyrd.cjs'), ...split(line)];
export const BARE_NODE = ['-e', '0'];

export function timed(args, output = 'pipe', { cwd = '.', exits = 0 } = {}) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env,
    stdio: ['ignore', output, 'pipe'],
    maxBuffer: 1e9,
  });
  if (status !== exits) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  return performance.now() - start;
}

/** The median time of each of some processes, which take turns so that they meet the same conditions. */
export function sideBySide(rounds, processes, output = 'pipe') {
  const times = processes.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, args] of processes.entries()) times[index].push(timed(args, output));
  return times.map((each) => each.sort((a, b) => a - b)[rounds >> 1]);
}

/** In megabytes. A slow reader lets the output wait for `stall` milliseconds before it takes any. */
export async function peakMemory(args, stall = 0, pipedFile = '') {
  const child = spawn(process.execPath, ['--require', resolve('test/bench/peak.cjs'), ...args], {
    env,
    stdio: [pipedFile ? 'pipe' : 'ignore', 'pipe', 'inherit', 'pipe'],
  });
  if (pipedFile) createReadStream(pipedFile).pipe(child.stdin);
  const [peak, closed] = [once(child.stdio[3], 'data'), once(child, 'close')];
  await sleep(stall);
  child.stdout.resume();
  const [status] = await closed;
  if (status !== 0) throw new Error(`${args.join(' ')} failed`);
  return Number(await peak) / 1024;
}
