import { textOf } from '../../campaign/files.js';
import { edited, readName, rested, STAT_NAMES, statFor } from '../../campaign/sheet-edits.js';
import { COUNTS, currentOf, folded, type Sheet, type Sheets } from '../../campaign/sheets.js';
import { canonical } from '../../digest.js';
import { quoted, refuse, within } from '../../engine/refusal.js';
import { Rulings } from '../../engine/rulings.js';
import { STATS, type Stat } from '../../engine/stats.js';
import { readPair, spelling } from '../../engine/typed.js';
import { rounded } from '../../engine/words.js';
import { parseHeadedCsv } from '../../reading/csv.js';
import { grid } from '../../render/grid.js';
import { blocks, prose } from '../../render/style.js';
import { REST_WILLPOWER } from '../../systems/general/index.js';
import type { Action } from '../catalogue.js';
import type { Typed } from '../flags.js';
import type { Io } from '../io.js';
import { printListing } from '../listing.js';
import { needCampaign } from '../place.js';
import { sourceFor } from '../source.js';
import { houseRules } from './rules.js';

const statsOn = (sheet: Sheet) => STAT_NAMES.filter((stat) => stat in sheet.full || stat in sheet.current);

function valueText(sheet: Sheet, stat: Stat): string {
  const full = sheet.full[stat];
  const current = rounded(currentOf(sheet, stat));
  if (stat === 'classed') return current ? 'yes' : 'no';
  if (full === undefined)
    return COUNTS.includes(stat) ? `${current}` : `${Math.abs(current)} ${current < 0 ? 'lost' : 'gained'}`;
  return current === full ? `${full}` : `${current} of ${full}`;
}

const inBrief = (sheet: Sheet) =>
  statsOn(sheet)
    .map((stat) => `${stat} ${valueText(sheet, stat)}`)
    .join(', ') || 'no stats yet';

/** Journals new sheets for old, as one entry that `undo` can take back. Sheets are the GM's, so it is a secret one. */
async function rewrite(typed: Typed, io: Io, change: (sheets: Sheets) => [string, Sheet | null][]): Promise<void> {
  const lines = await (await needCampaign(typed, io)).write((ledger) => {
    const edits = change(ledger.sheets).map(([character, after]) => ({
      character,
      before: ledger.sheets.find(character) ?? null,
      after,
    }));
    const changes = edits.filter(({ before, after }) => canonical(before) !== canonical(after));
    for (const edit of changes) ledger.sheets.apply(edit);
    const entry =
      changes.length > 0 ? `Entry ${ledger.add('sheet', { changes }, { secret: true }).entry}` : 'Nothing changed.';
    return [...edits.map(({ character, after }) => `${character}: ${after ? inBrief(after) : 'removed'}`), entry];
  });
  const style = await io.style();
  await io.write(lines.map((line) => `${prose(style, line)}\n`).join(''));
}

function sheetFor(
  sheets: Sheets,
  typedName: string,
  assignments: readonly (readonly [string, string])[],
): [string, Sheet] {
  const name = readName(typedName);
  const sheet = edited(sheets.find(name) ?? { name, full: {}, current: {} }, assignments);
  return [sheet.name, sheet];
}

export const set: Action = async (typed, io) => {
  const [name = '', ...words] = typed.operands;
  if (name.includes('=') && statFor(name.split('=')[0] ?? ''))
    refuse(`the name comes first, before ${quoted(name)}.\nFor example: wyrd character set Mira wp=48`);
  const assignments = words.map((word) => readPair(word, 'STAT=N. A name with spaces goes in quotation marks'));
  await rewrite(typed, io, (sheets) => [sheetFor(sheets, name, assignments)]);
};

export const remove: Action = (typed, io) =>
  rewrite(typed, io, (sheets) => [[sheets.named(typed.operands[0] ?? '').name, null]]);

export const rest: Action = async (typed, io) => {
  const rulings = new Rulings(houseRules(typed, (await needCampaign(typed, io)).settings.rules));
  const willpower = rulings.value(REST_WILLPOWER);
  await rewrite(typed, io, (sheets) => {
    const resting =
      typed.operands.length > 0 ? [...new Set(typed.operands.map((name) => sheets.named(name)))] : sheets.all();
    rulings.cite(
      REST_WILLPOWER,
      resting.some((sheet) => currentOf(sheet, 'wp') < (sheet.full.wp ?? 0)),
    );
    return resting.map((sheet) => [sheet.name, rested(sheet, willpower === 'restored')]);
  });
  if (rulings.cited.size > 0) await io.write(`Rulings: ${REST_WILLPOWER.id} (see wyrd rules ID)\n`);
};

export const importSheets: Action = async (typed, io) => {
  const source = sourceFor(typed.operands[0] ?? '-', io);
  const text = await textOf(source);
  const columnFor = (heading: string) =>
    ['name', 'character'].includes(spelling(heading)) ? 'name' : statFor(heading);
  const rows = within(source.name, () => parseHeadedCsv(text, ['name', ...STAT_NAMES], columnFor));
  const hasStats = rows.some(({ cells }) => cells.size > 1);
  const seen = new Map<string, number>();
  await rewrite(typed, io, (sheets) =>
    rows.map(({ number, cells }) =>
      within(`${source.name}: row ${number}`, () => {
        const name = cells.get('name') ?? refuse('it has no name. Every row needs one, in a column headed name.');
        if (cells.size === 1 && hasStats)
          refuse(`${quoted(name)} has no stats. Give it one or, if it is a note, take it out.`);
        if (seen.has(folded(name))) refuse(`${quoted(name)} is in row ${seen.get(folded(name))} too. Keep one.`);
        seen.set(folded(name), number);
        return sheetFor(
          sheets,
          name,
          [...cells].filter(([column]) => column !== 'name'),
        );
      }),
    ),
  );
};

export const show: Action = async (typed, io) => {
  const sheet = (await (await needCampaign(typed, io)).sheets()).named(typed.operands[0] ?? '');
  const stats = statsOn(sheet);
  await printListing(
    {
      header: ['stat', 'current', 'full'],
      cells: stats.map((stat) => [stat, String(currentOf(sheet, stat)), String(sheet.full[stat] ?? '')]),
      data: [sheet],
      text: (style) =>
        blocks(
          style.bold(sheet.name),
          grid(
            style,
            stats.map((stat) => [stat, valueText(sheet, stat), style.dim(STATS[stat])]),
          ),
        ),
    },
    typed,
    io,
  );
};

export const list: Action = async (typed, io) => {
  const sheets = (await (await needCampaign(typed, io)).sheets()).all();
  if (sheets.length === 0)
    return io.warn('there are no characters yet. Make one with: wyrd character set Mira wp=48 psy=4');
  return printListing(
    { header: ['name', 'stats'], cells: sheets.map((sheet) => [sheet.name, inBrief(sheet)]), data: sheets },
    typed,
    io,
  );
};
