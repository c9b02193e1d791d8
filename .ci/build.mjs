// Builds the program and the library into dist/.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, transform } from 'esbuild';

const common = { bundle: true, platform: 'node', target: 'node20', format: 'esm', logLevel: 'warning' };
const program = {
  ...common,
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist/parts',
  splitting: true,
  write: false,
};

/** esbuild makes a file for each set of parts that share code. If every part needs all of a plain roll, that is one file. */
function oneCore(parts) {
  const core = JSON.stringify(resolve('src/cli/run.ts'));
  const load = ({ path }) =>
    parts.includes(path) ? { contents: `import ${core};${readFileSync(path, 'utf8')}`, loader: 'ts' } : undefined;
  return { name: 'one-core', setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, load) };
}

/** Commander loads child_process, a tenth of a cold start, for subcommands in other programs. wyrd has none. */
const noChildProcess = {
  name: 'no-child-process',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path }) => ({ path, namespace: 'unused' }));
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/parts', { recursive: true });
await build({ ...common, entryPoints: ['src/index.ts'], outfile: 'dist/index.js' });

const { metafile } = await build({ ...program, metafile: true });
const parts = Object.values(metafile.outputs).flatMap(({ entryPoint }) => (entryPoint ? resolve(entryPoint) : []));
const { outputFiles } = await build({ ...program, plugins: [oneCore(parts), noChildProcess] });

/** The libraries are bundled, so their licences go with them. */
function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`# ${name} ${version} (${license})`, ...texts.map((file) => readFileSync(`${folder}/${file}`, 'utf8'))];
}

const libraries = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
writeFileSync('dist/LICENCES.txt', [...new Set(libraries)].flatMap(licenceOf).join('\n\n'));

function bytecodeOf(code) {
  // V8 would compile each function only when it is first called. The flag must be back as it was before the bytecode is taken.
  setFlagsFromString('--no-lazy');
  const script = new Script(code);
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

// CommonJS starts sooner than ES modules, but esbuild splits only the latter, so each part is converted afterwards.
for (const { path, text } of outputFiles) {
  const { code } = await transform(text, { format: 'cjs', minify: true, supported: { 'dynamic-import': false } });
  const wrapped = `(function(module,require,__filename){"use strict";${code}\n})`;
  writeFileSync(path, wrapped);
  writeFileSync(`${path}.v8`, bytecodeOf(wrapped));
}

await build({
  ...common,
  entryPoints: ['src/cli/launcher.ts'],
  outfile: 'dist/wyrd.cjs',
  format: 'cjs',
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync('dist/wyrd.cjs', 0o755);
