// Builds the program and the library into dist/.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, transform } from 'esbuild';

const common = { bundle: true, platform: 'node', target: 'node20', format: 'esm', logLevel: 'warning' };

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
await build({ ...common, entryPoints: ['src/index.ts'], outfile: 'dist/index.js' });

// CommonJS starts sooner than ES modules, but esbuild splits only the latter into parts that load on demand.
// So the program is split first, and each part is converted afterwards.
const { outputFiles } = await build({
  ...common,
  entryPoints: { wyrd: 'src/cli/main.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  splitting: true,
  write: false,
});
for (const { path, text } of outputFiles) {
  const { code } = await transform(text, { format: 'cjs', minify: true, supported: { 'dynamic-import': false } });
  writeFileSync(path, basename(path) === 'wyrd.cjs' ? `#!/usr/bin/env node\n${code}` : code);
}
chmodSync('dist/wyrd.cjs', 0o755);
