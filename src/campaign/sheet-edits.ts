// What the GM does to a sheet directly.
import { holdTo, LIMITS } from '../engine/limits.js';
import { didYouMean, quoted, refuse, within } from '../engine/refusal.js';
import { STATS, type Stat } from '../engine/stats.js';
import { findChoice, printable, readNumber, readWhole, readYesOrNo, spelling } from '../engine/typed.js';
import { COUNTS, type Sheet, withStat } from './sheets.js';

export const STAT_NAMES = Object.keys(STATS) as Stat[];
const CURRENT = 'current-';

const OTHER_NAMES = new Map<string, Stat>([
  ['willpower', 'wp'],
  ['psyrating', 'psy'],
  ['intelligence', 'int'],
  ['perception', 'per'],
  ['hitpoints', 'hp'],
  ['charisma', 'chr'],
  ['comeliness', 'cml'],
]);

/** The stat that a word means, with `current-` in front where it names the current value alone. */
export function statFor(typed: string): string | undefined {
  const [, current, name = ''] = /^(current)?(.*)$/s.exec(spelling(typed)) ?? [];
  const stat = findChoice(name, STAT_NAMES) ?? OTHER_NAMES.get(name);
  return stat && (current ? CURRENT + stat : stat);
}

export function readName(typed: string): string {
  const name = typed.normalize('NFC').trim();
  holdTo(LIMITS.name, name.length);
  if (name === '' || printable(name) !== name)
    refuse('a name is text of at least one character, without control characters.');
  return name;
}

function readValue(stat: Stat, typed: string, current: boolean): number {
  if (stat === 'classed') return Number(readYesOrNo(typed));
  if (stat === 'hp') return readNumber(typed, -10_000, 10_000);
  return readWhole(typed, current && !COUNTS.includes(stat) ? -10_000 : 0, 10_000);
}

/** `wp=48` sets the full value and the current one; `current-wp=40` sets the current one alone. */
export function edited(sheet: Sheet, assignments: readonly (readonly [string, string])[]): Sheet {
  const read = assignments.map(([typed, value]) => {
    const name =
      statFor(typed) ??
      refuse(`${quoted(typed)} is not a stat.${didYouMean(typed, STAT_NAMES)} They are ${STAT_NAMES.join(', ')}.`);
    const stat = name.replace(CURRENT, '') as Stat;
    const current = name !== stat || COUNTS.includes(stat);
    return { stat, current, value: within(name, () => readValue(stat, value, current)) };
  });
  return read
    .toSorted((a, b) => Number(a.current) - Number(b.current))
    .reduce((before, { stat, current, value }) => {
      const full = current ? before.full[stat] : value;
      if (full === undefined && !COUNTS.includes(stat))
        refuse(`${CURRENT}${stat} needs a full value beside it. Set ${stat}=N too.`);
      return withStat(before, stat, full, value);
    }, sheet);
}

const RESTORED: readonly Stat[] = ['fatigue', 'wounds', 'hp', 'ht', 'st'];

export function rested(sheet: Sheet, restoresWillpower: boolean): Sheet {
  const stats = restoresWillpower ? [...RESTORED, 'wp' as const] : RESTORED;
  return stats.reduce((before, stat) => withStat(before, stat, before.full[stat], before.full[stat] ?? 0), sheet);
}
