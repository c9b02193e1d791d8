import { achievedField } from '../engine/command.js';
import { countableFields, type FieldPath, findField } from '../engine/fields.js';
import { requestWords } from '../engine/replay-line.js';
import type { Request } from '../engine/request.js';
import { paragraph } from '../engine/words.js';
import type { FieldOdds } from '../odds/odds.js';
import { oddsReport } from '../odds/report.js';
import { caveats, oddsText } from './chart.js';
import { comparisons, measuresOf, type OddsCell, oddsCsv, oddsMarkdown } from './chart-tables.js';
import { grid } from './grid.js';
import { escaped, markdownTable } from './markdown.js';
import type { Output } from './results.js';
import { blocks, prose } from './style.js';
import type { View } from './view.js';

/** What a player most wants to know: whether it works, or for a roll without a test, how much. */
export function headlineOf({ command, input }: Request): FieldPath {
  const fields = countableFields(command.outcome);
  const tested = command.charted ? (input.vs ?? input.dc ?? null) !== null : command.mainTest !== undefined;
  const path = tested ? achievedField(command, input) : (command.charted ?? fields[1]?.path ?? 'success');
  return findField(fields, path);
}

export function oddsView(cells: readonly (OddsCell & { request: Request })[], { field, brief }: Output): View {
  const [{ request, vary }] = cells as [(typeof cells)[number]];
  const { command } = request;
  const varies = Object.keys(vary).length > 0;
  const headline = headlineOf(request);
  const all = cells.flatMap(({ fields }) => fields);
  const heading = paragraph(
    'Odds:',
    ...(varies ? [command.name] : requestWords(request)),
    request.label && `(${request.label})`,
  );
  const full = field !== undefined ? all[0] : all.find(({ path }) => path === command.charted);
  const leading = (a: FieldOdds, b: FieldOdds) => Number(b.path === headline.path) - Number(a.path === headline.path);
  const shown = all
    .filter(({ path }) => path !== 'success' || field !== undefined || headline.path === path || command.achieved)
    .toSorted(leading);
  return {
    get data() {
      return cells.map((cell) => ({
        command: command.name,
        input: cell.request.input,
        vary: varies ? cell.vary : undefined,
        fields: oddsReport(cell.fields),
      }));
    },
    csv: () => oddsCsv(cells),
    markdown: () =>
      varies
        ? blocks(
            `### ${escaped(heading)}`,
            ...comparisons(cells).flatMap(({ caption, header, rows }) => [
              escaped(caption),
              markdownTable(header, rows),
            ]),
            caveats(all),
          )
        : oddsMarkdown(heading, shown, full),
    text(style) {
      if (varies)
        return blocks(
          style.bold(heading),
          ...comparisons(cells).flatMap(({ caption, header, rows }) => [
            caption,
            grid(
              { ...style, columns: Infinity },
              [header.map((cell) => style.bold(cell)), ...rows],
              [...header.keys()],
            ),
          ]),
          prose(style, caveats(all)),
        );
      if (!brief) return oddsText(style, heading, shown, full);
      return `${heading}: ${measuresOf(all)
        .flatMap(({ name, of }) => all.map((each) => `${name} ${of(each)}`))
        .join(', ')}\n`;
    },
  };
}
