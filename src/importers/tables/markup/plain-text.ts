import { stripLinks } from './foundry.js';
import { stripHtml } from './html.js';

/** Removes the HTML, links and bold marks that a cell of a spreadsheet or of some data has for another tool to show. */
export const toPlainText = (cell: string): string =>
  stripLinks(stripHtml(cell)).replace(/\*\*([^*]{1,200})\*\*/g, '$1');
