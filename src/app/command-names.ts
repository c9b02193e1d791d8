// The names that are wyrd's own.

import { BUILT_IN } from '../systems/index.js';
import { ACTIONS } from './actions.js';

export const firstWord = (name: string): string => name.split(' ')[0] ?? '';

/** wyrd's own commands, without those of any rule set but the one that this word names. */
export const ownCommands = (word = '') => [...BUILT_IN.builtInUnder(firstWord(word).toLowerCase()), ...ACTIONS];

const GROUPS = BUILT_IN.systems.flatMap((system) => (system.ungrouped ? [] : system.name));

export const FIRST_WORDS = [...new Set([...GROUPS, ...ownCommands().map(({ name }) => firstWord(name)), 'help'])];

const releasedUnder = (word = '') => [
  ...ownCommands(word).flatMap(({ name, added }) => (added ? [] : name)),
  'help',
  'exit',
  'quit',
];

/** The words of the first release, which no alias can have. A GM's alias or procedure wins over any later command. */
export const RESERVED = [...GROUPS, ...releasedUnder().map(firstWord)];

/** A procedure may join a group, as `astropath scry` does, but not hide a command or a group. */
function clashes(name: string, taken: readonly string[]): boolean {
  return taken.some((each) => [name, firstWord(name)].includes(each) || firstWord(each) === name);
}

export const isReleased = (name: string): boolean => clashes(name, releasedUnder(name));

export const isOwnCommand = (name: string): boolean =>
  clashes(name, [...releasedUnder(), ...ownCommands(name).map((each) => each.name)]);

export const nameTaken = (name: string): string =>
  `${name} is one of wyrd's own commands. Pick another name, such as house ${name.split(' ').at(-1)}.`;
