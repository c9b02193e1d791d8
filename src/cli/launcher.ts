// The program's entry. It loads each built part with the bytecode that the build stored beside it, since compiling
// would otherwise be most of a roll's time.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { stampFor } from './stamp.js';

function bytecodeFor(filename: string, source: Buffer): Buffer | undefined {
  const stored = existsSync(`${filename}.v8`) ? readFileSync(`${filename}.v8`) : undefined;
  const stamp = stampFor(source);
  return stored?.subarray(0, stamp.length).equals(stamp) ? stored.subarray(stamp.length) : undefined;
}

const loaded = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let part = loaded.get(name);
  if (!part) {
    part = { exports: {} };
    loaded.set(name, part);
    const filename = join(__dirname, 'parts', name);
    const source = readFileSync(filename);
    const script = new Script(source.toString(), { filename, cachedData: bytecodeFor(filename, source) });
    script.runInThisContext()(part, load, filename);
  }
  return part.exports;
}

load('./main.js');
