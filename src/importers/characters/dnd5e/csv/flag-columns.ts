// Reads the columns of a spreadsheet that each switch one resistance on or off, such as `immune_fire`.

import { splitCamelCase } from '../../foundry.js';
import { addDamageTypes } from '../resistances.js';
import { CONDITIONS, DND5E_DAMAGE_TYPES } from '../stats.js';
import type { TextReader } from './text-columns.js';

const STATS = { resists: /^res(?:ist\w*)?$/, immune: /^imm(?:un\w*)?$/, vulnerable: /^(?:vuln\w*|weak(?:ness)?)$/ };
const FILLER = /^(?:damage|dam|dmg|cond|condition|is|has|to)$/;
/** Matches what can be resisted, so that a trait such as Legendary Resistance is not taken for it. */
const SUBJECT = new RegExp(`^(?:${[...DND5E_DAMAGE_TYPES, ...CONDITIONS].join('|')}|non ?magical)\\b`);
const ON = /^(?:1(?:\.0)?|true|t|yes|y|x)$/i;
const OFF = /^(?:0(?:\.0)?|false|f|no|n)$/i;

/** Returns the reader for a column, if its heading names a resistance and each of its filled cells is yes or no. */
export function findFlagReader(heading: string, cells: readonly string[]): TextReader | undefined {
  const words = splitCamelCase(heading)
    .split(/[\s_.:-]+/)
    .filter((word) => !FILLER.test(word));
  const [stat, label] = Object.entries(STATS).find(([, pattern]) => words.some((word) => pattern.test(word))) ?? [];
  const subject = words.filter((word) => !label?.test(word)).join(' ');
  if (!stat || !SUBJECT.test(subject) || !cells.every((cell) => ON.test(cell) || OFF.test(cell))) return undefined;
  return (cell, sheet) => {
    if (ON.test(cell)) addDamageTypes(sheet, stat, [subject]);
  };
}
