import { command } from '../../engine/command.js';
import type { Game } from '../../engine/dice.js';
import { drawWithoutRepeats } from '../../engine/draw.js';
import { amount, choice, flag, list, text } from '../../engine/fields.js';
import { Input, whole } from '../../engine/inputs.js';
import { holdTo, LIMITS } from '../../engine/limits.js';
import type { Modifier } from '../../engine/modifiers.js';
import { isPlainDice } from '../../engine/plain-dice.js';
import { refuse, within } from '../../engine/refusal.js';
import { diceOf, placeOf, type Row, type Table, tableNamed, titleOf, wordsOf } from '../../engine/tables.js';
import { counted } from '../../engine/words.js';
import { Expression } from '../../notation/expression.js';
import { replaceDice } from './row-dice.js';

export interface RowRead {
  readonly table: string;
  readonly roll: string;
  readonly text: string;
}

interface Drawing {
  readonly id: string;
  readonly draw: number;
  readonly mods: readonly Modifier[];
  /** The place in its table of the row that `roll.1` gave. */
  readonly first: number;
}

function endless(chain: readonly string[]): never {
  const start = chain.findIndex((id, place) => chain.includes(id, place + 1));
  const loop =
    start < 0 ? [...chain.slice(0, 3), '...'] : chain.slice(0, chain.indexOf(chain[start] ?? '', start + 1) + 1);
  return refuse(
    `the chain of tables does not end: ${loop.join(' -> ')}. The limit is ${LIMITS.chain.most} ${LIMITS.chain.what}.`,
  );
}

/** All that follows from the first roll: the dice in its text, the tables that it leads to, and further draws. */
function readOn({ id, draw, mods, first }: Drawing, { dice, tables }: Game): { results: RowRead[] } {
  const asked = tableNamed(tables, id);
  const results: RowRead[] = [];
  const visits = new Map([['roll', 1]]);
  let rolls = 1;
  let name = 'roll.1';

  function rollOn(table: Table): Row {
    holdTo(LIMITS.tableRolls, ++rolls);
    const stem = table === asked ? 'roll' : table.id;
    visits.set(stem, (visits.get(stem) ?? 0) + 1);
    name = `${stem}.${visits.get(stem)}`;
    return dice.row(name, table, table === asked ? mods : []).row;
  }

  function read(table: Table, row: Row, chain: readonly string[]): void {
    if (chain.length > LIMITS.chain.most) endless(chain);
    let nth = 0;
    const words = replaceDice(wordsOf(row), (written) => {
      holdTo(LIMITS.tableRolls, ++rolls);
      const diceName = `${name}.dice.${++nth}`;
      return String(
        (isPlainDice(written) ? dice.roll(diceName, written) : dice.pool(diceName, new Expression(written))).total,
      );
    });
    results.push({ table: table.id, roll: name, text: words });
    for (const nextId of row.next ?? []) {
      const next = within(`${table.id}, row ${table.rows.indexOf(row) + 1}`, () => tableNamed(tables, nextId));
      read(next, rollOn(next), [...chain, next.id]);
    }
  }

  const rolledAlready = asked.rows.slice(first, first + 1);
  for (const row of drawWithoutRepeats(asked, draw, () => rolledAlready.pop() ?? rollOn(asked)))
    read(asked, row, [asked.id]);
  return { results };
}

export const tableRoll = command({
  name: 'table roll',
  title: 'Table',
  summary: 'Roll on a table, built-in or your own',
  notes:
    'Dice in the text of a row are rolled, and a row may send on to other tables. A total past either end takes the end row.',
  example: 'astropath/phenomena --mod +10 --draw 2',
  inputs: {
    table: new Input<string, true>({
      about: "a table's id, or its file",
      placeholder: 'ID|FILE',
      operand: true,
      choices: (tables) => tables.ids(),
      read: (raw, tables) => tableNamed(tables, String(raw)).id,
    }),
    draw: whole('rows to draw, without repeats', 1, LIMITS.draw.most).or(1),
  },
  rolls: { 'roll.N': () => [], 'roll.N.dice.N': () => [], 'ID.N': () => [], 'ID.N.dice.N': () => [] },
  mainTest: 'roll.N',
  plain: true,
  charted: 'row',
  outcome: {
    success: flag('always true'),
    row: choice('the first row that came up, as it is written', (tables, { table }) =>
      tables.find(String(table))?.rows.map(titleOf),
    ),
    total: amount('the total that picked it'),
    text: text('the words of every row, with their dice rolled'),
    results: list<RowRead>('table, roll and text for each row'),
  },

  check({ table: id, draw }, tables) {
    const table = tableNamed(tables, id);
    diceOf(table);
    if (draw > table.rows.length)
      refuse(`--draw ${draw} is more than the ${counted(table.rows.length, 'row')} of ${id}. Draw fewer.`);
  },

  resolve({ table: id, draw, mods }, { dice, tables }) {
    const table = tableNamed(tables, id);
    const drawn = dice.row('roll.1', table, mods);
    const reading = dice.step(readOn, { id, draw, mods, first: placeOf(table, drawn.row) });
    return {
      success: true,
      row: titleOf(drawn.row),
      total: () => drawn.total,
      text: () => reading.results.map((result) => result.text).join('; '),
      results: () => reading.results,
    };
  },

  narrate: ({ input, outcome, tables }) => ({
    verdict: tableNamed(tables, input.table).title,
    gist: outcome.text,
    prose: outcome.results.map(({ table, text }) =>
      table === input.table ? text : `${tableNamed(tables, table).title}: ${text}`,
    ),
  }),
});
