import { compile } from 'html-to-text';
import { checkLimit, LIMITS } from '../../../engine/util/limits.js';

const convert = compile({
  wordwrap: false,
  limits: { maxDepth: 100 },
  selectors: [
    { selector: 'a', options: { ignoreHref: true } },
    { selector: 'sup', format: 'inlineSurround', options: { prefix: '^' } },
    { selector: 'img', format: 'skip' },
    { selector: 'ul', options: { itemPrefix: ' ' } },
    ...['td', 'th'].map((selector) => ({ selector, format: 'block' })),
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: { uppercase: false } })),
  ],
});

/** Matches a `<` that does not start an HTML tag, as in `<name of the town>`. */
const LITERAL_LESS_THAN =
  /<(?!!--|\/?(?:a|abbr|article|b|big|blockquote|br|center|code|del|div|em|figure|font|h[1-6r]|i|img|li|mark|ol|p|pre|s|script|section|small|span|strong|style|su[bp]|table|tbody|thead|t[dhr]|u|ul)(?:\s*\/?>|\s+[\w-]+\s*=))/gi;

/** Matches a break between two phrases, where no punctuation would keep them apart on one line. */
const BARE_BREAK = /(?<=[\p{L}\p{N})]) ?\n\s*(?=\p{Lu})/gu;

/** Converts HTML to one line of plain text. Angle brackets that are not HTML tags are kept. */
export function stripHtml(html: string): string {
  const text = /[<&]/.test(html) ? convert(html.replace(LITERAL_LESS_THAN, '&lt;')).replace(BARE_BREAK, '; ') : html;
  return text.replace(/\s+/g, ' ').trim();
}

/** Returns the text of each cell of an HTML table, by row. The other places that a cell spans are empty. */
export function parseHtmlRows(html: string): string[][] {
  const splitAt = (text: string, tag: string) => text.split(new RegExp(String.raw`<${tag}(?=[\s>])`, 'i')).slice(1);
  const readSpan = (cell: string, name: string) =>
    Number(new RegExp(`^[^>]*${name}="?([1-9]\\d?)`, 'i').exec(cell)?.[1] ?? 1);
  /** For each column, the index of the first row that no cell above reaches into. */
  const freeFrom: number[] = [];
  return splitAt(html, 'tr').map((row, index) => {
    const cells: string[] = [];
    for (const cell of splitAt(row, 't[dh]')) {
      const [columns, rows] = [readSpan(cell, 'colspan'), readSpan(cell, 'rowspan')];
      while ((freeFrom[cells.length] ?? 0) > index) cells.push('');
      for (let column = 0; column < columns; column++) {
        freeFrom[cells.length] = index + rows;
        cells.push(column === 0 ? stripHtml(cell.slice(cell.indexOf('>') + 1)) : '');
      }
      checkLimit(LIMITS.columns, cells.length);
    }
    return cells;
  });
}
