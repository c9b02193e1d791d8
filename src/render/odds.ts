import { printable } from '../engine/read.js';
import { requestWords } from '../engine/replay-line.js';
import { paragraph } from '../engine/words.js';
import type { FieldOdds } from '../odds/odds.js';
import { headlineOf } from '../odds/odds.js';
import { oddsReport } from '../odds/report.js';
import { caveats, oddsText } from './chart.js';
import { comparisons, figuresOf, type OddsCell, oddsCsv, oddsMarkdown } from './chart-tables.js';
import { grid } from './grid.js';
import { escaped, markdownTable } from './markdown.js';
import type { Output } from './results.js';
import { blocks, prose } from './style.js';
import type { View } from './view.js';

function cellJson({ request, vary, row, fields }: OddsCell, given?: string) {
  const { command, input, label, names } = request;
  return {
    command: command.name,
    input,
    vary: Object.keys(vary).length > 0 ? vary : undefined,
    ...(row && { row: row.number, label, names }),
    given,
    ...oddsReport(fields),
  };
}

export function oddsView(cells: readonly OddsCell[], { field, brief }: Output, given?: string): View {
  const [{ request, vary, row }] = cells as [OddsCell];
  const { command } = request;
  const compares = Object.keys(vary).length > 0 || Boolean(row);
  const headline = headlineOf(request);
  const all = cells.flatMap(({ fields }) => fields);
  const subject = compares ? [command.name] : [...requestWords(request), request.label && `(${request.label})`];
  const heading = `${paragraph('Odds:', ...subject)}${given === undefined ? '' : `, given ${printable(given)}`}`;
  const full = all.filter(({ path, holds }) => !holds && (field !== undefined || path === command.charted));
  const leading = (a: FieldOdds, b: FieldOdds) => Number(b.path === headline.path) - Number(a.path === headline.path);
  const shown = all
    .filter(
      ({ path, holds }) =>
        holds || path !== 'success' || field !== undefined || headline.path === path || command.achieved,
    )
    .toSorted(leading);
  return {
    get data() {
      return cells.map((cell) => cellJson(cell, given));
    },
    csv: () => oddsCsv(cells),
    markdown() {
      if (!compares) return oddsMarkdown(heading, shown, full);
      const tables = comparisons(cells).flatMap(({ caption, header, rows }) => [
        escaped(caption),
        markdownTable(header, rows),
      ]);
      return blocks(`### ${escaped(heading)}`, ...tables, escaped(caveats(all)));
    },
    text(style) {
      if (!compares && !brief) return oddsText(style, heading, shown, full);
      if (!compares)
        return `${heading}: ${all.flatMap((odds) => figuresOf([odds]).map(({ name, of }) => `${name} ${of(odds)}`)).join(', ')}\n`;
      const tables = comparisons(cells).flatMap(({ caption, header, rows }) => [
        caption,
        grid({ ...style, columns: Infinity }, [header.map((cell) => style.bold(cell)), ...rows], [...header.keys()]),
      ]);
      return blocks(style.bold(heading), ...tables, prose(style, caveats(all)));
    },
  };
}
