import type { System } from '../../engine/command.js';
import { REST_WILLPOWER } from '../stats.js';
import { damage, heal } from './harm.js';
import { roll } from './roll.js';
import { tableRoll } from './table-roll.js';
import { TIME_RULING, TIME_UNITS } from './time.js';

/** What belongs to no one game. */
export const general = {
  name: 'general',
  summary: 'Any dice, any table',
  commands: [roll, tableRoll, damage, heal],
  tables: [TIME_UNITS],
  stats: {},
  rulings: [REST_WILLPOWER, TIME_RULING],
} as const satisfies System;
