import { BUILT_IN } from '../systems/index.js';
import { ACTIONS } from './actions.js';
// The names that are wyrd's own.

export const OWN_COMMANDS = [...BUILT_IN.builtIn, ...ACTIONS];

export const firstWord = (name: string): string => name.split(' ')[0] ?? '';

export const FIRST_WORDS = [...new Set([...OWN_COMMANDS.map(({ name }) => firstWord(name)), 'help'])];

const RELEASED = [...OWN_COMMANDS.flatMap(({ name, added }) => (added ? [] : name)), 'help', 'exit', 'quit'];

/** The words of the first release, which no alias can have. A GM's alias or procedure wins over any later command. */
export const RESERVED = RELEASED.map(firstWord);

/** A procedure may join a group, as `astropath scry` does, but not hide a command or a group. */
function clashes(name: string, taken: readonly string[]): boolean {
  return taken.some((each) => [name, firstWord(name)].includes(each) || firstWord(each) === name);
}

export const isReleased = (name: string): boolean => clashes(name, RELEASED);

export const isOwnCommand = (name: string): boolean =>
  clashes(name, [...RELEASED, ...OWN_COMMANDS.map((each) => each.name)]);

export const nameTaken = (name: string): string =>
  `${name} is one of wyrd's own commands. Pick another name, such as house ${name.split(' ').at(-1)}.`;
