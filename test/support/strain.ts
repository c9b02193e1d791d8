// What the tests of a campaign under strain share with the stress run.
import { readFileSync } from 'node:fs';

export const LOSS = 'daemon familiar-death --as mira --apply --json';

/** A kill may cut the output short, and only whole lines were shown. */
export const shownIn = (stdout) =>
  stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** What is wrong, given the rolls of `LOSS` that were shown and the sheet that began with wp=50. */
export function faultsAfter(journal, shown, sheet) {
  const entries = shownIn(readFileSync(journal, 'utf8'));
  const total = (field) => entries.reduce((sum, { record }) => sum + (record?.outcome[field] ?? 0), 0);
  const lost = shown.filter(({ seed, campaign }) => entries[campaign.entry - 1]?.record?.seed !== seed);
  const numbers = new Set(shown.map(({ campaign }) => campaign.entry));
  return [
    ...lost.map(({ campaign }) => `entry ${campaign.entry} was shown and lost`),
    ...(numbers.size < shown.length ? ['two shown rolls share a number'] : []),
    ...(sheet.current.wp !== 50 - total('wpLoss') || (sheet.current.insanity ?? 0) !== total('insanity')
      ? ['the sheet is not the sum of the journal']
      : []),
  ];
}
