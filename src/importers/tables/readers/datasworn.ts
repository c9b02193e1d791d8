// Imports Datasworn oracles, on their own or nested anywhere in a Datasworn ruleset.

import * as v from 'valibot';
import type { JsonObject } from '../../../engine/parsing/json.js';
import { parseWithSchema } from '../../../engine/parsing/json.js';
import { LIMITS } from '../../../engine/util/limits.js';
import { quoteValue } from '../../../engine/util/refusal.js';
import { compact, joinSentences } from '../../../engine/util/text.js';
import type { NestedObject } from '../../json.js';
import type { Omission } from '../../report.js';
import type { TableDraft } from '../draft.js';
import { stripMarkdown } from '../markup/inline-markdown.js';

const optionalString = v.nullish(v.string(), '');
const rangeBound = v.nullish(v.number(), null);

const ORACLE = v.object({
  _id: optionalString,
  name: optionalString,
  dice: v.optional(v.string(), '1d100'),
  summary: optionalString,
  match: v.nullish(v.object({ text: optionalString })),
  recommended_rolls: v.nullish(v.object({ min: rangeBound, max: rangeBound })),
  column_labels: v.nullish(v.record(v.string(), v.string()), {}),
  rows: v.array(
    v.object({
      // The range is in `min` and `max` up to 0.0.10, and in `roll` after it.
      min: rangeBound,
      max: rangeBound,
      roll: v.nullish(v.object({ min: rangeBound, max: rangeBound })),
      text: optionalString,
      text2: optionalString,
      text3: optionalString,
      template: v.nullish(v.object({ text: optionalString })),
      oracle_rolls: v.nullish(
        v.array(
          v.object({
            oracle: optionalString,
            auto: v.optional(v.boolean()),
            duplicates: optionalString,
            number_of_rolls: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 1),
          }),
        ),
        [],
      ),
    }),
  ),
});

const COLUMNS = ['text', 'text2', 'text3'] as const;
const COLUMN_NAMES = { text: 'text', text2: 'Detail', text3: 'More' };

/** Whether an object is a Datasworn setting truth, which is rolled like an oracle but has its rows under `options`. */
const isSettingTruth = ({ dice, options }: JsonObject) => typeof dice === 'string' && Array.isArray(options);

/** Converts a setting truth to the shape of an oracle, with its options as rows. */
const truthToOracle = (truth: JsonObject) => ({
  ...truth,
  column_labels: { text2: 'Description', text3: 'Quest starter' },
  rows: [truth.options].flat().map((option) => {
    const { summary, description, quest_starter: quest } = Object(option);
    return { ...Object(option), text: summary ?? description, text2: summary && description, text3: quest };
  }),
});

/** Matches the id in a row's template or text of an oracle whose result is part of the row's. */
const TEMPLATE_ORACLE = /\{\{\w+[>:]([^{}]+)\}\}/g;

/** Returns what an oracle says about how to roll it. */
function readInstructions({
  summary,
  match,
  recommended_rolls: rolls,
}: v.InferOutput<typeof ORACLE>): string | undefined {
  const times = (rolls?.max ?? 1) > 1 && `Roll ${[...new Set([rolls?.min, rolls?.max])].join(' to ')} times.`;
  return joinSentences(stripMarkdown(summary), times, stripMarkdown(match?.text ?? '')) || undefined;
}

/** Whether an object is a rollable Datasworn table: an oracle or a setting truth. */
export const isDataswornOracle = (json: JsonObject): boolean =>
  isSettingTruth(json) ||
  (Array.isArray(json.rows) && (json.oracle_type !== undefined || json.type === 'oracle_rollable'));

/**
 * Converts a Datasworn oracle or setting truth into a table draft, titled with its parent's name and its own. Automatic
 * further rolls become links, and rows with no range are left out.
 */
export function parseDataswornOracle({ object, parentNames, path }: NestedObject): TableDraft {
  const oracle = parseWithSchema(ORACLE, isSettingTruth(object) ? truthToOracle(object) : object);
  const { _id, name, dice, column_labels: labels, rows: sourceRows } = oracle;
  const keys = path.filter((key) => !/^(?:\d+|oracles|collections|contents)$/.test(key));
  const columns = COLUMNS.filter((column) => sourceRows.some((row) => row[column]));
  const warnings: string[] = [];
  const leftOut: Omission[] = [];
  const rows = sourceRows.flatMap((row) => {
    const { min, max } = row.roll ?? row;
    const read = (column: (typeof COLUMNS)[number]) => stripMarkdown(row[column].replace(TEMPLATE_ORACLE, ''));
    const text = read('text');
    if (min === null || max === null) {
      leftOut.push({ kind: 'row', reason: 'with no range', name: quoteValue(text) });
      return [];
    }
    // Only automatic rolls become links. The others are the player's choice.
    const automatic = row.oracle_rolls.filter(({ auto }) => auto);
    if (automatic.some((roll) => roll.duplicates === 'reroll' && (roll.number_of_rolls > 1 || !roll.oracle)))
      warnings.push('where a row rolls again, Datasworn would reroll a result that comes up twice, but wyrd keeps it.');
    const targets =
      automatic.length > 0
        ? automatic.flatMap((roll) =>
            Array<string>(Math.min(roll.number_of_rolls, LIMITS.chain.most)).fill(roll.oracle),
          )
        : Array.from(
            joinSentences(row.template?.text, ...COLUMNS.map((column) => row[column])).matchAll(TEMPLATE_ORACLE),
            ([, id = '']) => id,
          );
    const links = targets.map((id) => ({ ref: (_id ? id : id.replace(/^[^/]*\/(?:oracles\/)?/, '')) || null }));
    const cells = new Map(columns.map((column) => [labels[column] ?? COLUMN_NAMES[column], read(column)]));
    return { low: min, high: max, links, ...(columns.length > 1 ? { cells } : { text }) };
  });
  // Names such as Feature repeat throughout a ruleset, so the title includes the parent's name.
  return {
    title: [...new Set(compact([parentNames.at(-1), name]))].join(': ') || undefined,
    note: readInstructions(oracle),
    sections: [...keys, ...parentNames.slice(0, -1)],
    dice,
    // A source file has no ids. There a link names the ruleset, and then the keys that lead to its target.
    ref: _id || keys.join('/'),
    rows,
    leftOut,
    warnings,
  };
}
