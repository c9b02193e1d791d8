// Tables that come in cells: CSV and Markdown.
import { quoted, refuse, within } from '../engine/refusal.js';
import { type CsvRow, parseCsv, refuseDate } from '../reading/csv.js';
import { type Draft, type DraftRow, spanOf } from './draft.js';

/** The days since 1900 that a spreadsheet shows for a date of this age in a cell without a format. */
const isDateSerial = (cell: string) => /^[45]\d{4}$/.test(cell);

function toColumn(header: readonly string[], body: readonly CsvRow[], from: number): number | undefined {
  const named = /^(to|max|high|end|upper)/i.test(header[from + 1] ?? '');
  const running = body.every(({ cells }, index) => {
    const next = body[index + 1]?.cells[from];
    return /^\d+$/.test(cells[from + 1] ?? '') && (next === undefined || Number(next) === Number(cells[from + 1]) + 1);
  });
  return named || (running && body.length > 1 && (body[0]?.cells.length ?? 0) > from + 2) ? from + 1 : undefined;
}

function fromCells(rows: readonly CsvRow[], unit: string, joint: string): Draft {
  const spans = (column: number) => rows.filter(({ cells }) => spanOf(cells[column] ?? '')).length;
  const counts = [0, 1, 2, 3].map(spans);
  const column = counts.findIndex((count) => count > 0 && count * 2 >= Math.max(...counts));
  for (const { number, cells } of rows) within(`${unit} ${number}`, () => refuseDate(cells[Math.max(0, column)] ?? ''));
  const first = rows.findIndex(({ cells }) => spanOf(cells[column] ?? ''));
  if (first < 0) return { above: [], rows: [], warnings: [] };

  const heads = rows.slice(0, first).map(({ cells }) => cells);
  const header = (heads.at(-1)?.filter(Boolean).length ?? 0) > 1 ? (heads.pop() ?? []) : [];
  const body = rows.slice(first);
  const to = toColumn(header, body, column);
  const titled =
    header.filter(Boolean).length > (to ? 3 : 2) ? header.findIndex((heading) => /^(title|name)$/i.test(heading)) : -1;

  const read = (cells: readonly string[]): DraftRow => {
    const written = to && cells[to] ? `${cells[column]} to ${cells[to]}` : (cells[column] ?? '');
    if (isDateSerial(written))
      refuse(
        `${written} looks like a range that a spreadsheet turned into a date, and then into a number. Type it again as text.`,
      );
    const span =
      spanOf(written) ?? refuse(`${quoted(written)} is not a range, such as 1-7. Give the row one, or take it out.`);
    const words = cells.flatMap((cell, index) =>
      cell === '' || [column, to, titled].includes(index) ? [] : { cell, heading: header[index] },
    );
    const text = words
      .map(({ cell, heading }, place) => (place === 0 ? cell : heading ? `; ${heading}: ${cell}` : `${joint} ${cell}`))
      .join('');
    return { ...span, title: cells[titled] || undefined, text };
  };
  return {
    above: heads.map((cells) => cells.filter(Boolean).join(`${joint} `)).filter((line) => !/^sep=/i.test(line)),
    dice: /^(?:roll )?\(?(\d*d(?:\d+|%))/i.exec(header[column] ?? '')?.[1],
    rows: body.map(({ number, cells }) => within(`${unit} ${number}`, () => read(cells))),
    warnings: [],
  };
}

export function fromCsv(text: string): Draft {
  const score = (rows: readonly CsvRow[]) =>
    rows.filter(({ cells }) => cells.length > 1 && cells.some(spanOf)).length +
    rows.filter(({ cells }) => cells.length > 1).length / 100;
  const { rows, delimiter } = parseCsv(text, score);
  return fromCells(rows, 'row', delimiter === ',' ? ',' : ';');
}

const RULE = /^[\s|:]*-[\s|:-]*$/;

export function isMarkdown(text: string): boolean {
  return text.split('\n').some((line) => line.includes('|') && RULE.test(line));
}

export function fromMarkdown(text: string): Draft {
  const plain = (cell: string) =>
    cell
      .replace(/(?<!\\)(\*\*|__|`)(.+?)\1/g, '$2')
      .replace(/<br ?\/?>/gi, ' ')
      .replace(/\\([^\w\s])/g, '$1')
      .trim();
  const lines = text
    .split('\n')
    .map((line, index) => ({ number: index + 1, line: line.trim() }))
    .filter(({ line }) => line !== '');
  const rules = lines.filter(({ line }) => line.includes('|') && RULE.test(line) && /---|:-|-:/.test(line));
  if (rules[1]) refuse(`line ${rules[1].number}: a second table starts here. Put each table in a file of its own.`);
  const end = lines.findLastIndex(({ line }) => line.includes('|')) + 1;
  const rows = lines
    .slice(0, end)
    .filter(({ line }) => !RULE.test(line))
    .map(({ number, line }) => ({
      number,
      cells: line
        .replace(/^#+|^\||(?<!\\)\|$/g, '')
        .split(/(?<!\\)\|/)
        .map(plain),
    }));
  const after = lines
    .slice(end)
    .map(({ number, line }) => `line ${number}: ${quoted(line)} is under the table, and is left out.`);
  return { ...fromCells(rows, 'line', ';'), warnings: after };
}
