import type { System } from '../../engine/command.js';
import { ruling } from '../../engine/rulings.js';
import { roll } from './roll.js';
import { tableRoll } from './table-roll.js';

export const REST_WILLPOWER = ruling(
  'rest-willpower',
  'Several powers cost Willpower, and the sources do not say whether it comes back.',
  'Rest restores it, along with fatigue, wounds, hit points, HT and ST. Insanity stays, and so does whatever was lost for good.',
  ['restored', 'wyrd character rest restores lost Willpower'],
  ['lost', 'it stays lost until the GM sets it'],
);

/** What belongs to no one game. */
export const general = {
  name: 'general',
  summary: 'Any dice, any table',
  commands: [roll, tableRoll],
  tables: [],
  rulings: [REST_WILLPOWER],
} as const satisfies System;
