// Runs before the build whenever npm prepares this package, and matters only for a global install from a git URL.
// There npm passes --global on to the install that should fetch the build tools (https://github.com/npm/cli/issues/8440).
// That fetches nothing, and puts a link to the temporary clone in place of the folder that the package is bound for.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const fromGit = '_PACOTE_NO_PREPARE_' in process.env;

if (fromGit && !existsSync('node_modules')) {
  const installed = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'wyrd');
  if (existsSync(installed) && realpathSync(installed) === realpathSync('.')) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
  execSync('npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
}
