// The program's entry. It loads each built part with the bytecode that the build stored beside it, since compiling
// would otherwise be most of a roll's time. Any other release of V8 sets that bytecode aside, and compiles as usual.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const loaded = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let part = loaded.get(name);
  if (!part) {
    part = { exports: {} };
    loaded.set(name, part);
    const filename = join(__dirname, 'parts', name);
    const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData: readFileSync(`${filename}.v8`) });
    script.runInThisContext()(part, load, filename);
  }
  return part.exports;
}

load('./main.js');
