// What an import used and what it left out. Readers return both, and only `reportOmissions` words the second.

import { catchRefusal, mapCollectingRefusals, Refusal } from '../engine/util/refusal.js';
import { formatList, pluralize, truncateList } from '../engine/util/text.js';

/**
 * A part of a file that an import did not use.
 * @example
 * const counted: Omission = { kind: 'talent' };
 * const named: Omission = { kind: 'table', reason: 'with no rows', name: '"Loot"' };
 */
export interface Omission {
  /** What it is, as a singular noun. Omissions are counted by kind and reason. */
  readonly kind: string;
  /** The plural of `kind`, if it does not just add an s. */
  readonly plural?: string;
  /** Why it was left out, as words that follow the noun. */
  readonly reason?: string;
  /** Tells the user which part it is. The first few of each kind are shown. */
  readonly name?: string;
  /** The character that it belongs to, in a file of several. */
  readonly owner?: string;
  /** True if it can change a result. Such parts are reported first, and many more of them are named. */
  readonly isMajor?: boolean;
  /** True if it is named only when it has no `owner`. For several characters, such parts are too many to name. */
  readonly isNamedAlone?: boolean;
  /** The error that kept it from being read. Its message says which part it is. */
  readonly refusal?: Refusal;
}

/** The result of reading a file: the tables or characters in it, and everything else. */
export interface Reading<T> {
  readonly used: readonly T[];
  readonly leftOut: readonly Omission[];
}

/** Reads one part of a file, and leaves it out if it is faulty. A limit that is exceeded still refuses the file. */
export function readOrLeaveOut<T>(kind: string, read: () => Reading<T>): Reading<T> {
  const result = catchRefusal(read);
  if (!(result instanceof Refusal)) return result;
  if (result.code === 'over-limit') throw result;
  return { used: [], leftOut: [{ kind, refusal: result }] };
}

/** Joins the readings of a file's parts. */
export const mergeReadings = <T>(readings: readonly Reading<T>[]): Reading<T> => ({
  used: readings.flatMap(({ used }) => used),
  leftOut: readings.flatMap(({ leftOut }) => leftOut),
});

/** Reads each item, and leaves out those that are faulty. */
export const readEach = <Item, T>(kind: string, items: readonly Item[], read: (item: Item) => T): Reading<T> =>
  mergeReadings(items.map((item) => readOrLeaveOut(kind, () => ({ used: [read(item)], leftOut: [] }))));

/** Throws the errors of the parts that were left out as faulty, if there are any, as one `Refusal`. */
export function rejectFaults(leftOut: readonly Omission[]): void {
  mapCollectingRefusals(leftOut, ({ refusal }) => {
    if (refusal) throw refusal;
  });
}

const MAX_NAMES = 5;
const MAX_MAJOR_NAMES = 50;

/** Groups omissions that have the same key, in order of first appearance. */
function groupOmissions(omissions: readonly Omission[], getKey: (omission: Omission) => string): Omission[][] {
  const groups = new Map<string, Omission[]>();
  for (const omission of omissions) {
    const group = groups.get(getKey(omission)) ?? [];
    group.push(omission);
    groups.set(getKey(omission), group);
  }
  return [...groups.values()];
}

/** Names a group's omissions. One that several characters have is named once, as in `"fire" of Imp and Ogre`. */
function listNames(group: readonly Omission[]): readonly string[] {
  const named = group.filter(({ name }) => name);
  return truncateList(
    groupOmissions(named, ({ name = '' }) => name).map((same) => {
      const owners = truncateList([...new Set(same.flatMap(({ owner }) => owner ?? []))], MAX_NAMES);
      return `${same[0]?.name}${owners.length > 0 ? ` of ${formatList(owners)}` : ''}`;
    }),
    group[0]?.isMajor || group[0]?.isNamedAlone ? MAX_MAJOR_NAMES : MAX_NAMES,
  );
}

/** Describes omissions of one kind and reason, as in `2 tables with no rows ("Loot" and "Traps")`. */
function describeGroup(group: readonly Omission[]): string {
  const { kind = '', plural, reason } = group[0] ?? {};
  const names = listNames(group);
  const count = `${pluralize(group.length, kind, plural)}${reason ? ` ${reason}` : ''}`;
  if (names.length === 0) return count;
  return `${count} (${group[0]?.owner ? names.join('; ') : formatList(names)})`;
}

/**
 * Returns the messages for what was left out: one for each fault, one for each kind that has names with the major kinds
 * first, one for the kinds that only `--pick` names, and one that counts the rest, such as "left out: 3 powers."
 */
export function reportOmissions(leftOut: readonly Omission[]): string[] {
  const faults = leftOut.flatMap(({ kind, refusal }) => (refusal ? `left out 1 ${kind}: ${refusal.message}` : []));
  const isUnnamed = ({ isNamedAlone, owner }: Omission) => isNamedAlone && owner;
  const groups = groupOmissions(
    leftOut
      .filter((each) => !each.refusal && !isUnnamed(each))
      .sort((a, b) => Number(b.isMajor ?? 0) - Number(a.isMajor ?? 0)),
    ({ kind, reason, isMajor = false }) => `${kind} ${reason} ${isMajor}`,
  );
  const hasNames = (group: readonly Omission[]) => group.some(({ name }) => name);
  const named = groups.filter(hasNames).map(describeGroup);
  const counted = groups.filter((group) => !hasNames(group)).map(describeGroup);
  const unnamed = groupOmissions(leftOut.filter(isUnnamed), ({ kind, reason }) => `${kind} ${reason}`).map((group) =>
    describeGroup(group.map((each) => ({ ...each, name: undefined }))),
  );
  const hint =
    unnamed.length > 0 && `${unnamed.join(', ')}. These can change a fight: --pick one character to see their names`;
  const others = [...named, hint, counted.join(', ')].filter(Boolean).map((text) => `left out: ${text}.`);
  const more = faults.length - MAX_MAJOR_NAMES;
  const rest = more > 0 ? [`left out ${more} more with faults.`] : [];
  return [...faults.slice(0, MAX_MAJOR_NAMES), ...rest, ...others];
}
