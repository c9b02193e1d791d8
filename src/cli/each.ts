import { textOf } from '../campaign/files.js';
import type { Command } from '../engine/command.js';
import { flagOf } from '../engine/inputs.js';
import { within } from '../engine/refusal.js';
import { findChoice } from '../engine/typed.js';
import { parseHeadedCsv } from '../reading/csv.js';
import { requestFlags } from './common-flags.js';
import { type Flag, Typed } from './flags.js';
import type { Io } from './io.js';
import { sourceFor } from './source.js';

/** The flags for each row of a CSV file: those typed, with the row's cells over them. */
export async function eachRow(
  command: Command,
  typed: Typed,
  file: string,
  io: Io,
): Promise<{ where: string; typed: Typed }[]> {
  const operands = Object.entries(command.inputs).filter(([, { shape }]) => shape.operand);
  const flags: Pick<Flag, 'name' | 'aliases' | 'repeatable'>[] = [
    ...requestFlags(command),
    ...operands.map(([key]) => ({ name: flagOf(key) })),
  ];
  const columnOf = ({ name }: { name: string }) => (name === '--label' ? 'name' : name.slice(2));
  const columnFor = (heading: string) => {
    const flag = flags.find((each) => findChoice(heading, [columnOf(each), each.name, ...(each.aliases ?? [])]));
    return flag && columnOf(flag);
  };
  const byColumn = new Map(flags.map((flag) => [columnOf(flag), flag]));

  const source = sourceFor(file, io);
  const text = await textOf(source);
  return within(source.name, () => parseHeadedCsv(text, [...byColumn.keys()], columnFor)).map(({ number, cells }) => {
    const values = [...cells].map(([column, cell]) => {
      const { name = '', repeatable } = byColumn.get(column) ?? {};
      return [name, repeatable ? cell.split(';') : cell] as const;
    });
    const shared = operands.some(([key]) => cells.has(key)) ? new Typed(typed.values) : typed;
    return {
      where: `${source.name}: row ${number}`,
      typed: shared.overlaid(new Typed(new Map<string, string | string[]>(values))),
    };
  });
}
