import type { Played } from '../campaign/play.js';
import type { Command } from '../engine/command.js';
import { countableFields, findField, type Located } from '../engine/fields.js';
import { refuse } from '../engine/refusal.js';
import { counted } from '../engine/words.js';
import { Census } from '../odds/odds.js';
import { summaryReport } from '../odds/report.js';
import { summaryText } from '../render/chart.js';
import { summaryCsv, summaryMarkdown } from '../render/chart-tables.js';
import type { Typed } from './flags.js';
import type { Io } from './io.js';
import { formatIn } from './printer.js';

/** The one field that `--field` names, or else all that can be counted. */
export function fieldsIn(command: Command, typed: Typed): Located[] {
  const fields = countableFields(command.outcome);
  const path = typed.text('--field');
  return path === undefined ? fields : [findField(fields, path)];
}

export function summariser(
  command: Command,
  typed: Typed,
  io: Io,
): { add(played: Played): string; finish(): Promise<void> } {
  if (typed.has('--brief')) refuse('--summary and --brief each choose the whole output. Give just one.');
  const format = formatIn(typed);
  const census = new Census(fieldsIn(command, typed));
  let seed = '';
  return {
    add({ resolution }) {
      seed ||= resolution.seed;
      census.add(resolution);
      return '';
    },
    async finish() {
      const fields = census.results();
      const heading = `${command.title}: ${counted(census.size, 'roll')}, from the seed ${seed}`;
      const style = await io.style();
      const forms = {
        text: () => summaryText(style, heading, fields),
        markdown: () => summaryMarkdown(heading, fields),
        csv: () => summaryCsv(fields),
        json: () =>
          `${JSON.stringify({ command: command.name, times: census.size, firstSeed: seed, fields: summaryReport(fields) })}\n`,
      };
      await io.write(forms[format]());
    },
  };
}
