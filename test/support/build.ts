import { execFileSync } from 'node:child_process';

/** The tests that run the built program must never meet a stale one. */
export default function build() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts']);
}
