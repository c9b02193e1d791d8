// A RollTable as Foundry VTT exports it. The words are in `text` up to v12, and in `name` and `description` from v13.
import { convert } from 'html-to-text';
import * as v from 'valibot';
import { checked } from '../reading/json.js';
import type { Draft } from './draft.js';

const words = v.nullish(v.string(), '');
const ROLL_TABLE = v.object({
  name: words,
  description: words,
  formula: words,
  results: v.array(
    v.object({
      range: v.tuple([v.number(), v.number()]),
      text: words,
      name: words,
      description: words,
      documentCollection: words,
      documentUuid: words,
    }),
  ),
});

const AS_WRITTEN = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({
  selector,
  options: { uppercase: false },
}));

function plain(html: string): string {
  const selectors = [
    { selector: 'a', options: { ignoreHref: true } },
    { selector: 'img', format: 'skip' },
    ...AS_WRITTEN,
  ];
  return convert(html, { wordwrap: false, selectors, limits: { maxDepth: 100 } })
    .replace(/@\w+\[[^\]]*\]\{([^}]*)\}/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}

export function fromFoundry(json: unknown): Draft {
  const { name, description, formula, results } = checked(ROLL_TABLE, json);
  const rows = results.map((result) => {
    const text = plain(result.description || result.text);
    const title = result.name.trim();
    return { low: result.range[0], high: result.range[1], title: (text && title) || undefined, text: text || title };
  });
  const links = results.flatMap(({ documentCollection, documentUuid }, index) =>
    `${documentCollection} ${documentUuid}`.includes('RollTable')
      ? `result ${index + 1} leads to another table. Import that one too, and name it in the row's "next".`
      : [],
  );
  return {
    above: [name, plain(description)].filter(Boolean),
    dice: formula || undefined,
    rows: rows.toSorted((a, b) => a.low - b.low),
    warnings: links,
  };
}
