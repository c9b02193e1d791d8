import { describe, expect, test } from 'vitest';
import { SKILLS } from '../../../src/importers/characters/dnd5e/stats.js';
import { parseCharacterFile } from '../../../src/importers/characters/formats.js';
import { reportOmissions } from '../../../src/importers/report.js';

/** Returns the first character's stats, and the report of what was left out. */
function read(content) {
  const { used, leftOut } = parseCharacterFile(JSON.stringify(content), 'the text', { stats: new Map(), inUse: [] });
  return { stats: Object.fromEntries(used[0].stats), report: reportOmissions(leftOut).join('\n') };
}

const SCORES = { str: 14, dex: 12, con: 10, int: 10, wis: 10, cha: 10 };
const monster = (fields) => ({ name: 'Newt', source: 'Home', ac: [12], hp: { average: 9 }, ...SCORES, ...fields });
const actor = (items, traits = {}) => ({
  name: 'Newt',
  type: 'npc',
  system: {
    abilities: Object.fromEntries(Object.entries(SCORES).map(([key, value]) => [key, { value }])),
    attributes: { ac: { calc: 'flat', flat: 12 }, hp: { max: 9 } },
    traits,
  },
  items,
});

describe('a resistance', () => {
  test.each([
    ['acid; While wet: cold; fire', 'acid', 'while wet: cold, fire'],
    ['acid; slashing; piercing; bludgeoning from iron', 'acid', 'slashing, piercing, bludgeoning from iron'],
    ['slashing; piercing and bludgeoning from iron', 'slashing', 'piercing, bludgeoning from iron'],
    ['acid, cold, or fire', undefined, 'acid, cold, or fire'],
  ])('keeps its condition in %j', (custom, resists, clause) => {
    const { stats, report } = read(actor([], { dr: { custom } }));
    expect(stats.resists).toBe(resists);
    expect(report).toBe(`left out: 1 resistance or immunity with a condition ("${clause}").`);
  });

  test("to Foundry's physical type has a condition", () => {
    expect(read(actor([], { dr: { value: ['physical'] } })).report).toContain(
      'with a condition ("bludgeoning, piercing, slashing from nonmagical attacks")',
    );
  });

  test('is reported whole, or cut between words', () => {
    const note = `from ${'very '.repeat(12)}blunt spoons`;
    expect(read(monster({ resist: [{ resist: ['slashing'], note }] })).report).toContain(`"slashing ${note}"`);
    expect(read(monster({ resist: [{ resist: ['slashing'], note: 'wooden '.repeat(40) }] })).report).toContain(
      ' wooden..."',
    );
  });

  test('after a conditional entry of 5etools stays plain', () => {
    expect(read(monster({ resist: [{ preNote: 'While wet:', resist: ['fire'] }, 'cold'] })).stats.resists).toBe('cold');
  });
});

describe("an attack's text", () => {
  const readJab = (text) =>
    read(monster({ action: [{ name: 'Jab', entries: [`{@atk mw} {@hit 3} to hit. ${text}`] }] }));

  test.each([
    [
      '{@h}4 (1d4 + 2) acid damage. Or {@hit 5} to hit. {@h}3 (1d6) acid damage.',
      '1d4+2',
      'acid',
      'in some cases 1d6 acid',
    ],
    ['{@h}4 (1d4 + 2) Cold or Fire damage.', '1d4+2', undefined, 'cold or fire damage'],
    ['{@h}4 (1d4 + 2) damage of any type.', '1d4+2', undefined, 'its type, which was not found'],
    ['{@h}4 (1d4 + 2) cold, magic damage.', '1d4+2', 'cold', 'cold, magic damage'],
    ['{@h}4 ({@damage 1d4 + 2}) punti di gelo.', '1d4+2', undefined, 'its type, which was not found'],
    ['{@h}4 (1d4 + 2 cold damage), and it slips.', '1d4+2', 'cold', 'a further effect'],
    ['{@h}1 cold damage, and it is prone.', '1', 'cold', 'an effect (prone)'],
    ['{@h}4 (1d4 + 2) cold damage and 4 (1d6 + 1) cold damage. It slips.', '1d4+1d6+3', 'cold', 'a further effect'],
    [
      '{@h}2 (1d4) cold damage, or 3 (1d6) cold damage if wet, plus 1 cold damage.',
      '1d4+1',
      'cold',
      'in some cases 1d6 cold',
    ],
    [
      '{@h}2 (1d4) cold damage, or 2 (1d4) cold damage plus 2 (1d4) cold damage if wet.',
      '1d4',
      'cold',
      'in some cases 1d4 cold',
    ],
  ])('%s', (text, damage, type, extra) => {
    const { stats, report } = readJab(text);
    expect([stats['jab.bonus'], stats['jab.damage'], stats['jab.type']]).toEqual(['3', damage, type]);
    expect(report).toBe(`left out: 1 part of an attack ("Jab: ${extra}").`);
  });

  test.each(['{@h}1d4 + 2 + its age cold damage.', '{@h}It must make a DC 9 save or take 2 (1d4) cold damage.'])(
    'gives no weapon if the damage of every hit is not known: %s',
    (text) => expect(readJab(text).report).toContain('1 attack without a skill or damage that wyrd can roll ("Jab")'),
  );

  test.each(['7 (1 d10 + 2)', '7 (ld1O + 2)', '7 {@damage 1d10 + 2}'])('has its dice read from %s', (roll) => {
    const { stats, report } = readJab(`{@h}${roll} cold damage.`);
    expect([stats['jab.damage'], stats['jab.type'], report]).toEqual(['1d10+2', 'cold', '']);
  });

  test('is not the bonus of a list of spells', () => {
    const action = [{ name: 'Spells', entries: ['It casts one ({@hit 3} to hit with spell attacks).'] }];
    expect(read(monster({ action })).report).toBe('left out: 1 action.');
  });

  test('names an action with damage and a saving throw, and counts others', () => {
    const action = [
      { name: 'Sneeze {@recharge 5}', entries: ['A {@dc 11} save, or 7 ({@damage 2d6}) acid damage.'] },
      { name: 'Wink', entries: ['A {@dc 11} save, or it blushes.'] },
    ];
    expect(read(monster({ action })).report).toBe(
      'left out: 1 action with damage and a saving throw ("Sneeze (recharge 5-6)").\nleft out: 1 action.',
    );
  });
});

describe('a Foundry attack', () => {
  const parts = [['1d6 + @mod', 'cold']];
  const jab = (value, system = {}, more = {}) => ({
    type: 'weapon',
    name: 'Jab',
    system: { actionType: 'mwak', damage: { parts }, description: { value }, ...system },
    ...more,
  });
  const HIT = '<p>Melee Weapon Attack: [[/r 1d20+4]] (+4) to hit. Hit: 5 ([[/r 1d6 + 2]]) cold damage';

  test.each([
    [' plus 4 ([[/r 1d8]]) damage of any type.', {}, 'plus 1d8'],
    ['. A DC 9 save, or it sleeps.', {}, 'an effect with DC 9'],
    ['. A [[/save con 9]], or it sleeps.', { save: { ability: 'con' } }, 'an effect with DC 9'],
    [', and it is @UUID[a.b]{grappled}.', {}, 'an effect (grappled)'],
    [', and it slips.', {}, 'a further effect'],
    [
      ', or 6 (1d8 + 2) cold damage in two hands.',
      { damage: { parts, versatile: '1d8  + @mod' } },
      'its versatile damage, 1d8+2',
    ],
    ['.', { formula: '2d4' }, 'its other formula, 2d4'],
  ])('reports what its description or another formula adds: %s', (rest, system, extra) => {
    const { stats, report } = read(actor([jab(HIT + rest, system)]));
    expect(stats['jab.damage']).toBe('1d6+2');
    expect(report).toBe(`left out: 1 part of an attack ("Jab: ${extra}").`);
  });

  test('takes its damage from the description if it stores none', () => {
    const { stats, report } = read(actor([jab(`${HIT}.</p><p>The Newt attacks with its Jab.</p>`, { damage: {} })]));
    expect(stats).toMatchObject({ 'jab.damage': '1d6+2', 'jab.type': 'cold' });
    expect(report).toBe('');
  });

  test.each([
    'Attack: [[/r 1d20+@mod+@prof # Jab]]{+4} to hit. Hit: 5 [[/r 1d6+@mod # Jab]]{1d6 + 2} cold damage.',
    'Attack +4, one target. Hit : 5 (1d6+2) cold damage. Newt attacks with their Jab.',
    'A stick. [[/r 1d6]] cold, and light to carry.',
  ])('has nothing to report in %s', (value) => expect(read(actor([jab(value)])).report).toBe(''));

  test('of a monster is wielded in the order of the file, even if it is a feature', () => {
    expect(read(actor([jab('', {}, { type: 'feat', name: 'Trick' }), jab('')])).stats.wields).toBe('trick');
  });

  test('reports a bonus that differs and has no colon before it', () => {
    expect(read(actor([jab('Melee Attack +9, one target.')])).report).toContain('"Jab: +9 to hit, not 4"');
  });

  test('reports inline rolls that differ from its figures', () => {
    expect(read(actor([jab('Attack: [[/r 1d20+7]] (+7) to hit. Hit: 3 ([[/r 1d4 + 1]]) cold damage.')])).report).toBe(
      `left out: 1 description with figures other than the attack's own ("Jab: +7 to hit, not 4, and 1d4+1 damage, not 1d6+2").`,
    );
  });

  test("reports an activity's effect, and its dice in two hands", () => {
    const activities = { a: { type: 'attack', effects: [{ _id: 'e' }] } };
    const system = { activities, properties: ['ver'], damage: { base: { denomination: 6, types: ['cold'] } } };
    const { report } = read(actor([jab('', system, { effects: [{ _id: 'e', statuses: ['stunned'] }] })]));
    expect(report).toContain('("Jab: its versatile damage, 1d8+2" and "Jab: an effect (stunned)")');
  });

  test('has the numbers in its damage added up', () => {
    const damage = { parts: [['1d8 + 5 + @mod + 1d6', 'cold']] };
    expect(read(actor([jab('', { damage })])).stats['jab.damage']).toBe('1d8+1d6+7');
  });

  test.each([
    ['reaction', false],
    ['action', true],
  ])('is wielded before a feature that takes one %s', (type, equipped) => {
    const trick = jab('', { activation: { type } }, { type: 'feat', name: 'Trick' });
    expect(read({ ...actor([trick, jab('', { equipped })]), type: 'character' }).stats.wields).toBe('jab');
  });

  test.each([
    { actionType: 'save', save: { ability: 'dex' }, damage: { parts } },
    { activities: { a: { type: 'save', damage: { parts: [{ denomination: 6 }] } } } },
    { description: { value: 'A DC 9 save, or 3 ([[/r 1d6]]) cold damage.' } },
  ])('is named if it has damage and a saving throw (%#)', (system) => {
    expect(read(actor([{ type: 'feat', name: 'Sneeze', system }])).report).toBe(
      'left out: 1 feature with damage and a saving throw ("Sneeze").',
    );
  });
});

test.each([
  [{ proficiency: 2 }, '+7'],
  [{ advantageMode: 'adv' }, '+1 with advantage'],
  [4, '+4'],
  [{ initiative: 1 }, undefined],
])('the initiative %j of a 5etools monster is reported as %s', (initiative, bonus) => {
  expect(/\((.*)\)/.exec(read(monster({ cr: '5', initiative })).report)?.[1]).toBe(bonus);
});

const withArmourClass = (ac, items = []) => {
  const base = actor(items);
  return { ...base, system: { ...base.system, attributes: { ac, hp: { max: 9 } } } };
};

test("an item's effect counts once if the actor's copy has no origin", () => {
  const ward = { label: 'Ward', transfer: true, changes: [{ key: 'system.attributes.ac.bonus', mode: 2, value: '2' }] };
  const newt = withArmourClass({ calc: 'default' }, [{ type: 'equipment', name: 'Ring', effects: [ward] }]);
  expect(read({ ...newt, effects: [{ ...ward, origin: null }] }).stats.ac).toBe('13');
});

test('an armour class formula may use the older name for armour', () => {
  const formula = '@attributes.ac.base + @abilities.dex.mod + 3';
  expect(read(withArmourClass({ calc: 'custom', formula })).stats.ac).toBe('14');
});

const weapon = (name, dice, system = {}, fields = {}) => ({
  name,
  type: 'weapon',
  system: { actionType: 'mwak', damage: { parts: [[`${dice} + @mod`, 'cold']] }, ...system },
  ...fields,
});

test.each([
  [{}, '5', '1d6+3', ''],
  [{ origin: null }, '4', '1d6+2', ''],
  [{ duration: { seconds: 60 } }, '4', '1d6+2', 'left out: 1 enchantment in whole or part ("Jab: Keen").'],
])('an enchantment with %j gives a bonus of %s', (fields, bonus, damage, report) => {
  const changes = [
    { key: 'system.magicalBonus', mode: 4, value: '1' },
    { key: 'system.properties', mode: 2, value: 'mgc' },
    { key: 'name', mode: 5, value: 'Keen {}' },
  ];
  const effects = [{ type: 'enchantment', name: 'Keen', origin: 'Item.other', transfer: true, changes, ...fields }];
  expect(read(actor([weapon('Jab', '1d6', {}, { effects })]))).toMatchObject({
    stats: { 'jab.bonus': bonus, 'jab.damage': damage },
    report,
  });
});

test.each([
  { flags: { dnd5e: { jackOfAllTrades: true } } },
  { effects: [{ name: 'Jack', changes: [{ key: 'flags.dnd5e.jackOfAllTrades', mode: 5, value: 'true' }] }] },
])('Jack of All Trades adds half proficiency to skills, and not to saves (%#)', (fields) => {
  const { stats, report } = read({ ...actor([]), ...fields });
  expect([stats.athletics, stats.perception, stats['str-save']]).toEqual(['3', '1', undefined]);
  expect(report).toBe('left out: 1 special trait ("jack of all trades, except on skills").');
});

test('current hit points above the maximum are reported', () => {
  const newt = actor([]);
  Object.assign(newt.system.attributes.hp, { value: 14 });
  expect(read(newt).report).toBe('left out: 1 current hp above the full value ("14").');
});

const strike = (name, target = 'one target', hit = '5 (1d6 + 2) cold damage') => ({
  name,
  entries: [`Melee Weapon Attack: +4 to hit, reach 5 ft., ${target}. Hit: ${hit}.`],
});

test.each([
  ['9 (1d6 + 2 plus 1d4) cold damage', '1d6+1d4+2'],
  ['ll (2d8 + 2) cold damage', '2d8+2'],
])('a hit of %s keeps its dice and its type', (hit, damage) => {
  const { stats, report } = read(monster({ action: [strike('Jab', undefined, hit)] }));
  expect([stats['jab.damage'], stats['jab.type'], report]).toEqual([damage, 'cold', '']);
});

test('a translated 5e-database monster is read by its indexes and its damage fields', () => {
  const roll = (damage_dice, index) => ({ damage_dice, damage_type: { index, name: 'Zed' } });
  const { stats, report } = read({
    ...{ name: 'Newt', armor_class: 12, hit_points: 9, strength: 8, dexterity: 8, constitution: 8 },
    ...{ intelligence: 8, wisdom: 8, charisma: 8 },
    proficiencies: [
      { value: 6, proficiency: { index: 'saving-throw-con', name: 'Zed: KON' } },
      { value: 3, proficiency: { index: 'skill-sleight-of-hand', name: 'Zed: Zod' } },
    ],
    actions: [
      { name: 'Ram', desc: 'Zed: +2 zod. Zud: 7 (2d6) zad.', damage: [roll('10', 'cold')] },
      {
        name: 'Nip',
        desc: 'Zed: +0 zod. Zud: 1 zid 5 (2d4) zad.',
        attack_bonus: 0,
        damage: [roll('1', 'cold'), roll('2d4', 'acid')],
      },
    ],
  });
  expect(stats).toMatchObject({
    'con-save': '6',
    'sleight-of-hand': '3',
    'ram.damage': '2d6',
    'nip.bonus': '0',
    'nip.damage': '1',
    'nip.type': 'cold',
  });
  expect(report).toBe('left out: 2 parts of attacks ("Ram: its type, which was not found" and "Nip: plus 2d4 acid").');
});

test.each([
  [
    'Zed: +7 zod. Zud: 5 (1d6 + 2) zad.',
    `left out: 1 description with figures other than the attack's own ("Jab: +7 to hit, not 4").`,
  ],
  ['Zed 1d20+4 zod, 1d6+2 zad.', ''],
])('a description in another language, %j, is compared with its attack', (value, report) => {
  expect(read(actor([weapon('Jab', '1d6', { description: { value } })])).report).toBe(report);
});

test.each([
  [
    strike('Gnaw', 'one prone creature'),
    'jab',
    'left out: 1 part of an attack ("Gnaw: only against one prone creature").',
  ],
  [strike('Gnaw (Recharge 6)'), 'jab', ''],
  [strike('Gnaw', 'one creature not grappled by the newt'), 'gnaw', ''],
])('an attack with limited uses or targets is wielded last (%#)', (first, wields, report) => {
  expect(read(monster({ action: [first, strike('Jab')] }))).toMatchObject({ stats: { wields }, report });
});

test('a character wields the most damaging of its equipped weapons', () => {
  const trained = { proficient: true };
  const items = [
    weapon('Pin', '1d4', trained),
    weapon('Club', '1d8', { proficient: false }),
    weapon('Rod', '1d8', trained),
  ];
  expect(read({ ...actor(items), type: 'character' }).stats.wields).toBe('rod');
});

describe('an attack roll outside the usual list', () => {
  test.each([
    ['bonus', 'bonus action'],
    ['reaction', 'reaction'],
    ['legendary', 'legendary action'],
  ])('is an item if it is in the list %s', (list, kind) => {
    expect(read(monster({ [list]: [strike('Flick')], action: [strike('Jab')] }))).toMatchObject({
      stats: { 'flick.bonus': '4', 'flick.damage': '1d6+2', wields: 'jab' },
      report: `left out: 1 part of an attack ("Flick: only as a ${kind}").`,
    });
  });

  test("is an item if only a monster's description has it", () => {
    const system = { activation: { type: 'action' }, description: { value: strike('').entries[0] } };
    expect(read(actor([{ type: 'feat', name: 'Jab', system }]))).toMatchObject({
      stats: { 'jab.bonus': '4', 'jab.damage': '1d6+2' },
      report: '',
    });
  });

  test.each([
    [monster({ trait: [strike('Pet')] }), 'trait with an attack roll ("Pet")'],
    [
      monster({ trait: [{ name: 'Sly', entries: ['A hit deals an extra 3 (1d6) damage.'] }] }),
      'trait with extra damage ("Sly")',
    ],
    [actor([weapon('Glove', '1d4', {}, { type: 'equipment' })]), 'equipment item with an attack roll ("Glove")'],
  ])('is otherwise named (%#)', (content, named) => expect(read(content).report).toBe(`left out: 1 ${named}.`));
});

test.each([
  [actor([weapon('Bolt', '1d4', { consumableType: 'ammo' }, { type: 'consumable' })]), 'consumable'],
  [actor([weapon('Candle', '1', {}, { type: 'consumable' })]), 'consumable'],
  [
    actor([{ type: 'spell', effects: [{ type: 'enchantment', origin: 'x', changes: [{ key: 'system.level' }] }] }]),
    'spell',
  ],
  [monster({ trait: [{ name: 'Icy', entries: ['An extra 1d6 cold damage (included in its attacks).'] }] }), 'trait'],
])('what changes no figure is only counted (%#)', (content, kind) => {
  expect(read(content).report).toBe(`left out: 1 ${kind}.`);
});

test('stored damage that the text makes depend on a save has its type, and the condition is reported', () => {
  const desc =
    'Ranged Weapon Attack: +4 to hit. Hit: The target must make a DC 11 save, taking 7 (2d6) acid damage if it fails.';
  const scores = { strength: 8, dexterity: 8, constitution: 8, intelligence: 8, wisdom: 8, charisma: 8 };
  const actions = [{ name: 'Spit', desc, damage_dice: '2d6' }];
  const { stats, report } = read({ name: 'Newt', armor_class: 12, hit_points: 9, ...scores, actions });
  expect(stats).toMatchObject({ 'spit.damage': '2d6', 'spit.type': 'acid' });
  expect(report).toContain('Spit: the condition on its 2d6 acid, which every hit now deals');
});

test('an active effect that changes attacks is named', () => {
  const effects = [{ name: 'Steady Aim', changes: [{ key: 'system.bonuses.rwak.attack', mode: 2, value: '-5' }] }];
  const { used } = parseCharacterFile(JSON.stringify({ ...actor([]), effects }), 'the text', {
    stats: new Map(),
    inUse: [],
  });
  expect(used[0].notes).toEqual(['attacks include the active effect "Steady Aim".']);
});

test.each([
  ['npc', '4'],
  ['character', '3'],
  ['vehicle', '2'],
])('the proficiency of a Foundry %s with no class gives a bonus of %s', (type, bonus) => {
  const bite = weapon('Bite', '1d4', { proficient: 1 });
  expect(read({ ...actor([bite]), type }).stats['bite.bonus']).toBe(bonus);
});

test('a term of another type is split off a Foundry formula or bonus, and reported', () => {
  const hero = actor([weapon('Axe', '1d8[slashing] + 1d4[Fire]')]);
  const { stats, report } = read({
    ...hero,
    system: { ...hero.system, bonuses: { mwak: { damage: '1d6[radiant] + 1' } } },
  });
  expect(stats['axe.damage']).toBe('1d8+3');
  expect(report).toContain('"Axe: plus 1d4 fire" and "Axe: plus 1d6 radiant"');
});

test("an actor from a fork of the system is read if it has the system's skills", () => {
  const fork = { ...actor([]), _stats: { systemId: 'newtlands' } };
  const skills = Object.fromEntries(Object.keys(SKILLS).map((key) => [key, { value: 0 }]));
  expect(read({ ...fork, system: { ...fork.system, skills } }).stats.hp).toBe('9');
  expect(() => read(fork)).toThrow('newtlands');
});

test("a Foundry weapon whose damage is a class's die adds the ability's modifier", () => {
  const advancement = [{ configuration: { identifier: 'die', scale: { 1: { faces: 4 } } } }];
  const monk = { name: 'Monk', type: 'class', system: { identifier: 'monk', levels: 1, advancement } };
  const base = { custom: { enabled: true, formula: '@scale.monk.die' }, types: ['cold'] };
  const fist = { name: 'Fist', type: 'weapon', system: { activities: { a: { type: 'attack' } }, damage: { base } } };
  expect(read(actor([monk, fist])).stats['fist.damage']).toBe('d4+2');
});

test("a monster in 5etools' earliest layout is read", () => {
  const text = ['Melee Weapon Attack: +4 to hit. Hit: 5 (1d6+2) cold damage.'];
  const figures = { ac: '15 (scales)', hp: '9 (2d8)', cr: '1/4', passive: '10', save: 'Dex +3', immune: 'fire' };
  const lists = { action: [{ name: 'Bite', text }], reaction: { name: 'Duck', text: ['It ducks.'] } };
  const { stats, report } = read(monster({ ...figures, ...lists }));
  expect(stats).toMatchObject({ ac: '15', hp: '9', 'dex-save': '3', immune: 'fire', 'bite.damage': '1d6+2' });
  expect(report).toBe('left out: 1 reaction.');
});

test("an attack's own d20 is not reported as damage", () => {
  const entries = ['Melee Weapon Attack: 1d20+4 (+4) to hit. Hit: 5 (1d6 + 2) cold damage.'];
  const { stats, report } = read(monster({ action: [{ name: 'Bite', entries }] }));
  expect([stats['bite.bonus'], report]).toEqual(['4', '']);
});
