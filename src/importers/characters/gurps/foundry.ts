// Imports an actor from Foundry VTT's GURPS system.

import { isObject } from '../../../engine/parsing/json.js';
import { toStrictNumber } from '../../../engine/parsing/values.js';
import { refuse } from '../../../engine/util/refusal.js';
import { formatSigned } from '../../../engine/util/text.js';
import { entriesAt, listAt, numberAt, textAt, valueAt } from '../../json.js';
import type { CharacterFormat, SheetBuilder } from '../draft.js';
import { getSystemData, listActorParts } from '../foundry.js';
import { addGurpsAttacks, type GurpsAttack, setTorsoDr } from './combat.js';
import { joinDamages } from './damage.js';
import { listRows } from './foundry-rows.js';
import { leaveOutRules } from './foundry-unapplied.js';
import { setSkillLevels } from './skills.js';

/** Scores stored outside `attributes`: Foundry's key, and the stat's name. */
const SECONDARY_SCORES = {
  basicspeed: 'basic speed',
  basicmove: 'basic move',
  frightcheck: 'fright check',
  vision: 'vision',
  hearing: 'hearing',
  tastesmell: 'taste smell',
  touch: 'touch',
};

/** The lists of an actor besides its attacks, and what each holds. */
const LISTS = {
  ads: 'trait',
  skills: 'skill',
  spells: 'spell',
  'equipment.carried': 'equipment item',
  'equipment.other': 'equipment item',
};

const isContainer = (row: unknown) => ['contains', 'collapsed'].some((key) => listAt(row, key).length > 0);

/**
 * Returns the first positive number among an entry's `import`, `value` and `level` fields and the entry itself, or
 * undefined.
 */
function readScore(entry: unknown): number | undefined {
  const values = [...['import', 'value', 'level'].map((key) => valueAt(entry, key)), entry];
  return values.map(toStrictNumber).find((score) => score > 0);
}

/** Sets the attributes. Throws a `Refusal` if none has a score. */
function readAttributes(system: unknown, sheet: SheetBuilder): void {
  if (!listAt(system, 'attributes').some(readScore))
    refuse('it is a Foundry VTT actor for GURPS whose attributes are not filled in.');
  for (const [name, entry] of entriesAt(system, 'attributes')) {
    // The system overwrites `value` with `import` on loading, so a saved `value` can be a stale default.
    const score = numberAt(entry, 'import') ?? readScore(entry);
    // Quintessence is optional. Where it is not used it is 0, or the default of 10 with no pool of points.
    if (name !== 'QN' || (score && (score !== 10 || numberAt(system, 'QP.max')))) sheet.set(name, score);
  }
}

/** Replaces `sw` or `thr` at the start of some damage with the actor's dice for it. */
function resolveBasicDamage(damage: string, system: unknown): string {
  return damage.replace(/^(sw|thr)(?:ing|ust)?([+-]\d+)?/i, (whole, kind: string, adds = '0') => {
    const basic = textAt(system, kind.toLowerCase() === 'sw' ? 'swing' : 'thrust');
    const [, dice, basicAdds = 0] = /^(\d+d)6?([+-]\d+)?$/.exec(basic) ?? [];
    const total = Number(adds) + Number(basicAdds);
    return dice ? `${dice}${total ? formatSigned(total) : ''}` : whole;
  });
}

/** Finds the equipment with an attack's name, or else with the most of its first words. */
function findGear(gear: ReadonlyMap<string, unknown>, name: string): unknown {
  const starts = [...name.slice(0, 200).matchAll(/[ ,]/g)].map(({ index }) => name.slice(0, index));
  return [name, ...starts.reverse()].map((start) => gear.get(start)).find(Boolean);
}

/** Returns the Defense Bonus of a shield, which the system keeps apart from the defences. */
const getDefenceBonus = (system: unknown, defence: string) => numberAt(system, `defenses.${defence}.bonus`) ?? 0;

function readAttacks(system: unknown, sheet: SheetBuilder): void {
  const gear = new Map(
    [...listRows(system, 'equipment.other'), ...listRows(system, 'equipment.carried')].map((row) => [
      textAt(row, 'name'),
      row,
    ]),
  );
  const spells = new Set(listRows(system, 'spells').map((row) => textAt(row, 'name')));
  // A figure that is typed as `11+2` has its bonus already.
  const withBonus = (defence: string, figure: string) => {
    const bonus = getDefenceBonus(system, defence);
    return bonus ? figure.replace(/^[1-9]\d*[UF]?$/, `$&${formatSigned(bonus)}`) : figure;
  };
  const melee = new Set(listRows(system, 'melee'));
  const attacks = [...melee, ...listRows(system, 'ranged')].map((row): GurpsAttack => {
    const item = findGear(gear, textAt(row, 'name'));
    sheet.use(item);
    const isReady = valueAt(item, 'equipped') && valueAt(item, 'carried') !== false;
    return {
      name: textAt(row, 'name'),
      usage: textAt(row, 'mode'),
      isStowed: item !== undefined && !isReady,
      isSpell: !item && spells.has(textAt(row, 'name')),
      isMelee: melee.has(row),
      level: readScore(row),
      damage: resolveBasicDamage(textAt(row, 'damage') || joinDamages(listAt(row, 'damage').map(String)), system),
      parry: withBonus('parry', textAt(row, 'parry')),
      block: withBonus('block', textAt(row, 'block')),
      rateOfFire: textAt(row, 'rof'),
      shots: textAt(row, 'shots'),
      recoil: textAt(row, 'rcl'),
      modifiers: textAt(row, 'notes').split(/; ?/),
      usageNotes: '',
      notes: textAt(row, 'notes'),
    };
  });
  const own = (defence: string) => withBonus(defence, textAt(system, `equipped${defence}`, defence));
  addGurpsAttacks(sheet, attacks, { parry: own('parry'), block: own('block') });
}

/** Sets `dodge` and the torso's `dr`. Parry and block are set with the attacks. */
function readDefences(system: unknown, sheet: SheetBuilder): void {
  // `currentdodge` is the last choice, because it is halved for someone who is reeling.
  const load = listAt(system, 'encumbrance').find((level) => valueAt(level, 'current'));
  const dodges = [valueAt(load, 'dodge'), valueAt(system, 'dodge'), valueAt(system, 'currentdodge')];
  const [dodge, bonus] = [dodges.map(readScore).find(Boolean), getDefenceBonus(system, 'dodge')];
  sheet.set('dodge', dodge && dodge + bonus);
  if (bonus) sheet.notes.push('Dodge, Parry and Block include the Defense Bonus of an equipped shield.');
  setTorsoDr(
    sheet,
    listAt(system, 'hitlocations').map((location) => {
      const text = textAt(location, 'import', 'dr');
      const [, base, rest] = /^(\d+)(.*)/.exec(text) ?? [];
      const added = (numberAt(location, 'drItem') ?? 0) + (numberAt(location, 'drMod') ?? 0);
      const split = entriesAt(location, 'split').map(([type, dr]) => `${dr} against ${type}`);
      return {
        name: textAt(location, 'where'),
        dr: base === undefined ? undefined : Math.max(0, Number(base) + added),
        special: rest ? [text, ...split] : split,
      };
    }),
  );
}

function readSkills(system: unknown, sheet: SheetBuilder): void {
  const learned = (['skills', 'spells'] as const)
    .flatMap((list) => listRows(system, list).map((row) => ({ row, kind: LISTS[list] })))
    .map(({ row, kind }) => ({ row, kind, name: textAt(row, 'name'), level: readScore(row) ?? 0 }))
    .filter(({ name, level }) => name && level);
  setSkillLevels(sheet, learned);
  for (const { row } of learned) sheet.use(row);
}

export const FOUNDRY_GURPS: CharacterFormat = {
  recognises: (actor) => ['ST', 'IQ'].every((key) => isObject(valueAt(getSystemData(actor), `attributes.${key}`))),
  namePath: 'name',
  essentials: ['hp', 'dodge', 'dr'],
  listParts(actor) {
    const rows = Object.entries(LISTS).flatMap(([list, kind]) =>
      listRows(getSystemData(actor), list).map((source) => ({ source, kind })),
    );
    // The system copies each Foundry item into one of the actor's own lists.
    const copied = new Set(rows.map(({ source }) => textAt(source, 'itemid')).filter(Boolean));
    const entries = rows.filter(({ source, kind }) => kind === 'equipment item' || !isContainer(source));
    return [...entries, ...listActorParts(actor).filter(({ source }) => !copied.has(textAt(source, '_id')))];
  },
  read(actor, sheet) {
    const system = getSystemData(actor);
    readAttributes(system, sheet);
    for (const [key, name] of Object.entries(SECONDARY_SCORES)) sheet.set(name, readScore(valueAt(system, key)));
    for (const pool of ['HP', 'FP'])
      sheet.set(pool, numberAt(system, `${pool}.max`) || undefined, numberAt(system, `${pool}.value`));
    readDefences(system, sheet);
    readAttacks(system, sheet);
    readSkills(system, sheet);
    leaveOutRules(system, sheet);
  },
};
