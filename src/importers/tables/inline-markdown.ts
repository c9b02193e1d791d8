import { marked } from 'marked';
import { holdTo, LIMITS } from '../../engine/limits.js';
import { matchCount } from '../../engine/words.js';
import { withoutHtml } from './html.js';

/** The words of a line of Markdown, without its links and marks. */
export function withoutMarkdown(text: string): string {
  holdTo(LIMITS.rowText, text.length);
  // The parser's time grows with the square of the marks that are never closed.
  const marks = matchCount(text, /[*_`~[<&\\]/g);
  holdTo(LIMITS.marks, marks);
  if (marks === 0) return withoutHtml(text);
  // A star between figures is a multiplication, whatever Markdown makes of it.
  const html = marked.parseInline(text.replace(/(?<=\d)\*(?=\d)/g, '\\*'), { async: false });
  return withoutHtml(html.replace(/<code>dice(?:-mod|\+)?: ?([^<|]*)[^<]*<\/code>/g, '$1'));
}
