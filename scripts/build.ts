// Builds the program and the libraries into dist/.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { type BuildOptions, build, type Plugin, transform } from 'esbuild';
import { stampFor } from '../src/cli/stamp.js';

/** esbuild makes a file for each set of parts that share code. If every part needs all of a plain roll, that is one file. */
function oneCore(parts: readonly string[]): Plugin {
  const core = JSON.stringify(resolve('src/cli/run.ts'));
  return {
    name: 'one-core',
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
        parts.includes(path) ? { contents: `import ${core};${readFileSync(path, 'utf8')}`, loader: 'ts' } : undefined,
      ),
  };
}

/**
 * An ES module cannot `require`, so the libraries' calls for Node's modules become imports. Two are left out: wyrd uses
 * neither Commander's subcommands in other programs, a tenth of a cold start, nor Papa Parse's streams, which no browser has.
 */
const nodeRequires: Plugin = {
  name: 'node-requires',
  setup(bundler) {
    bundler.onResolve({ filter: /^(node:.*|stream)$/ }, ({ path, kind }) =>
      kind === 'require-call' ? { path, namespace: 'required' } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: /child_process|stream/.test(path) ? '' : `import whole from '${path}'; module.exports = whole;`,
    }));
  },
};

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'error',
  // The build of yaml for Node asks for Node's modules, which the library without I/O must not.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
} satisfies BuildOptions;
const split = {
  ...common,
  format: 'esm',
  splitting: true,
  write: false,
  plugins: [nodeRequires],
} satisfies BuildOptions;

/** esbuild splits only ES modules, so CommonJS is made from those afterwards. */
async function commonJs(text: string, minify: boolean): Promise<string> {
  const located = text.replaceAll('import.meta.url', "require('node:url').pathToFileURL(__filename)");
  return (await transform(located, { format: 'cjs', minify, supported: { 'dynamic-import': false } })).code;
}

function bytecodeOf(code: string): Buffer {
  // V8 would compile each function only when it is first called. The flag must be back as it was before the bytecode is taken.
  setFlagsFromString('--no-lazy');
  const script = new Script(code);
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

/** Some libraries keep their notice at the end of a README. One with no notice at all stops the build. */
function licenceOf(folder: string): string[] {
  const read = (pattern: RegExp) =>
    readdirSync(folder)
      .filter((file) => pattern.test(file))
      .map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const [notice] = [
    ...read(/^licen[cs]e/i),
    ...read(/^readme/i).flatMap((text) => /^[#\s]*licen[cs]e\b.*copyright.*/ims.exec(text) ?? []),
  ];
  if (!notice) throw new Error(`${name} is bundled, and has no licence notice.`);
  return [`# ${name} ${version} (${license})`, notice.trim()];
}

rmSync('dist', { recursive: true, force: true });
for (const folder of ['parts', 'esm', 'cjs']) mkdirSync(`dist/${folder}`, { recursive: true });

const libraries = await build({ ...split, entryPoints: ['src/index.ts', 'src/campaign.ts'], outdir: 'dist/esm' });
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
for (const { path, text } of libraries.outputFiles) {
  writeFileSync(path, text);
  writeFileSync(`dist/cjs/${basename(path)}`, await commonJs(text, false));
}

const program = { ...split, entryPoints: ['src/cli/main.ts'], outdir: 'dist/parts' };
const { metafile } = await build({ ...program, metafile: true });
const parts = Object.values(metafile.outputs).flatMap(({ entryPoint }) => (entryPoint ? resolve(entryPoint) : []));
for (const { path, text } of (await build({ ...program, plugins: [oneCore(parts), nodeRequires] })).outputFiles) {
  const wrapped = `(function(module,require,__filename){"use strict";${await commonJs(text, true)}\n})`;
  writeFileSync(path, wrapped);
  writeFileSync(`${path}.v8`, Buffer.concat([stampFor(Buffer.from(wrapped)), bytecodeOf(wrapped)]));
}

const bundled = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
writeFileSync('dist/LICENCES.txt', `${[...new Set(bundled)].flatMap(licenceOf).join('\n\n')}\n`);

await build({
  ...common,
  entryPoints: ['src/cli/launcher.ts'],
  outfile: 'dist/wyrd.cjs',
  format: 'cjs',
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync('dist/wyrd.cjs', 0o755);
