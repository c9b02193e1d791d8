import { expect, test } from 'vitest';
import { parseCharacterFile } from '../../../src/importers/characters/formats.js';
import { reportOmissions } from '../../../src/importers/report.js';
import { campaign } from '../../support/wyrd.js';

/** Returns a character's stats, and the notes and report of the import. */
function read(document: object) {
  const { used, leftOut } = parseCharacterFile(JSON.stringify(document), 'the text', { stats: new Map(), inUse: [] });
  const report = [...(used[0]?.notes ?? []), ...reportOmissions(leftOut)].join('\n');
  return { stats: Object.fromEntries(used[0]?.stats ?? []), report };
}

const readGcs = (lists: object) =>
  read({ profile: { name: 'Ola' }, attributes: [{ attr_id: 'hp', calc: { value: 10 } }], ...lists });

const readFoundry = (system: object, more = {}) =>
  read({ name: 'Tam', system: { attributes: { ST: { import: 12 }, IQ: { import: 10 } }, ...system }, ...more });

test('a skill or spell never fills a stat that means something else', () => {
  const { stats, report } = readFoundry({
    spells: [
      { name: 'Block', import: 11 },
      { name: 'Glow', import: 12 },
    ],
  });
  expect(stats).toEqual({ st: '12', iq: '10', 'block-spell': '11', glow: '12' });
  expect(report).toContain('the spell "Block" is stored as block-spell');
  const skills = ['Parry', 'HP'].map((name) => ({ name, calc: { level: 13 } }));
  expect(readGcs({ skills }).stats).toEqual({ hp: '10', 'parry-skill': '13', 'hp-skill': '13' });
});

test('a Foundry attribute of 0 is not replaced by its stale value', () => {
  const zero = { import: 0, value: 10 };
  expect(readFoundry({ attributes: { ST: { value: 15 }, IQ: zero, QN: zero } }).stats).toEqual({ st: '15', iq: '0' });
});

test("a Foundry actor's enabled effects and statuses are named", () => {
  const effects = [{ name: 'Dazzled' }, { label: 'Soaked' }, { statuses: ['prone'] }, { name: 'Old', disabled: true }];
  const { report } = readFoundry({}, { effects });
  expect(report).toContain('3 active effects ("Dazzled", "Soaked" and "prone")');
  expect(report).toContain('left out: 1 disabled effect.');
});

test('conditional modifiers are named if they bear on a fight, and otherwise counted', () => {
  const conditionalmods = [
    { modifier: '-1', situation: 'to attacks in fog' },
    { modifier: 2, situation: 'to bake bread' },
    { modifier: 1, situation: 'στη μάχη' },
  ];
  const { report } = readFoundry({ conditionalmods });
  expect(report).toContain('2 conditional modifiers ("-1 to attacks in fog" and "+1 στη μάχη")');
  expect(report).toContain('1 other conditional modifier.');
  const features = [{ type: 'conditional_modifier', amount: 1, per_level: true, situation: 'to Parry with @Arm@' }];
  const traits = [
    { name: 'Knack', levels: 2, replacements: { Arm: 'oars' }, features },
    { name: 'Lost Knack', disabled: true, features },
  ];
  expect(readGcs({ traits }).report).toContain('1 conditional modifier ("+2 to Parry with oars")');
});

test('enabled traits are named, with the modifiers of those that give an attack or DR', () => {
  const modifiers = [{ name: 'Cone', levels: 3 }, { name: 'Increased Range' }, { name: 'Jet', disabled: true }];
  const traits = [
    { name: 'Hard to Kill', levels: 2 },
    { name: 'Extra Attack', disabled: true },
    { name: 'Steam', modifiers, weapons: [{ calc: { level: 12, damage: '1d burn' } }] },
    { name: 'Shell', features: [{ type: 'dr_bonus' }], modifiers: [{ name: 'Limited', notes: 'Cold' }] },
    { name: 'Good Cook', modifiers },
  ];
  const { report } = readGcs({ traits });
  expect(report).toContain('2 rules of traits ("Steam: Cone 3" and "Shell: Limited (Cold)")');
  expect(report).toContain('left out: 2 traits ("Hard to Kill 2" and "Good Cook").');
  expect(report).toContain('left out: 1 disabled trait.');
  const ads = [{ name: 'Injury Tolerance', notes: 'Diffuse; No Neck' }, { name: 'Damage Resistance 2' }];
  expect(readFoundry({ ads }).report).toContain('("Injury Tolerance: Diffuse" and "Injury Tolerance: No Neck")');
});

test("a weapon's notes are named, and come first if they hold a rule", () => {
  const weapons = [{ usage_notes: 'Once a day', calc: { level: 12, damage: '1d cr' } }];
  const equipment = [{ description: 'Rod', notes: 'Roll HT or sneeze', weapons }];
  expect(readGcs({ equipment }).report).toContain('("Rod: Once a day" and "Rod: Roll HT or sneeze")');
  const melee = ['Follow-up 1d tox', 'Painted blue'].map((notes) => ({
    name: 'Pin',
    import: 9,
    damage: '1d imp',
    notes,
  }));
  expect(readFoundry({ melee }).report).toContain('1 special rule of a weapon ("Pin: Follow-up 1d tox")');
  expect(readFoundry({ melee }).report).toContain('1 note on a weapon ("Pin: Painted blue")');
});

test('a weapon that is not carried is named', () => {
  const pike = { description: 'Pike', weapons: [{ calc: { level: 12, damage: '1d imp' } }] };
  const { stats, report } = readGcs({ other_equipment: [pike, { description: 'Tent' }] });
  expect(stats).toEqual({ hp: '10' });
  expect(report).toContain('1 weapon not carried ("Pike").');
  expect(report).toContain('left out: 1 equipment item.');
});

const attack = (name: string, level: number, damage: string, more = {}) => ({ name, import: level, damage, ...more });

test.each([
  ['punch', [attack('Bite', 12, '1d-1 cr'), attack('Punch', 12, '1d-1 cr')]],
  ['claws', [attack('Kick', 12, '1d cr'), attack('Claws', 12, '1d cut')]],
  ['sword', [attack('Knife', 15, '1d-1 cut'), attack('Sword', 14, '1d+2 cut')]],
  ['punch', [attack('Wand', 5, '1d cr'), attack('Punch', 10, '1d-2 cr')]],
  ['sword', [attack('Arbalest', 12, '2d imp', { shots: '1(4)' }), attack('Sword', 12, '2d cut')]],
  ['gun', [attack('Knife', 14, '1d imp'), attack('Gun', 14, '1d pi', { rof: '3', rcl: '2' })]],
  ['knife', [attack('Knife', 14, '1d imp'), attack('Gun', 14, '1d pi', { rof: '3', rcl: '6' })]],
  ['knife', [attack('Zapper', 14, '2d'), attack('Knife', 14, '1d cut')]],
  ['punch', [attack('Dart', 14, '2d imp', { shots: 'T(1)' }), attack('Punch', 10, '1d-4 cr')]],
  ['punch', [attack('Maul', 14, '3d cr'), attack('Punch', 10, '1d-2 cr')]],
])('the attack to hand with the most expected injury is wielded: %s (%#)', (wields, melee) => {
  const carried = [
    { name: 'Wand', equipped: true },
    { name: 'Maul', equipped: false },
  ];
  expect(readFoundry({ melee, equipment: { carried } }).stats.wields).toBe(wields);
});

test('a Foundry attack belongs to the equipment whose name it starts with', () => {
  const melee = [attack('Punch', 10, '1d-2 cr'), attack('Axe of Oak', 12, '2d cut'), attack('Axehead', 9, '1d cut')];
  const wielded = (equipped: boolean) =>
    readFoundry({ melee, equipment: { carried: [{ name: 'Axe', equipped }] } }).stats.wields;
  expect([wielded(true), wielded(false)]).toEqual(['axe-of-oak', 'axehead']);
});

test('a missile spell is left out because its damage depends on energy', () => {
  const ranged = [attack('Ember', 12, '1d burn/point'), attack('Boom', 12, '1d burn ex/2 points')];
  expect(readFoundry({ ranged }).report).toContain(
    'whose damage depends on the energy spent ("Ember: 1d burn/point" and "Boom: 1d burn ex/2 points")',
  );
});

test('the mark on a rate of fire is named', () => {
  const { stats, report } = readFoundry({ ranged: [attack('Gun', 12, '2d pi', { rof: '8!' })] });
  expect(stats['gun.shots']).toBe('8');
  expect(report).toContain('"Gun: RoF 8!"');
});

test('a container of skills is not counted as a skill', () => {
  const skills = [{ name: 'Crafts', contains: [{ name: 'Weaving', import: 11 }, { name: 'Dyeing' }] }];
  expect(readFoundry({ skills }).report).toContain('left out: 1 skill.');
});

test('DR against one type of damage is given in full', () => {
  const locations = [{ id: 'torso', calc: { dr: { all: 5, crushing: -2 } } }];
  expect(readGcs({ settings: { body_type: { locations } } }).report).toContain('"3 against crushing"');
  const hitlocations = [{ where: 'Torso', import: '5', split: { cr: 3 } }];
  expect(readFoundry({ hitlocations }).report).toContain('"3 against cr"');
});

test("an apostrophe does not split an item's name, and a skill keeps its released name", () => {
  const { stats } = readFoundry({
    melee: [attack('Cook’s Knife', 12, '1d cut')],
    skills: [{ name: "Cook's Lore", import: 9 }],
  });
  expect(stats).toMatchObject({ wields: 'cooks-knife', 'cook-s-lore': '9' });
});

test('a long list of new stats is cut', async () => {
  const skills = Array.from({ length: 30 }, (_, index) => `lore-${index + 10}=9`);
  const folder = await campaign();
  expect(await folder.out(`character set Ola ${skills.join(' ')} --new`)).toContain('lore-29 and 10 more\n');
});

test("a trait is named without the book's explanation of it", () => {
  const modifiers = [{ name: 'No Neck', notes: 'There is nothing there to throttle' }];
  const traits = [
    { name: 'Combat Reflexes', notes: 'Quick off the mark' },
    { name: 'Injury Tolerance', modifiers },
  ];
  const { report } = readGcs({ traits });
  expect(report).toContain('1 rule of a trait ("Injury Tolerance: No Neck")');
  expect(report).toContain('1 trait ("Combat Reflexes")');
});

test('a spell is wielded only if there is nothing else', () => {
  const [lash, spells] = [attack('Lash', 15, '2d burn'), [{ name: 'Lash' }]];
  expect(readFoundry({ spells, melee: [lash, attack('Punch', 10, '1d-2 cr')] }).stats.wields).toBe('punch');
  expect(readFoundry({ spells, melee: [lash] }).stats.wields).toBe('lash');
});

test.each([
  ['Limited', 7, '3'],
  ['Limited', 4, '0'],
  ['Limited Use', 7, '7'],
])('DR that is %s, of %i in all, leaves %s against any damage', (name, all, dr) => {
  const features = [{ type: 'dr_bonus', locations: ['torso'], amount: 1, per_level: true }];
  const traits = [{ name: 'Fur', levels: 4, features, modifiers: [{ name }] }];
  const { stats, report } = readGcs({
    traits,
    settings: { body_type: { locations: [{ id: 'torso', calc: { dr: { all } } }] } },
  });
  expect(stats.dr).toBe(dr);
  expect(report.includes(`"${all} with Limited DR"`)).toBe(name === 'Limited');
});

test('a trait is named in any language, and without the markup of its button', () => {
  const ads = [{ name: 'Σκληρός' }, { name: '["Timid  (9)" CR:9 Timid ]' }];
  expect(readFoundry({ ads }).report).toContain('2 traits ("Σκληρός" and "Timid (9)")');
});

test('a Size Modifier is reported unless it is 0', () => {
  const conditions = { target: { modifiers: ['-3 for Size Modifier'] } };
  expect(readFoundry({ traits: { sizemod: '-3' }, conditions }).report).toContain('apply ("Size Modifier -3")');
  expect(readFoundry({ traits: { sizemod: '+0' } }).report).not.toContain('modifier');
  const traits = [{ name: 'Tall', features: [{ attribute: 'sm', amount: 1 }] }];
  expect(readGcs({ profile: { name: 'Ola', SM: 2 }, traits }).report).toContain('"Size Modifier +3"');
});

test("a Foundry actor's combat figures that are not read are reported", () => {
  const conditions = { posture: 'kneeling', self: { modifiers: ['-2 dizzy'] }, actions: { maxBlocks: 1 } };
  expect(readFoundry({ conditions, money: 5, tracker: { isDamageType: true } }).report).toContain(
    '("conditions.posture: kneeling" and "conditions.self.modifiers.0: -2 dizzy")',
  );
});

test("a Foundry actor's own Parry and Block are read, with its shield's Defense Bonus", () => {
  const own = { dodge: 8, parry: '12', equippedblock: 10, melee: [attack('Pick', 12, '1d imp', { parry: '9+1' })] };
  expect(readFoundry(own).stats).toMatchObject({ dodge: '8', parry: '12', block: '10', 'pick.parry': '10' });
  const defenses = { dodge: { bonus: 1 }, parry: { bonus: 1 }, block: { bonus: 1 } };
  const { stats, report } = readFoundry({ ...own, defenses });
  expect(stats).toMatchObject({ dodge: '9', parry: '13', block: '11', 'pick.parry': '10' });
  expect(report).toContain('include the Defense Bonus');
  expect(report).not.toContain('modifier');
});

test.each([
  ['1d–2 cut', '1d-2', 'cut', ''],
  ['2d + 1 Crushing', '2d+1', 'cr', ''],
  ['4d toxic', '4d', 'tox', ''],
  ['2d+1 HP', '2d+1', undefined, '"Jab: its type of damage, hp"'],
  ['1d injury', '1d', undefined, '"Jab: its type of damage, injury"'],
  ['2d FP', undefined, undefined, 'damage to FP'],
  ['2d cr nw', undefined, undefined, 'with no injury ("Jab: 2d cr nw")'],
  ['2d ctrl', undefined, undefined, 'with no injury ("Jab: 2d ctrl")'],
  ['+2d burn', undefined, undefined, 'whose damage wyrd cannot roll ("Jab: +2d burn")'],
  ['2 yards', undefined, undefined, 'whose damage wyrd cannot roll'],
  ['', undefined, undefined, 'with no damage ("Jab")'],
])('the damage "%s" is read, or reported with its reason', (written, damage, type, remark) => {
  const { stats, report } = readFoundry({ melee: [attack('Jab', 12, written)] });
  expect([stats['jab.damage'], stats['jab.type']]).toEqual([damage, type]);
  expect(report).toContain(remark);
});

test('an attack with no skill level is reported with its damage', () => {
  expect(readFoundry({ melee: [attack('Fumes', 0, '2d tox')] }).report).toContain('no skill level ("Fumes: 2d tox")');
});

test('a special rule names the use that has it', () => {
  const ranged = [attack('Ray', 12, '1d burn', { mode: 'Low' }), attack('Ray', 12, '3d(5) burn', { mode: 'High' })];
  expect(readFoundry({ ranged }).report).toContain('("Ray High: armour divisor (5)")');
});

test.each([
  ['Explosion', { 'flare.blast': '6', 'flare.damage': '3d' }],
  ['Aura', { 'flare.damage': '3d' }],
  ['No Wounding', {}],
])('an attack with the modifier %s is not wielded', (name, figures) => {
  const traits = [
    { name: 'Flare', modifiers: [{ name }], weapons: [{ calc: { level: 14, damage: '3d burn' } }] },
    { name: 'Slap', weapons: [{ calc: { level: 10, damage: '1d cr' } }] },
  ];
  expect(readGcs({ traits }).stats).toMatchObject({ ...figures, wields: 'slap' });
});

test('a weapon with no Shots is thrown if its name says so', () => {
  const { stats } = readFoundry({ ranged: [attack('Thrown Pot', 12, '1d cr'), attack('Bow', 12, '1d imp')] });
  expect([stats['thrown-pot.thrown'], stats['bow.thrown']]).toEqual(['1', undefined]);
});

test('the import says that a stowed weapon is passed over', () => {
  const equipment = [{ description: 'Pike', weapons: [{ calc: { level: 12, damage: '1d imp' } }] }];
  expect(readGcs({ equipment }).report).toContain('not equipped is imported, but comes last');
});

test('a second use with no name is named for its type of damage', () => {
  const melee = [attack('Sabre', 12, '2d cut'), attack('Sabre', 12, '1d imp'), attack('Sabre', 12, '3d cut')];
  expect(readFoundry({ melee }).stats).toMatchObject({
    'sabre.damage': '2d',
    'sabre-imp.damage': '1d',
    'sabre-2.damage': '3d',
  });
});

test('a repeated skill has its highest level', () => {
  const { stats, report } = readFoundry({ skills: [11, 13].map((level) => ({ name: 'Rowing', import: level })) });
  expect(stats.rowing).toBe('13');
  expect(report).toContain('1 skill repeated at a higher level ("Rowing 11")');
});

test('the default Quintessence is read only if it has a pool', () => {
  const attributes = { ST: { import: 9 }, IQ: { import: 9 }, QN: { import: 10 } };
  expect([0, 10].map((max) => readFoundry({ attributes, QP: { max } }).stats.qn)).toEqual([undefined, '10']);
});

test('of the damages of one attack, the first that injures is read', () => {
  const { stats, report } = readFoundry({ melee: [{ name: 'Coil', import: 12, damage: ['2d ctrl', '1d cut'] }] });
  expect(stats).toMatchObject({ 'coil.damage': '1d', 'coil.type': 'cut' });
  expect(report).toContain('"Coil: and 2d ctrl"');
});

test('a long conditional modifier is given in full', () => {
  const situation = 'to attacks made at night, in the rain, against someone who is standing on a roof';
  expect(readFoundry({ conditionalmods: [{ modifier: 1, situation }] }).report).toContain(`"+1 ${situation}"`);
});

test('of two attacks that hit as often, the one with more skill is wielded', () => {
  const melee = [attack('Foil', 18, '1d imp'), attack('Rapier', 21, '1d imp')];
  expect(readFoundry({ melee }).stats.wields).toBe('rapier');
});
