// The faults that a table can have and still load.
import { plainDice } from '../engine/plain-dice.js';
import { findChoice } from '../engine/read.js';
import { orRefusal, quoted, Refusal } from '../engine/refusal.js';
import type { Row } from '../engine/tables.js';
import { highOf, lowOf, type Table, type Tables, wordsOf } from '../engine/tables.js';
import { present } from '../engine/words.js';
import { Expression } from '../notation/expression.js';
import { Budget, OverBudget } from '../odds/budget.js';
import { termOdds } from '../odds/expression-odds.js';
import { replaceDice } from '../systems/general/row-dice.js';
import { rangeFaults, rangeText } from './ranges.js';

type Reach = (low: number, high: number) => boolean;

/** Tells whether the table's dice can total anything from `low` to `high`. */
function reachOf({ dice, pool }: Table): Reach | undefined {
  if (!dice) return undefined;
  if (!pool) {
    const { count, sides, bonus } = plainDice(dice);
    return (low, high) => low <= count * sides + bonus && high >= count + bonus;
  }
  try {
    const totals = [...termOdds(new Expression(dice, true).term, new Budget()).weights.keys()];
    return (low, high) => totals.some((total) => total >= low && total <= high);
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}

function reachFaults({ rows, dice, modified }: Table, reach: Reach): string[] {
  const lowest = Math.min(...rows.map(lowOf));
  const highest = Math.max(...rows.map(highOf));
  return present([
    reach(-Infinity, lowest - 1) && `there is a gap below ${lowest}, where ${dice} can fall.`,
    reach(highest + 1, Infinity) && `there is a gap above ${highest}, where ${dice} can fall.`,
    ...rows.map(
      (row, index) =>
        !modified &&
        !reach(lowOf(row), highOf(row)) &&
        `row ${index + 1} (${rangeText(lowOf(row), highOf(row))}) is out of the reach of ${dice}. If it is there for modifiers, give the table "modified": true.`,
    ),
  ]);
}

/** The tables from which some run of rolls comes to an end. */
function tablesThatEnd(tables: Tables, idFor: (raw: string) => string | undefined): Set<string> {
  // A table that did not load is reported by itself, and not again for each that leads to it.
  const ending = new Set([...tables.own].flatMap(([id, own]) => (own instanceof Refusal ? id : [])));
  const ends = (raw: string) => ending.has(idFor(raw) ?? '') || !idFor(raw);
  for (let before = -1; ending.size > before; ) {
    before = ending.size;
    for (const id of tables.ids()) {
      if (!ending.has(id) && tables.find(id)?.rows.some(({ next = [] }) => next.every(ends))) ending.add(id);
    }
  }
  return ending;
}

function diceFaults(row: Row, table: Table): string[] {
  const read = orRefusal(() => replaceDice(wordsOf(row, table), table, (dice) => new Expression(dice).text));
  return read instanceof Refusal ? [`has dice in its text that cannot be rolled: ${read.message.split('\n')[0]}`] : [];
}

export function tableChecker(tables: Tables): (table: Table) => string[] {
  const ids = tables.ids();
  const idFor = (raw: string) => findChoice(raw, ids);
  const ending = tablesThatEnd(tables, idFor);
  return (table) => {
    const reach = reachOf(table);
    const rowFaults = table.rows.flatMap((row, index) => {
      const lost = (row.next ?? [])
        .filter((id) => !idFor(id))
        .map((id) => `sends on to ${quoted(id)}, and there is no such table.`);
      return [...lost, ...diceFaults(row, table)].map((fault) => `row ${index + 1} ${fault}`);
    });
    const onward = new Set(table.rows.flatMap((row) => row.next ?? []));
    return present([
      ...rangeFaults(table, table.pool && reach),
      ...(reach ? reachFaults(table, reach) : []),
      ...rowFaults,
      !ending.has(table.id) && `the chain never ends: every row sends on, through ${[...onward].join(', ')}.`,
    ]);
  };
}
