// Writes the libraries' types twice, since TypeScript takes a declaration for the kind of module that its folder holds.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/esm/types'];
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });

// The package installs no dependencies, so the types of the one library that the declarations name go with them.
cpSync('node_modules/valibot/dist/index.d.mts', 'dist/esm/types/valibot.d.ts');
for (const name of readdirSync('dist/esm/types/src', { recursive: true, encoding: 'utf8' })) {
  if (!name.endsWith('.d.ts')) continue;
  const [path, up] = [join('dist/esm/types/src', name), '../'.repeat(name.split(/[\\/]/).length)];
  writeFileSync(path, readFileSync(path, 'utf8').replace("from 'valibot'", `from '${up}valibot.js'`));
}

cpSync('dist/esm/types', 'dist/cjs/types', { recursive: true });
