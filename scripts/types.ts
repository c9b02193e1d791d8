// Writes the libraries' types twice, since TypeScript takes a declaration for the kind of module that its folder holds.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';

const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/esm/types'];
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
cpSync('dist/esm/types', 'dist/cjs/types', { recursive: true });
