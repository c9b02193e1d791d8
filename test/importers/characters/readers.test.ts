import { describe, expect, test } from 'vitest';
import { parseCharacterFile } from '../../../src/importers/characters/formats.js';
import { reportOmissions } from '../../../src/importers/report.js';

/** Returns the first character's stats as `STAT=VALUE` words, and the report of what was left out. */
function read(content) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  const { used, leftOut } = parseCharacterFile(text, 'the text', { stats: new Map(), inUse: [] });
  return { stats: used[0].stats.map((pair) => pair.join('=')), report: reportOmissions(leftOut).join('\n') };
}

const including = (words) => expect.arrayContaining(words.split(' '));
const item = (type, name, system = {}, more = {}) => ({ type, name, system, ...more });

describe('a Foundry dnd5e actor', () => {
  const scores = { str: 12, dex: 18, con: 14, int: 10, wis: 13, cha: 8 };
  const abilities = Object.fromEntries(Object.entries(scores).map(([key, value]) => [key, { value }]));
  const levels = { type: 'HitPoints', value: { 1: 'max', 2: 'avg', 3: 3, 4: 'avg', 5: 'avg' } };
  const hero = (items, system = {}, more = {}) => ({
    name: 'Wren',
    type: 'character',
    system: {
      abilities: { ...abilities, dex: { value: 18, proficient: 1 } },
      attributes: { ac: { calc: 'default', flat: 99 }, hp: { value: 30, max: null } },
      skills: { ste: { value: 2 }, per: { value: 1 } },
      traits: { weaponProf: { value: ['mar'] } },
      ...system,
    },
    items: [item('class', 'Scout', { levels: 5, hitDice: 'd8', advancement: [levels] }), ...items],
    ...more,
  });

  test('gets hit points, armour class, saves and skills from its levels and equipped gear', () => {
    const { stats, report } = read(
      hero([
        item('equipment', 'Plate', { type: { value: 'heavy' }, armor: { value: 18 }, equipped: false }),
        item('equipment', 'Scale', { type: { value: 'medium' }, armor: { value: 14, dex: 2 }, equipped: true }),
        item('equipment', 'Buckler', { armor: { type: 'shield', value: 2 }, equipped: true }),
        item('spell', 'Spark'),
        item('spell', 'Mist'),
      ]),
    );
    expect(stats).toEqual(including('hp=36 current-hp=30 ac=18 dex-save=7 stealth=10 persuasion=2'));
    expect(report).toBe('left out: 1 class, 1 equipment item, 2 spells.');
  });

  test('is found in a wrapper, and names a weapon that makes no attack roll', () => {
    const { stats, report } = read({ exported: 'today', actor: hero([item('weapon', 'Pike', { actionType: null })]) });
    expect(stats).toContain('hp=36');
    expect(report).toContain('left out: 1 weapon with no attack roll ("Pike").');
  });

  test('reports a typed armour class and a described bonus that its own figures contradict', () => {
    const bite = { actionType: 'mwak', damage: { parts: [['1d4', 'piercing']] }, proficient: false };
    const description = { value: '<em>Melee Weapon Attack:</em><b>+6 to hit</b>' };
    const attributes = { ac: { calc: 'default', flat: 17 }, hp: { max: 9 } };
    const { report } = read(hero([item('weapon', 'Bite', { ...bite, description })], { attributes }, { type: 'npc' }));
    expect(report).toContain('1 typed armour class that Foundry ignores too ("17, not 14")');
    expect(report).toContain('"Bite: +6 to hit, not 1"');
  });

  test.each([
    [{ weaponType: 'simpleM' }, 4],
    [{ type: { value: 'simpleM' } }, 1],
  ])("gives a melee weapon's ranged attack the ability that its version does (%#)", (type, bonus) => {
    const spear = { ...type, actionType: 'rwak', proficient: false, damage: { parts: [['1d6', 'piercing']] } };
    expect(read([{ ...hero([]), name: '#[CF_tempEntity]' }, hero([item('weapon', 'Spear', spear)])]).stats).toContain(
      `spear.bonus=${bonus}`,
    );
  });

  test.each([
    ['plus 5 (2d4) fire damage.', '2d4+2d4'],
    ['plus 5 (2d4) fire damage if it is night.', '2d4'],
    ['. If it is night, the target takes an extra 5 (2d4) fire damage.', '2d4'],
    ['. It bleeds for 5 (2d4) fire damage at the start of its turns.', '2d4'],
    ['.', '2d4+2d4'],
  ])('adds a second part to every hit only if the stat block does not limit it: %s', (rest, damage) => {
    const part = ['2d4', 'fire'];
    const description = { value: `Hit: 5 (2d4) fire damage ${rest}` };
    const claw = item('weapon', 'Claw', { actionType: 'mwak', description, damage: { parts: [part, part] } });
    expect(read(hero([claw])).stats).toContain(`claw.damage=${damage}`);
  });

  test('reads immunities that are stored as text, and refuses the earliest layout', () => {
    expect(read(hero([], { traits: { di: { value: 'lightning, poison' } } })).stats).toContainEqual(
      expect.stringMatching(/^immune=lightning, ?poison$/),
    );
    expect(() => read(hero([], { details: { cr: { value: 2 } } }))).toThrow('very early version');
  });

  test('leaves out a whole list of resistances that ends in a condition', () => {
    const { stats, report } = read(hero([], { traits: { dr: { custom: 'cold, fire, and poison (by day)' } } }));
    expect(stats.filter((stat) => stat.startsWith('resists='))).toEqual([]);
    expect(report).toContain('cold, fire, poison (by day)');
  });

  test.each(['1@scale.scout.die + @mod', '@scale.scout.die + @mod'])('reads a scale of one die in %s', (formula) => {
    const scale = { configuration: { identifier: 'die', scale: { 1: { n: null, die: 8 } } } };
    const actor = hero([item('weapon', 'Fist', { actionType: 'mwak', damage: { parts: [[formula, 'bludgeoning']] } })]);
    actor.items[0].system.advancement.push(scale);
    expect(read(actor).stats).toContainEqual(expect.stringMatching(/^fist\.damage=1?d8\+1$/));
  });

  const magic = { type: { value: 'martialM' }, properties: ['fin', 'mgc'], magicalBonus: 1 };
  const fire = { number: 1, denomination: 6, types: ['fire'] };
  const base = { number: 1, denomination: 8, types: ['piercing'] };
  test.each([
    [
      'an item',
      {
        actionType: 'mwak',
        damage: {
          parts: [
            ['1d8 + @mod', 'piercing'],
            ['1d6', 'fire'],
          ],
        },
      },
    ],
    ['an activity', { damage: { base }, activities: { a: { type: 'attack', damage: { parts: [fire] } } } }],
  ])('reads an attack stored as %s, and reports its second type of damage', (_, attack) => {
    const { stats, report } = read(hero([item('weapon', 'Needle', { ...magic, ...attack })]));
    expect(stats).toEqual(including('needle.bonus=8 needle.damage=1d8+5 needle.type=piercing wields=needle'));
    expect(report).toContain('"Needle: plus 1d6 fire"');
  });

  test('counts a lasting effect once, and neither a temporary one nor that of a stowed item', () => {
    const ward = { transfer: true, changes: [{ key: 'system.attributes.ac.bonus', mode: 2, value: '+1' }] };
    const items = [
      item('equipment', 'Ring', { equipped: true }, { _id: 'ring', effects: [ward] }),
      item('equipment', 'Cloak', { equipped: true }, { effects: [ward] }),
      item('equipment', 'Hat', { equipped: false }, { effects: [ward] }),
    ];
    const effects = [
      { ...ward, origin: 'Actor.a.Item.ring' },
      { ...ward, name: 'Haze', duration: { rounds: 10 } },
    ];
    const { stats, report } = read(hero(items, {}, { effects }));
    expect(stats).toContain('ac=16');
    expect(report).toContain('"Haze"');
  });

  const mail = item('equipment', 'Mail', { armor: { type: 'heavy', value: 16 }, equipped: true });
  const changeAc = (mode, value, priority) => ({
    changes: [{ key: 'data.attributes.ac.value', mode, value, priority }],
  });
  test.each([
    ['effects in their order', 12, [], [changeAc(2, '2', 7), changeAc(4, '15 + {2, @abilities.dex.mod}kl', 4)], 19, ''],
    ['its armour, if none was typed', 10, [mail], [], 16, ''],
    ['what was typed, with a word about its armour', 14, [mail], [], 14, '16 from equipped armour'],
  ])('from before version 1.4 gets its armour class from %s', (_, value, items, effects, ac, remark) => {
    const { stats, report } = read(hero(items, { attributes: { ac: { value }, hp: {} } }, { effects }));
    expect(stats).toContain(`ac=${ac}`);
    expect(report).toContain(remark);
  });

  test('says what an activity without a name is', () => {
    const activities = { a: { type: 'attack' }, b: { type: 'save', name: '' }, c: {} };
    const { report } = read(hero([item('weapon', 'Net', { damage: { base }, activities })]));
    expect(report).toContain('1 part of an attack ("Net: a saving throw")');
  });

  test('reports initiative and each field that changes a roll and is not applied', () => {
    const attributes = { ac: { calc: 'default' }, hp: {}, init: { bonus: '2' }, exhaustion: 1 };
    const { report } = read(hero([], { attributes, bonuses: { spell: { dc: '1' }, mwak: { attack: '' } } }));
    expect(report).toMatch(/1 initiative bonus .*\(\+6\)/);
    expect(report).toContain('wyrd does not apply ("attributes.exhaustion: 1" and "bonuses.spell.dc: 1")');
    expect(read(hero([])).report).not.toMatch(/initiative|modifier/);
  });

  test('does not add damage that its description makes conditional', () => {
    const description = {
      value: '<p>Hit: 7 (1d6 + 4) piercing damage, or 11 (2d6 + 4) piercing damage if it dives.</p>',
    };
    const parts = ['1d6', '2d6'].map((dice) => [`${dice} + 4`, 'piercing']);
    const { stats, report } = read(
      hero([item('weapon', 'Beak', { actionType: 'mwak', description, damage: { parts } })]),
    );
    expect(stats).toContain('beak.damage=1d6+4');
    expect(report).toContain('"Beak: in some cases 2d6');
  });

  test('is refused if its items are only ids', () => {
    expect(() => read(hero(['a1b2']))).toThrow('its items are in other files');
  });

  test('keeps a resistance that some weapons bypass out of the list', () => {
    const { stats, report } = read(hero([], { traits: { dr: { value: ['cold', 'slashing'], bypasses: ['mgc'] } } }));
    expect(stats).toContain('resists=cold');
    expect(report).toContain('"slashing from some weapons"');
  });

  test('does not take the word "custom" for a resistance', () => {
    const { stats, report } = read(hero([], { traits: { dr: { value: ['cold', 'custom'], custom: 'fire' } } }));
    expect(stats).toContain('resists=cold,fire');
    expect(report).not.toContain('custom');
  });

  test('has no armour class if its formula cannot be worked out', () => {
    const { stats, report } = read(hero([], { attributes: { ac: { calc: 'custom', formula: '10+@luck' }, hp: {} } }));
    expect(stats.join()).not.toContain('ac=');
    expect(report).toContain('could not be found or worked out ("ac")');
  });
});

test('a 5e-database monster keeps only the damage that every hit deals', () => {
  const { stats, report } = read({
    name: 'Fen Adder',
    armor_class: 13,
    hit_points: 11,
    ...{ strength: 8, dexterity: 15, constitution: 11, intelligence: 2, wisdom: 10, charisma: 3 },
    proficiencies: [{ value: 4, proficiency: { name: 'Saving Throw: DEX' } }],
    damage_resistances: ['cold', 'piercing and slashing from wooden weapons'],
    actions: [
      { name: 'Multiattack', attack_bonus: 0 },
      {
        name: 'Tail',
        attack_bonus: 4,
        desc: 'Hit: 2 (1d6 − 1) cold damage, plus 2 (1d4) cold damage if it is hidden.',
      },
      {
        name: 'Fang',
        attack_bonus: 4,
        desc: 'Hit: 4 (1d4 + 2) piercing damage, or on a failed DC 11 save 7 (2d6) poison damage.',
      },
    ],
  });
  expect(stats).toEqual(
    including('dex-save=4 resists=cold fang.bonus=4 fang.damage=1d4+2 fang.type=piercing tail.damage=1d6-1'),
  );
  for (const part of ['1 Multiattack', '2d6 poison', 'from wooden weapons']) expect(report).toContain(part);
});

test('a 5etools monster is read as its stat block, and a copy of it is reported', () => {
  const bite = '{@atk mw} {@hit 4} to hit, one target. {@h}5 ({@damage 1d6 + 2}) piercing damage.';
  const spit = '{@atkr r} {@hit 3}, range 30 ft. {@h}2 ({@damage 1d4}) Acid damage.';
  const adder = {
    name: 'Fen Adder',
    source: 'Home',
    ...{ str: 8, dex: 15, con: 11, int: 2, wis: 10, cha: 3, cr: { cr: '1/4' } },
    ac: [13, { ac: 15, condition: 'while coiled' }],
    hp: { average: 11, formula: '2d8 + 2' },
    save: { dex: '+4' },
    skill: { stealth: '+6' },
    initiative: { proficiency: 1 },
    resist: ['cold', { resist: ['piercing'], note: 'from wooden weapons' }],
    action: [
      { name: 'Bite', entries: [bite] },
      { name: 'Spit', entries: [spit] },
    ],
    trait: [{ name: 'Slippery', entries: ['It slips away.'] }],
  };
  const { stats, report } = read({
    monster: [adder, { name: 'Old Adder', source: 'Home', _copy: { name: adder.name } }],
  });
  expect(stats).toEqual(including('hp=11 ac=13 dex=15 cr=0.25 dex-save=4 stealth=6 resists=cold'));
  expect(stats).toEqual(including('bite.bonus=4 bite.damage=1d6+2 spit.bonus=3 spit.damage=1d4 spit.type=acid'));
  for (const part of ['"15, while coiled"', 'from wooden weapons', '(+4)', '1 trait', '("Old Adder")'])
    expect(report).toContain(part);
});

test('a Dark Heresy actor has its modifiers and the craftsmanship of its weapons reported', () => {
  const { report } = read({
    name: 'Oda',
    system: { characteristics: { weaponSkill: { base: 30, damage: 5 }, willpower: { base: 30, damage: 0 } } },
    items: [item('weapon', 'Axe', { class: 'melee', damage: '1d10', craftsmanship: 'best' })],
  });
  expect(report).toContain('1 modifier that wyrd does not apply ("characteristics.weaponSkill.damage: 5")');
  expect(report).toContain('"best craftsmanship"');
});

test('a spreadsheet may be written like stat blocks', () => {
  const { stats, report } = read(
    ',Monster,Type,Armor Class,Hit Points,Challenge,Dexterity,To hit,Damage,Resistances,Speed\n' +
      '0,Eel,beast,15 (natural armor),7 (2d6),1/4 (50 XP),14 (+2),+4,5 (1d6 + 2) piercing,"cold, acid",30 ft.\n',
  );
  expect(stats.join(' ')).toBe('ac=15 hp=7 cr=0.25 dex=14 bonus=+4 damage=1d6+2 type=piercing resists=cold,acid');
  expect(report).toContain('2 columns with no stat ("Speed" and "Type")');
  expect(report).not.toContain('"natural armor"');
});

test('a Dark Heresy actor wears its best armour, and does not get Strength twice', () => {
  const gun = { class: 'basic', damage: '1d10+3', damageType: 'X', penetration: '4', special: 'Tearing, Blast (3)' };
  const { stats, report } = read({
    name: 'Oda',
    system: { characteristics: { weaponSkill: { base: 30 }, willpower: { base: 30 } } },
    items: [
      item('weapon', 'Axe', { class: 'melee', damage: '1d10 + SB + 1' }),
      item('weapon', 'Lobber', { ...gun, rateOfFire: { burst: 2, full: 0 }, clip: { max: 8, value: 5 } }),
      item('armour', 'Coat', { part: { body: 3, leftArm: 3 } }),
      item('armour', 'Vest', { part: { body: 4 } }),
      item('armour', 'Plating', { part: { body: 1 }, isAdditive: true }),
      item('armour', 'Helm', { armourPoints: { head: 5 }, equipped: false }),
      item('talent', 'Grit'),
      item('psychicPower', 'Dread'),
    ],
  });
  expect(stats).toEqual(including('armour-body=5 armour-left-arm=3 armour-head=0 axe.damage=1d10+1 axe.melee=1'));
  expect(stats).toEqual(including('lobber.type=explosive lobber.semi=2 lobber.blast=3 current-lobber.ammo=5'));
  expect(report).toContain('1 weapon quality ("Tearing")');
  expect(report).toContain('1 talent ("Grit").\nleft out: 1 armour item, 1 psychic power.');
});

test.each([
  ['npc', true],
  ['acolyte', false],
])('the melee damage of a dh2e %s includes Strength: %s', (type, isIncluded) => {
  const { stats } = read({
    name: 'Oda',
    type,
    system: { characteristics: { ws: { base: 30 }, wp: { base: 30 }, s: { base: 35 } } },
    items: [item('weapon', 'Saw', { class: 'melee', damage: { formula: '1d10+4', bonus: 1 } })],
  });
  expect(stats).toContain('saw.damage=1d10+4+1');
  expect(stats.includes('saw.strength=0')).toBe(isIncluded);
});

describe('a GURPS character', () => {
  const rifle = { rate_of_fire: '3', shots: '10+1(3)', recoil: '2', calc: { level: 12, damage: '5d(2) pi' } };
  const gcs = (hp, dodge) => ({
    profile: { name: 'Tam' },
    attributes: [
      { attr_id: 'basic_speed', calc: { value: 6 } },
      { attr_id: 'hp', calc: { value: 12, current: hp } },
    ],
    traits: [{ name: 'Glare', weapons: [{ calc: { level: 12, damage: '1d burn/point' } }] }],
    equipment: [{ description: 'Rifle', equipped: true, weapons: [rifle], calc: { extended_weight: '21 lb' } }],
    calc: { basic_lift: '20 lb', dodge },
  });

  test.each([
    [12, [9, 8, 7, 6, 5]],
    [3, [5, 4, 3, 2, 1]],
  ])('at %i HP has the unhurt Dodge for its load', (hp, dodge) => {
    expect(read(gcs(hp, dodge)).stats).toContain('dodge=8');
  });

  test('has its guns, and what does not fit is reported', () => {
    const { stats, report } = read(gcs(12, [9, 8]));
    expect(stats).toEqual(including('rifle.damage=5d rifle.shots=3 rifle.recoil=2 rifle.ammo=11 wields=rifle'));
    for (const part of ['"Rifle: armour divisor (2)"', '"Glare: 1d burn/point"']) expect(report).toContain(part);
  });

  test('has toxic and corrosive attacks, and none that would take fatigue as hit points', () => {
    const attack = (name, id, damage) => ({ name, weapons: [{ id, calc: { level: 12, damage } }] });
    const traits = [attack('Sting', 'w1', '1d tox'), attack('Spit', 'W2', '2d cor'), attack('Chill', 'w3', '1d fat')];
    const { stats, report } = read({ ...gcs(12, [9]), traits });
    expect(stats).toEqual(including('sting.type=tox sting.melee=1 spit.type=cor spit.melee=0'));
    expect(stats.join()).not.toContain('chill');
    expect(report).toContain('damage to FP');
  });

  test('from Foundry has its swing worked out', () => {
    const system = {
      attributes: { ST: { import: 12 }, IQ: { import: 10 } },
      swing: '1d+2',
      melee: { 0: { name: 'Maul', import: '11', damage: 'sw+3 cr', parry: '8U' } },
      encumbrance: { 0: { dodge: '9' }, 1: { dodge: '8', current: true } },
      hitlocations: { 0: { where: 'Torso', import: '4', dr: '0' } },
    };
    expect(read({ name: 'Tam', system }).report).toContain('Parry 8U');
    expect(read({ name: 'Tam', system }).stats).toEqual(
      including('maul.damage=1d+5 maul.skill=11 maul.melee=1 parry=8 dodge=8 dr=4'),
    );
  });
});

test('a characteristic without a number is reported, and is not 0', () => {
  const { stats, report } = read({
    name: 'Oda',
    system: { characteristics: { ws: { base: null }, wp: { base: 30 } } },
  });
  expect(stats).toEqual(['wp=30']);
  expect(report).toContain('1 characteristic without a number ("ws")');
});

test.each([
  ['Stealth +4, Lore', 'Dex +3'],
  [['Stealth +4', 'Lore'], { dexterity: 3, wisdom: null }],
  [[{ name: 'Stealth', value: 4 }, { name: 'Lore' }], [{ dex: 3 }]],
])("a monster's skills and saves are read or reported in any layout (%#)", (skills, saves) => {
  const scores = { strength: 9, dexterity: 12, constitution: 9, intelligence: 9, wisdom: 9, charisma: 9 };
  const actions = [{ name: 'Nip', description: 'Melee Weapon Attack: +3 to hit. Hit: 3 (1d4 + 1) piercing damage.' }];
  const monster = { name: 'Stoat', armor_class: 11, hit_points: 4, ...scores, skills, saving_throws: saves, actions };
  const { stats, report } = read(monster);
  expect(stats).toEqual(including('stealth=4 dex-save=3 nip.bonus=3 nip.damage=1d4+1'));
  expect(report).toMatch(/^left out: 1 skill without a bonus that wyrd can read \("Lore ?"\)\.$/);
});

test("a monster's fields that bear on a fight are reported if they are unknown", () => {
  const scores = { strength: 9, dexterity: 12, constitution: 9, intelligence: 9, wisdom: 9, charisma: 9 };
  const others = { attacks: [{ name: 'Nip' }], resistances: 'cold', lair_actions: [], habitat: 'woods' };
  expect(read({ name: 'Stoat', armor_class: 11, hit_points: 4, ...scores, ...others }).report).toBe(
    'left out: 2 fields that wyrd does not know ("attacks" and "resistances").',
  );
});

test("a monster's stat block is read despite odd punctuation, and a missing type of damage is reported", () => {
  const scores = { strength: 9, dexterity: 12, constitution: 9, intelligence: 9, wisdom: 9, charisma: 9 };
  const actions = [
    { name: 'Nip', desc: 'Melee Weapon Attack. +3 to hit. Hit: +3 (1d4 + 1) piercing damage.' },
    { name: 'Kick', attack_bonus: 2, damage_dice: '1d4' },
  ];
  const { stats, report } = read({ name: 'Stoat', armor_class: '15 (fur)', hit_points: 4, ...scores, actions });
  expect(stats).toEqual(including('ac=15 nip.bonus=3 nip.type=piercing kick.damage=1d4'));
  expect(report).toBe('left out: 1 part of an attack ("Kick: its type, which was not found").');
});

test("every roll in a monster's attack is used or named", () => {
  const scores = { strength: 9, dexterity: 12, constitution: 9, intelligence: 9, wisdom: 9, charisma: 9 };
  const actions = [
    { name: 'Rod', desc: 'Attack (by night): +3 to hit. Hit: 5 (1d8 + 1) bludgeoning plus 3 (1d6) force damage.' },
    { name: 'Nip', desc: 'Attack: +3 to hit. Hit: 2 (1d4) piercing damage, and it bleeds for 1d3 rounds.' },
    { name: 'Bow', desc: 'Attack: to hit. Hit: 2 (1d4) piercing damage.' },
  ];
  const { stats, report } = read({ name: 'Stoat', armor_class: 11, hit_points: 4, Stealth: 4, ...scores, actions });
  expect(stats).toEqual(including('stealth=4 rod.damage=1d8+1 rod.type=bludgeoning'));
  for (const name of ['Rod: plus 1d6 force', 'Nip: another 1d3', 'Bow']) expect(report).toContain(`"${name}"`);
});

test.each([
  ['Machine', { level: 4 }],
  ['Machine (4)', { rating: 4 }],
  ['Natural Armor (4)', {}],
])('the trait %s gives armour', (name, data) => {
  const characteristics = { ws: { base: 30 }, t: { base: 40 }, wp: { base: 20 } };
  const actor = { name: 'Drone', type: 'npc', system: { characteristics }, items: [item('trait', name, data)] };
  expect(read(actor).stats).toContain('armour=4');
});

test('a GURPS weapon with no type of damage is imported, and that is reported', () => {
  const weapons = [{ type: 'ranged_weapon', calc: { level: 14, damage: '1d+4' } }];
  const { stats, report } = read({
    profile: { name: 'Ola' },
    attributes: [{ attr_id: 'hp', calc: { value: 10 } }],
    equipment: [{ description: 'Blaster', equipped: true, weapons }],
  });
  expect(stats).toEqual(including('blaster.damage=1d+4 blaster.skill=14'));
  expect(report).toContain('Blaster: its type of damage, which was not found');
});

test('a GURPS sheet that stores no Dodge gets the bonuses of its active traits', () => {
  const features = [{ type: 'attribute_bonus', attribute: 'dodge', amount: 1 }];
  const attributes = [{ attr_id: 'basic_speed', calc: { value: 5.5 } }];
  const traits = [
    { name: 'Quick', features },
    { name: 'Wary', features, disabled: true },
  ];
  expect(read({ profile: { name: 'Ola' }, attributes, traits }).stats).toContain('dodge=9');
});

test('a GURPS sheet whose stored figures leave out its traits is refused', () => {
  const sheet = (dr) => ({
    profile: { name: 'Ola' },
    attributes: [{ attr_id: 'hp', calc: { value: 10 } }],
    settings: { hit_locations: { locations: [{ id: 'torso', calc: { dr } }] } },
    advantages: [{ levels: '2', features: [{ type: 'dr_bonus', location: 'torso', amount: 1, per_level: true }] }],
  });
  expect(() => read(sheet(0))).toThrow('its calculated values leave out its traits');
  expect(read(sheet(2)).stats).toContain('dr=2');
});

test('a monster that lacks one ability is imported, and that is reported', () => {
  const scores = { strength: 9, dexterity: 12, constitution: 9, intelligence: 9, wisdom: 9 };
  expect(read({ name: 'Stoat', armor_class: 11, hit_points: 4, ...scores }).report).toBe(
    'left out: 1 stat that could not be found or worked out ("cha").',
  );
});
