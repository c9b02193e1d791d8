import { expect, test } from 'vitest';
import { campaign } from '../../support/wyrd.js';

/** Imports a spreadsheet into a campaign of a game, and returns the first sheet and the report. */
async function imported(game, csv) {
  const folder = (await campaign(`use --game ${game}`)).put('party.csv', csv);
  const { status, stderr } = await folder.run('character import party.csv');
  expect(status, stderr).toBe(0);
  const [{ full, current, text }] = await folder.records('character list');
  return { full, stats: { ...current, ...text }, stderr };
}

test.each([
  ['name,health\nAda,20', 20],
  ['Players,Health\nAda,20', 20],
  ['name,MaxHP\nAda,20', 20],
  ['name,HP,Max HP\nAda,7,20', 7],
  ['name,hit_points_max,Cur. HP\nAda,20,7', 7],
  ['name,Health,Max Health\nAda,7,20', 7],
  ['name,HP\nAda,7/20', 7],
])('%j gives the full and current hit points', async (csv, current) => {
  const { full, stats } = await imported('dnd5e', csv);
  expect([full.hp, stats.hp]).toEqual([20, current]);
});

test.each([
  ['gurps', 'Name,Health,Dexterity,HP\nAda,12,13,9', { ht: 12, dx: 13, hp: 9 }],
  ['rt', 'Name,S,T,Agility,W\nAda,31,42,28,11', { strength: 31, toughness: 42, ag: 28, wounds: 11 }],
  ['dnd5e', 'Name,Wisdom Save,Intel,cons_mod\nAda,5,14,1', { 'wis-save': 5, int: 14 }],
  ['dnd5e', 'Name,AC\nAda,"14 (natural armor), 11 while prone"', { ac: 14 }],
  ['dnd5e', 'Name,Damage Dice,Damage Mod\nAda,1d8,3', { damage: '1d8+3' }],
  ['dnd5e', 'Name,Damage,Damage Bonus\nAda,1d8+3,3', { damage: '1d8+3' }],
])('in %s, %j is read by its usual spellings', async (game, csv, expected) => {
  expect((await imported(game, csv)).stats).toMatchObject(expected);
});

test('abilities that are modifiers are not taken for scores', async () => {
  expect((await imported('dnd5e', 'Name,STR,DEX\nAda,0,3')).stats).toEqual({ 'str-mod': 0, 'dex-mod': 3 });
});

test('a save of 0 is left out only where the file writes 0 for none', async () => {
  expect((await imported('dnd5e', 'Name,STR,STR save\nAda,18,0')).stats).toEqual({ str: 18 });
  expect((await imported('dnd5e', 'Name,STR,STR save\nAda,6,0')).stats).toEqual({ str: 6, 'str-save': 0 });
});

test('the report says who lacks what for a fight', async () => {
  const header = 'Name,HP,AC,Dexterity,To hit,Damage\nAda,9,12,14,4,1d6';
  expect((await imported('dnd5e', header)).stderr).not.toContain('missing');
  expect((await imported('dnd5e', `${header}\nBo,,12,14,4,`)).stderr).toContain('a fight: hp (Bo), damage (Bo).');
  expect((await imported('dnd5e', 'Name,Dex\nAda,14')).stderr).toContain('a fight: hp, ac, bonus, damage.');
});

test('types of damage may be separated by spaces', async () => {
  const { stats, stderr } = await imported('dnd5e', 'Name,HP,Immunities,Resistances\nAda,9,fire poison,bad luck');
  expect(stats.immune).toBe('fire,poison');
  expect(stderr).toContain('1 resistance or immunity that wyrd cannot read ("bad luck")');
});

test('a bracket that is not closed does not hide a figure', async () => {
  expect((await imported('dnd5e', 'Name,AC\nAda,15 (natural armor')).stats).toEqual({ ac: 15 });
});

test('initiative is reported where it is not the Dexterity modifier', async () => {
  const { stderr } = await imported('dnd5e', 'Name,DEX,Initiative\nAda,14,7\nBo,14,2');
  expect(stderr).toMatch(/1 initiative bonus that a fight does not use.* \(7 of Ada\)/);
});

test('a faulty row is reported and the others are imported, unless it is picked or half are faulty', async () => {
  const folder = (await campaign('use --game dnd5e')).put('party.csv', 'Name,HP\nAda,9\n,4\nBo,7\nCy,\nDi,3');
  folder.put('half.csv', 'Name,HP\nEd,9\n,4');
  const names = async () => (await folder.records('character list')).map(({ name }) => name);
  expect((await folder.run('character import half.csv')).status).toBe(2);
  expect((await folder.run('character import party.csv --pick Cy')).stderr).toContain('row 5');
  expect(await names()).toEqual([]);
  const { stderr } = await folder.run('character import party.csv');
  expect(stderr.match(/left out 1 character: row \d/g)).toHaveLength(2);
  expect(await names()).toEqual(['Ada', 'Bo', 'Di']);
});

test('a challenge rating of 1/8 is shown exactly', async () => {
  const folder = (await campaign('use --game dnd5e')).put('party.csv', 'Name,CR\nAda,1/8');
  expect(await folder.out('character import party.csv')).toContain('Ada: cr 0.125\n');
});

test.each([
  ['Immunities', '"Prone, Acid, Stunned"', { immune: 'acid' }],
  ['Immunities', 'Vulnerability cold; Resistance acid fire', { vulnerable: 'cold', resists: 'acid,fire' }],
])('a column %s of %s gives its types of damage', async (heading, cell, expected) => {
  expect((await imported('dnd5e', `Name,HP,${heading}\nAda,9,${cell}`)).stats).toEqual({ hp: 9, ...expected });
});

test.each([
  ['Name,HP,Challenge,CR\nAda,9,2,3', { hp: 9, cr: 2 }, 'CR'],
  ['Name,HP,Luck,Luck\nAda,9,2,3', { hp: 9, luck: 2 }, 'Luck'],
  ['Name,HP,hp\nAda,9,3', { hp: 9 }, 'hp'],
])('of two columns for one stat in %j, the first is used', async (csv, expected, heading) => {
  const { stats, stderr } = await imported('dnd5e', csv);
  expect(stats).toEqual(expected);
  expect(stderr).toContain(`1 column with the same stat as another ("${heading}")`);
});

test('a repeated column is still refused by --each', async () => {
  const folder = (await campaign()).put('rows.csv', 'as,as\nAda,Bo');
  expect(await folder.refusal('roll 1d6 --each rows.csv')).toContain('appears twice');
});

test.each(['Name,Ada,Bo\nHP,9,7\nAC,12,13', 'Ada,Bo,Cy,Di\n9,7,8,6\n12,13,11,10'])(
  '%j is refused for having its names across the top',
  async (input) => {
    expect(await (await campaign()).refusal('character import -', { input })).toContain('across the top');
  },
);

test('weaknesses are vulnerabilities', async () => {
  expect((await imported('dnd5e', 'Name,HP,Weaknesses\nAda,9,Fire')).stats).toEqual({ hp: 9, vulnerable: 'fire' });
});

test('extra spaces do not hide a figure, and remarks that follow from it are not reported', async () => {
  const { stats, stderr } = await imported('dnd5e', 'Name,HP,CHA,CR\nAda,9  (2d6 + 2),10 (0),1 (200 XP)');
  expect(stats).toEqual({ hp: 9, cha: 10, cr: 1 });
  expect(stderr).not.toContain('left out');
});

test.each([
  ['Saving Throws', '"Dex +5, Wis -1"', { 'dex-save': 5, 'wis-save': -1 }],
  ['Skills', 'Stealth +4 Animal Handling +2', { stealth: 4, 'animal-handling': 2 }],
  ['skills', `"{'stealth': 4}"`, { stealth: 4 }],
  ['Stealth,Skills', '6,Stealth +4', { stealth: 6 }],
  ['Skills', 'Stealth', {}],
  ['Skills', '"Stealth +4, and one of these three skills as well: Arcana +1, Nature +1"', { stealth: 4 }],
])('a column %s of %s gives its bonuses', async (heading, cell, expected) => {
  expect((await imported('dnd5e', `Name,HP,${heading}\nAda,9,${cell}`)).stats).toEqual({ hp: 9, ...expected });
});

test.each([
  'Multiattack. Two jabs.\nJab. Melee Attack Roll: +3, reach 5 ft. Hit: 4 (1d4 + 2) Cold damage.\nSneeze. DC 9, or 3 (1d6) Acid damage.',
  'Jab Melee Weapon Attack: +3 to hit. Hit: 4 (1d4 + 2) cold damage.\nSneeze. DC 9 or 1d6 acid.',
  'Jab;; +3 to hit. Hit: 4 (1d4 + 2) cold damage. Sneeze.;; DC 9 or 1d6 acid.',
  `[{'desc': '+3 to hit. Hit: 4 (1d4 + 2) cold damage.', 'name': 'Jab', 'dc': {'name': 'Str'}}, {'desc': 'DC 9 or 1d6 acid.', 'name': 'Sneeze'}]`,
  'Multiattack: two jabs. Jab: +3 to hit, 5ft, 1d4+2 cold. Sneeze: DC 9 or 1d6 acid.',
  `[{'name': 'Jab', 'uses': 'any', 'desc': '+3 to hit. Hit: 4 (1d4 + 2) cold damage.'}, {'name': 'Sneeze', 'desc': 'DC 9 or 1d6 acid.'}]`,
])('a column of actions gives attacks: %j', async (cell) => {
  const { stats, stderr } = await imported('dnd5e', `Name,HP,Actions\nAda,9,"${cell}"`);
  expect(stats).toEqual({ hp: 9, 'jab.bonus': 3, 'jab.damage': '1d4+2', 'jab.type': 'cold', wields: 'jab' });
  expect(stderr).toContain('1 action with damage and a saving throw ("Sneeze")');
  expect(stderr).not.toContain('part of an attack');
});

test.each([
  ['Ada,9\nAda,9', ['Ada', 'Ada (2)']],
  ['Ada,9\nAda,4\nAda (2),7', ['Ada', 'Ada (2)', 'Ada (3)']],
])('repeated names in %j are numbered', async (rows, names) => {
  const folder = await campaign();
  const { stderr } = await folder.run('character import -', { input: `Name,HP\n${rows}` });
  expect(stderr).toContain(`repeated names are numbered: "${names.at(-1)}".`);
  expect((await folder.records('character list')).map(({ name }) => name).sort()).toEqual(names);
});

test('a column for the initiative bonus is reported in place of a rolled initiative', async () => {
  expect((await imported('dnd5e', 'Name,DEX,Initiative,Initiative Bonus\nAda,14,17,3')).stderr).toContain('alone (3)');
});

test('a column of bonus actions gives attacks', async () => {
  const { stats, stderr } = await imported(
    'dnd5e',
    'Name,Bonus Actions\nAda,Jab. +3 to hit. Hit: 2 (1d4) cold damage.',
  );
  expect(stats).toMatchObject({ 'jab.bonus': 3, 'jab.damage': '1d4' });
  expect(stderr).toContain('"Jab: only as a bonus action"');
});

test.each([
  'Multiattack.Two jabs.<br><br>Jab.Melee Weapon Attack:+3 to hit. <br>Hit:4 (1d4 + 2) <br>cold damage.',
  'Multiattack. Two jabs.<br>jab. Melee Weapon Attack: +3 to hit. Hit: 4 (1d4 + 2) cold damage.',
  'Multiattack. It makes two quick attacks and neither of them is a bite Jab. Melee Weapon Attack: +3 to hit. Hit: 4 (1d4 + 2) cold damage.',
  'Jab. Melee Weapon Attack (by day): +3 to hit. Hit: 4 (1d4 + 2) cold damage.',
  'Action 1: Jab. The newt lunges. Melee Weapon Attack: +3 to hit. Hit: 4 (1d4 + 2) cold damage.',
  'Tricks. Roll a die:1: Jab. The newt lunges. Melee Weapon Attack: +3 to hit. Hit: 4 (1d4 + 2) cold damage.',
])('an attack gets its own name in %j', async (cell) => {
  const { stats } = await imported('dnd5e', `Name,Actions\nAda,"${cell}"`);
  expect(stats).toEqual({ 'jab.bonus': 3, 'jab.damage': '1d4+2', 'jab.type': 'cold', wields: 'jab' });
});

test('short headings for saves and resistances are read', async () => {
  const { stats } = await imported(
    'dnd5e',
    'name,save_throws,dam_resist,dmg_immune,dam_vuln\nAda,Dex +5,cold,acid,fire',
  );
  expect(stats).toEqual({ 'dex-save': 5, resists: 'cold', immune: 'acid', vulnerable: 'fire' });
});

test('a column for each resistance is read', async () => {
  const header =
    'name,immune_fire,immune_cold,Acid Resistance,vulnerableToForce,conditionImmune_prone,resist_nonmagical';
  const { stats, stderr } = await imported('dnd5e', `${header}\nAda,1,0,yes,TRUE,1,1`);
  expect(stats).toEqual({ immune: 'fire', resists: 'acid', vulnerable: 'force' });
  expect(stderr).toContain('with a condition ("nonmagical")');
});

test('headings from nested data do not make items', async () => {
  const header = 'name,skills.stealth,saves.dex,stats.str,speed.walk,rod.damage,rod.notches';
  expect((await imported('dnd5e', `${header}\nAda,6,3,12,30,1d4,2`)).stats).toEqual({
    stealth: 6,
    'dex-save': 3,
    str: 12,
    'speed-walk': 30,
    'rod.damage': '1d4',
    'rod.notches': 2,
  });
});

test.each([
  ['HP', '5 for each level', 'hp'],
  ['Luck', '{@roll 2} or more', 'Luck'],
])('a cell of %s that cannot be read is left out, and its row is kept', async (heading, cell, name) => {
  const { stats, stderr } = await imported('dnd5e', `Name,AC,${heading}\nAda,12,${cell}\nBo,11,4`);
  expect(stats).toEqual({ ac: 12 });
  expect(stderr).toContain(`1 cell that no stat can hold (${name} "${cell}" of Ada)`);
});

test('columns of numbered attacks make items', async () => {
  const { stats } = await imported('dnd5e', 'name,atk1_tohit,atk1_dmg_roll,Attack 2 Damage\nAda,4,1d6 + 2,1d4');
  expect(stats).toEqual({
    'attack-1.bonus': 4,
    'attack-1.damage': '1d6+2',
    'attack-2.damage': '1d4',
    wields: 'attack-1',
  });
});

test.each([
  ['3d8', 19],
  ['3d8 + 1', 14],
])('hit points of %s are averaged', async (dice, hp) => {
  const { stats, stderr } = await imported('dnd5e', `Name,HP,CON\nAda,${dice},14`);
  expect(stats).toEqual({ hp, con: 14 });
  expect(stderr).toContain('are averaged');
});

test('a column that counts resistances is reported once', async () => {
  const { stderr } = await imported('dnd5e', 'Name,HP,Resistances\nAda,9,0\nBo,9,2');
  expect(stderr).toContain('left out: 1 column with no stat ("resists").');
  expect(stderr).not.toContain('cannot read');
});

test('a row with no resistances is not faulty in a file of resistances', async () => {
  expect((await imported('dnd5e', 'Name,Resistances\nAda,cold\nBo,')).stderr).not.toContain('left out');
});

test('experience with a comma, and a challenge rating with another for a lair, are read', async () => {
  const { stats } = await imported('dnd5e', 'Name,XP,CR\nAda,"1,100",4 (1100 XP) or 5 (1800 XP) at home');
  expect(stats).toEqual({ xp: 1100, cr: 4 });
});

test('a column for a trait with "resistance" in its name is not a resistance', async () => {
  expect((await imported('dnd5e', 'name,Magic Resistance\nAda,1')).stats).toEqual({ 'magic-resistance': 1 });
});

test('a row that is mostly text is still faulty', async () => {
  const { stderr } = await imported('dnd5e', 'Name,AC,HP\nAda,12,9\nBo,11,4\nand then,it bites,twice');
  expect(stderr).toContain('left out 1 character: row 4: ac: "it bites" is not a number');
});

test('an armour class of 0 is missing', async () => {
  const { stats, stderr } = await imported('dnd5e', 'Name,HP,AC\nAda,9,0\nBo,9,12');
  expect(stats).toEqual({ hp: 9 });
  expect(stderr).toContain('missing for a fight: ac (Ada)');
});

test('a remark on armour class is reported only if it gives another figure', async () => {
  const { stderr } = await imported('dnd5e', 'Name,AC\nAda,12 (hide)\nBo,11 (14 when curled)');
  expect(stderr).toContain('1 remark after a figure (ac "14 when curled" of Bo)');
});

test.each([
  ['gurps', 'name,ac,hp\nAda,0,15\nBo,5,7', { ac: 0 }],
  ['dnd5e', 'name,ac,hp,dex\nAda,13,15,12\nBo,12,7,-1', { dex: 12 }],
  ['dnd5e', 'name,ac,hp,str,con\nAda,13,2d8,10,@str', { hp: 9 }],
])('in %s, %j keeps its figures', async (game, csv, stats) => {
  expect((await imported(game, csv)).stats).toMatchObject(stats);
});
