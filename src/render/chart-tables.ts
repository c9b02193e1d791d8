// Distributions as Markdown and CSV, and odds that vary as rows and grids.
import type { Scalar } from '../engine/fields.js';
import { rounded } from '../engine/words.js';
import type { FieldOdds } from '../odds/odds.js';
import { oddsReport, summaryReport } from '../odds/report.js';
import { sharesOf, spreadOf } from '../odds/statistics.js';
import { caveats, chanceText, percent, spreadText, valueText } from './chart.js';
import { csvLines } from './csv.js';
import type { Cells } from './grid.js';
import { escaped, markdownTable } from './markdown.js';
import { blocks } from './style.js';

function fieldRows(
  fields: readonly FieldOdds[],
  figures: (odds: FieldOdds, weight: bigint) => string[],
  full?: FieldOdds,
): Cells {
  return fields
    .filter((odds) => odds.field.kind !== 'amount' || odds === full)
    .flatMap((odds) =>
      sharesOf(odds.distribution).map(({ value, weight }) => [odds.path, valueText(value), ...figures(odds, weight)]),
    );
}

function markdownOf(
  heading: string,
  header: readonly string[],
  rows: Cells,
  fields: readonly FieldOdds[],
  percentiles: boolean,
): string[] {
  const amounts = fields
    .filter(({ field }) => field.kind === 'amount')
    .map((odds) => [odds.path, spreadText(odds, percentiles)]);
  return [
    `### ${escaped(heading)}`,
    rows.length > 0 ? markdownTable(header, rows) : '',
    amounts.length > 0 ? markdownTable(['Amount', 'Spread'], amounts) : '',
  ];
}

export function oddsMarkdown(heading: string, fields: readonly FieldOdds[], full?: FieldOdds): string {
  const rows = fieldRows(fields, (odds, weight) => [chanceText(odds, weight)], full);
  return blocks(...markdownOf(heading, ['Field', 'Value', 'Chance'], rows, fields, false), escaped(caveats(fields)));
}

export function summaryMarkdown(heading: string, fields: readonly FieldOdds[]): string {
  const rows = fieldRows(fields, ({ distribution }, weight) => [String(weight), percent(weight, distribution.total)]);
  return blocks(...markdownOf(heading, ['Field', 'Value', 'Count', 'Share'], rows, fields, true));
}

export function summaryCsv(fields: readonly FieldOdds[]): string {
  const rows = Object.entries(summaryReport(fields)).flatMap(([path, { values }]) =>
    values.map(({ value, count, share }) => [path, value, count, share]),
  );
  return csvLines([['field', 'value', 'count', 'share'], ...rows]);
}

/** The odds at one combination of the flags that vary. */
export interface OddsCell {
  readonly vary: Readonly<Record<string, Scalar>>;
  readonly fields: readonly FieldOdds[];
}

export function oddsCsv(grid: readonly OddsCell[]): string {
  const rows = grid.flatMap(({ vary, fields }) =>
    Object.entries(oddsReport(fields)).flatMap(([path, { exact, values, leftOver }]) =>
      [...values, ...(leftOver ? [{ ...leftOver, value: 'left over', interval: undefined }] : [])].map(
        ({ value, probability, fraction, interval }) => [
          ...Object.values(vary),
          path,
          value,
          probability,
          fraction,
          exact,
          interval?.[0],
          interval?.[1],
        ],
      ),
    ),
  );
  return csvLines([
    [...Object.keys(grid[0]?.vary ?? {}), 'field', 'value', 'probability', 'fraction', 'exact', 'low', 'high'],
    ...rows,
  ]);
}

interface Measure {
  readonly name: string;
  of(odds: FieldOdds): string;
}

/** The figures that sum a field up: the chance of a flag, the mean of an amount, the chance of each value of a choice. */
export function measuresOf(all: readonly FieldOdds[]): Measure[] {
  const { path = '', field } = all[0] ?? {};
  const chanceOf = (value: Scalar) => (odds: FieldOdds) => chanceText(odds, odds.distribution.weights.get(value) ?? 0n);
  if (field?.kind === 'flag') return [{ name: path, of: chanceOf(true) }];
  if (field?.kind === 'choice') {
    const values = new Set(all.flatMap(({ distribution }) => [...distribution.weights.keys()]));
    return [...values].map((value) => ({ name: `${path} ${valueText(value)}`, of: chanceOf(value) }));
  }
  const mean = (odds: FieldOdds) => {
    const spread = spreadOf(odds, sharesOf(odds.distribution));
    return spread ? `${odds.exact ? '' : '~'}${rounded(spread.mean)}` : 'none';
  };
  return [{ name: `mean ${path}`, of: mean }];
}

export interface Comparison {
  readonly caption: string;
  readonly header: readonly string[];
  readonly rows: Cells;
}

/** One flag that varies gives one table; two give a grid for each measure. Each cell has the one field. */
export function comparisons(grid: readonly OddsCell[]): Comparison[] {
  const [down = '', across] = Object.keys(grid[0]?.vary ?? {});
  const measures = measuresOf(grid.flatMap(({ fields }) => fields));
  const cells = (some: readonly OddsCell[], measure: Measure) => some.flatMap(({ fields }) => fields.map(measure.of));
  if (across === undefined) {
    const rows = grid.map((cell) => [
      String(cell.vary[down]),
      ...measures.flatMap((measure) => cells([cell], measure)),
    ]);
    return [
      {
        caption: '',
        header: [down, ...measures.map(({ name }) => name.replace(`${grid[0]?.fields[0]?.path} `, ''))],
        rows,
      },
    ];
  }
  const valuesOf = (flag: string) => [...new Set(grid.map(({ vary }) => vary[flag]))];
  return measures.map((measure) => ({
    caption: `${measure.name}, by ${down} (down) and ${across} (across)`,
    header: [down, ...valuesOf(across).map(String)],
    rows: valuesOf(down).map((value) => [
      String(value),
      ...cells(
        grid.filter(({ vary }) => vary[down] === value),
        measure,
      ),
    ]),
  }));
}
