import { didYouMean, quoted, refuse, within } from '../../engine/refusal.js';
import { checkRules } from '../../engine/request.js';
import { type HouseRules, type Ruling, Rulings } from '../../engine/rulings.js';
import { findChoice } from '../../engine/typed.js';
import { paragraph } from '../../engine/words.js';
import { grid } from '../../render/grid.js';
import { blocks, prose, type Style } from '../../render/style.js';
import { RULINGS, SYSTEMS } from '../../systems/index.js';
import { rulesIn } from '../asking.js';
import type { Action } from '../catalogue.js';
import type { Typed } from '../flags.js';
import { printListing } from '../listing.js';
import { campaignFor } from '../place.js';

export function houseRules(typed: Typed, saved: HouseRules = {}): HouseRules {
  const given = rulesIn(typed);
  return within('--rule', () => checkRules({ ...saved, ...given }, SYSTEMS));
}

function explained(style: Style, { id, gap, decision, values }: Ruling, inForce: string): string {
  const rows = values.map(([value, meaning], index) => [
    value,
    paragraph(meaning, index === 0 && '(default)', index > 0 && value === inForce && '(in force)'),
  ]);
  return blocks(
    style.bold(id),
    prose(style, `The source: ${gap}`),
    prose(style, `The ruling: ${decision}`),
    rows.length > 0 && `Choose with --rule ${id}=VALUE:\n${grid(style, rows)}`,
  );
}

function listed(style: Style, rulings: Rulings, house: HouseRules): string {
  const systems = SYSTEMS.map(({ name, rulings: own, figures = [] }) => {
    const rows = own.map((ruling) => {
      const values = ruling.values.map(([value]) => (value === rulings.value(ruling) ? `[${value}]` : value));
      return [ruling.id, values.length > 0 ? values.join(' ') : ruling.decision.replace(/(?<=\.) [A-Z-].*/, '')];
    });
    return `${style.bold(name)}\n${grid(style, [...rows, ...figures.filter((id) => id in house).map((id) => [id, `[${house[id]}]`])])}`;
  });
  return blocks(
    ...systems,
    prose(style, 'The value in force is in brackets. To read one ruling in full: wyrd rules ID'),
  );
}

export const rules: Action = async (typed, io) => {
  const house = houseRules(typed, (await campaignFor(typed, io))?.settings.rules);
  const rulings = new Rulings(house);
  const [word] = typed.operands;
  const ids = RULINGS.map(({ id }) => id);
  const wanted =
    word === undefined ? undefined : findChoice(word.replace(/^difficulty(\..*)?$/, 'unknown-difficulty'), ids);
  if (word !== undefined && !wanted)
    refuse(`there is no ruling ${quoted(word)}.${didYouMean(word, ids)} List them with: wyrd rules`);
  const shown = RULINGS.filter(({ id }) => id === (wanted ?? id));
  const [one] = wanted ? shown : [];
  await printListing(
    {
      header: ['id', 'source', 'ruling', 'values'],
      cells: shown.map(({ id, gap, decision, values }) => [
        id,
        gap,
        decision,
        values.map(([value]) => value).join(', '),
      ]),
      data: shown.map((ruling) => ({
        ...ruling,
        values: ruling.values.map(([value, meaning]) => ({ value, meaning })),
        inForce: rulings.value(ruling) ?? null,
      })),
      text: (style) => (one ? explained(style, one, rulings.value(one)) : listed(style, rulings, house)),
    },
    typed,
    io,
  );
};
