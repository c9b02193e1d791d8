import type { Command, System } from '../engine/command.js';
import { type OwnTable, Tables } from '../engine/tables.js';
import { antirad } from './antirad/index.js';
import { astral } from './astral/index.js';
import { astropath } from './astropath/index.js';
import { daemon } from './daemon/index.js';
import { general } from './general/index.js';

const ALL = [astropath, daemon, astral, antirad, general] as const;

export type AnyDeclared = (typeof ALL)[number]['commands'][number];

export const SYSTEMS: readonly System[] = ALL;
export const COMMANDS: readonly Command[] = SYSTEMS.flatMap((system) => system.commands);
export const SLOTS = SYSTEMS.flatMap((system) => system.tables);
export const RULINGS = SYSTEMS.flatMap((system) => system.rulings);

export function commandNamed(name: string): Command | undefined {
  return COMMANDS.find((command) => command.name === name);
}

export function tablesWith(own: readonly OwnTable[] = []): Tables {
  return new Tables(SLOTS, new Map(own.map((each) => [each.table.id, each])));
}
