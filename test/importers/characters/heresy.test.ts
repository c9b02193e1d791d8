import { expect, test } from 'vitest';
import { parseCharacterFile } from '../../../src/importers/characters/formats.js';
import { reportOmissions } from '../../../src/importers/report.js';

/** Returns a character's stats, and the notes and report of the import. */
function read(document: object) {
  const { used, leftOut } = parseCharacterFile(JSON.stringify(document), 'the text', { stats: new Map(), inUse: [] });
  const report = [...(used[0]?.notes ?? []), ...reportOmissions(leftOut)].join('\n');
  return { stats: Object.fromEntries(used[0]?.stats ?? []), report };
}

const item = (type: string, name: string, system = {}) => ({ type, name, system });

function readNpc(items: object[], system = {}) {
  const characteristics = { ws: { base: 30 }, wp: { base: 30 }, s: { base: 45 }, t: { base: 40 } };
  return read({ name: 'Oda', type: 'npc', system: { characteristics, wounds: { max: 9 }, ...system }, items });
}

test('traits and talents are named with their ratings', () => {
  const { stats, report } = readNpc([
    item('trait', 'Daemonic', { rating: 3 }),
    item('trait', 'Unnatural Toughness', { rating: 2, rules: [{ key: 'AdjustToughness' }] }),
    item('talent', 'Heavy Hands', { rules: [{ key: 'FlatModifier', domain: 'damage' }] }),
    item('trait', 'Shy', { rules: [{ key: 'RollOption' }] }),
    item('trait', 'Machine (2)', { rules: [{ key: 'FlatModifier', domain: 'armour' }] }),
  ]);
  expect(stats).toMatchObject({ toughness: '40', armour: '2' });
  expect(report).toContain('1 Unnatural characteristic ("Unnatural Toughness (2)")');
  expect(report).toContain('2 traits ("Daemonic (3)" and "Shy")');
  expect(report).toContain('1 talent ("Heavy Hands")');
});

test('the import says when armour includes a trait', () => {
  expect(readNpc([item('trait', 'Natural Armour (3)')]).report).toContain('armour includes the points of a Machine or');
  expect(readNpc([item('armour', 'Coat', { locations: { body: 3 } })]).report).toBe('');
});

test.each([
  [item('trait', 'Psyker (Psy Rating 3)'), '3'],
  [item('trait', 'Psyker', { description: 'It has Psy Rating 5.' }), '5'],
  [item('talent', 'Psy Rating', { tier: 2 }), '2'],
  [item('trait', 'Psyker Hunter', { rating: 2 }), undefined],
])('a Psy Rating is read from a trait or a talent (%#)', (source, psy) => {
  expect(readNpc([source]).stats.psy).toBe(psy);
});

test('traits and skills that are only in the notes are reported', () => {
  const notes = 'A lurker. <b>Traits:</b> Shy, Daemonic (2), Unnatural Agility (1). Skills: Lore (Ash, Tar) +10.';
  const { report } = readNpc([], { details: { notes } });
  expect(report).toContain('1 Unnatural characteristic ("Unnatural Agility (1)")');
  expect(report).toContain('2 traits ("Shy" and "Daemonic (2)")');
  expect(report).toContain('1 skill ("Lore (Ash, Tar) +10")');
  expect(readNpc([], { details: { notes: 'It has many skills.' } }).report).toBe('');
});

test("an NPC's melee damage that is too low to hold its Strength Bonus is reported", () => {
  const weapon = (name: string, bonus: number) =>
    item('weapon', name, { class: 'melee', damage: { formula: '1d10+2', bonus } });
  const { stats, report } = readNpc([weapon('Club', 0), weapon('Saw', 2)]);
  expect(stats).toMatchObject({ 'club.strength': '0', 'saw.strength': '0' });
  expect(report).toBe('left out: 1 Strength Bonus that the written damage seems to lack ("Club: 1d10+2").');
});

test('a weapon that fires only bursts is reported', () => {
  const gun = (name: string, single: boolean) =>
    item('weapon', name, { class: 'ranged', damage: '1d10', rof: { single, full: 6 } });
  expect(readNpc([gun('Hose', false), gun('Rifle', true)]).report).toBe(
    'left out: 1 weapon quality ("Hose: no single shots").',
  );
});

test('a grenade that is classed as ranged is thrown, and its launcher is not', () => {
  const names = ['Ash Grenades (2)', 'Tarbomb', 'Grenade Launcher', 'Bombard'];
  const { stats } = readNpc(names.map((name) => item('weapon', name, { class: 'ranged', damage: '2d10' })));
  expect(Object.keys(stats).filter((stat) => stat.endsWith('.thrown'))).toEqual([
    'ash-grenades-2.thrown',
    'tarbomb.thrown',
  ]);
  expect(stats.wields).toBe('grenade-launcher');
});

test("a skill's advances are its bonus, unless its advancement gives one", () => {
  const readSkill = (more = {}) => readNpc([item('skill', 'Parry', { characteristic: 'ws', advances: 10, ...more })]);
  expect(readSkill().stats.parry).toBe('@ws+10');
  expect(readSkill().report).toContain('advances are added as its bonus');
  expect(readSkill({ advancement: 3 })).toMatchObject({ stats: { parry: '@ws+20' }, report: '' });
});

test('Dodge, Parry and Psy Rating are read from the notes, unless an item gives them', () => {
  const characteristics = { ws: { base: 30 }, wp: { base: 30 }, ag: { base: 35 } };
  const system = { characteristics, details: { notes: 'Traits: Psyker (PR 4). Skills: Dodge +20, Parry.' } };
  expect(readNpc([], system).stats).toMatchObject({ dodge: '@ag+20', parry: '@ws', psy: '4' });
  expect(readNpc([item('trait', 'Psyker (2)')], system).stats.psy).toBe('2');
});

test('an Unnatural characteristic that is also a trait is reported once', () => {
  const characteristics = { ws: { base: 30 }, wp: { base: 30 }, toughness: { base: 40, unnatural: 4 } };
  expect(readNpc([item('trait', 'Unnatural Toughness (x2)')], { characteristics }).report).toBe(
    'left out: 1 Unnatural characteristic ("toughness 4").',
  );
});

test("an actor in another project's layout is refused as that", () => {
  const characteristics = { ws: '40', per: '30', wp: '35' };
  expect(() => readNpc([], { characteristics })).toThrow("its layout is another project's");
});

test('a size that is not average is reported, and so is any other combat figure that is not read', () => {
  expect(readNpc([], { size: 6, forceShield: { rating: 30 }, age: 50 }).report).toContain(
    '2 modifiers that wyrd does not apply ("size: 6" and "forceShield.rating: 30")',
  );
  for (const size of [4, 'Average']) expect(readNpc([], { size }).report).toBe('');
});

test('a weapon that is left out is reported with its damage', () => {
  const { report } = readNpc([item('weapon', 'Net', { damage: '' }), item('weapon', 'Orb', { damage: 'varies' })]);
  expect(report).toContain('with no damage ("Net")');
  expect(report).toContain('whose damage wyrd cannot roll ("Orb: varies")');
});
