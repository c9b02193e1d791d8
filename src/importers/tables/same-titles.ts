// Tells apart the tables of one file that have the same title.

import { compact } from '../../engine/util/text.js';
import { stripDiceFromTitle } from './dice.js';
import type { TableDraft } from './draft.js';

const getKey = ({ title = '', isDoubtful = false }: TableDraft) => `${isDoubtful} ${stripDiceFromTitle(title)}`;

/** Puts the innermost section in which they differ before the titles that several tables have, until none is left. */
export function distinguishTitles(tables: readonly TableDraft[]): readonly TableDraft[] {
  if (tables.every(({ sections }) => !sections?.length)) return tables;
  const innermost = new Map<string, Set<string | undefined>>();
  for (const table of tables) {
    const key = getKey(table);
    innermost.set(key, (innermost.get(key) ?? new Set()).add(table.sections?.at(-1)));
  }
  return distinguishTitles(
    tables.map(({ sections = [], ...table }) => {
      const differs = (innermost.get(getKey(table))?.size ?? 0) > 1 && !table.title?.includes(sections.at(-1) ?? '');
      const title = compact([differs && sections.at(-1), table.title]).join(': ') || undefined;
      return { ...table, title, sections: sections.slice(0, -1) };
    }),
  );
}
