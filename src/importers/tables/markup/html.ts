import { compile } from 'html-to-text';

const convert = compile({
  wordwrap: false,
  limits: { maxDepth: 100 },
  selectors: [
    { selector: 'a', options: { ignoreHref: true } },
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

/** Returns the text of each cell of an HTML table, by row. A cell that spans columns is followed by empty ones. */
export function parseHtmlRows(html: string): string[][] {
  const splitAt = (text: string, tag: string) => text.split(new RegExp(String.raw`<${tag}(?=[\s>])`, 'i')).slice(1);
  return splitAt(html, 'tr').map((row) =>
    splitAt(row, 't[dh]').flatMap((cell) => {
      const [, span = 1] = /^[^>]*colspan="?([1-9]\d?)/i.exec(cell) ?? [];
      return [stripHtml(cell.slice(cell.indexOf('>') + 1)), ...Array<string>(Number(span) - 1).fill('')];
    }),
  );
}
