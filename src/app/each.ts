import { askFlags, type Flag } from '../engine/flags.js';
import { flagOf } from '../engine/inputs.js';
import { findChoice } from '../engine/read.js';
import { within } from '../engine/refusal.js';
import type { Ask } from '../engine/request.js';
import { parseHeadedCsv } from '../reading/csv.js';
import { operandOf, withFlags } from './ask.js';
import type { Workspace } from './workspace.js';

/** An ask for each row of a CSV file: the one given, with the row's cells over it. */
export function rowsIn(
  { name, text }: { name: string; text: string },
  ask: Ask,
  { rulebook }: Workspace,
): { where: string; ask: Ask }[] {
  const command = rulebook.command(ask.command);
  const operand = operandOf(command);
  const flags: Pick<Flag, 'name' | 'aliases' | 'repeatable'>[] = [
    ...askFlags(command),
    ...(operand ? [{ name: flagOf(operand) }] : []),
  ];
  const columnOf = (flag: { name: string }) => (flag.name === '--label' ? 'name' : flag.name.slice(2));
  const columnFor = (heading: string) => {
    const flag = flags.find((each) => findChoice(heading, [columnOf(each), each.name, ...(each.aliases ?? [])]));
    return flag && columnOf(flag);
  };
  const byColumn = new Map(flags.map((flag) => [columnOf(flag), flag]));

  return within(name, () => parseHeadedCsv(text, [...byColumn.keys()], columnFor)).map(({ number, cells }) => {
    const values = [...cells].map(([column, cell]) => {
      const flag = byColumn.get(column);
      return [flag?.name ?? '', flag?.repeatable ? cell.split(';') : cell] as const;
    });
    const where = `${name}: row ${number}`;
    return { where, ask: within(where, () => withFlags(ask, command, new Map<string, string | string[]>(values))) };
  });
}
