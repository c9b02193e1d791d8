import { expect, test } from 'vitest';
import { importFile } from '../../support/table-files.js';

const importJson = (json) => importFile('t.json', json);
const ranged = (...results) => results.map((result, index) => ({ min: index + 1, max: index + 1, result }));
const foundry = (name, ...results) => ({
  name,
  formula: `1d${results.length}`,
  results: results.map((result, index) => ({ range: [index + 1, index + 1], ...result })),
});

test.each([
  ['{@area Pond|0a1|x}', 'Pond'],
  ['{@area 4|0a1}', 'area 4'],
  ['{@deity Ran|Norse|PHB}', 'Ran'],
  ['{@classFeature Rage|Barbarian|PHB|1}', 'Rage'],
  ['{@creature eel|MM|eels}', 'eels'],
])('the 5etools tag %s reads as %s', async (tag, text) => {
  expect((await importJson({ table: ranged(tag, 'Fog') })).tables[0].rows[0].text).toBe(text);
});

test('5etools tables under one name are told apart by their labels, or else by where they are', async () => {
  const table = ranged('Ash', 'Elm');
  const { titles } = await importJson({
    name: [
      {
        name: 'Elf',
        tables: [
          { option: 'Clan', table },
          { captionPrefix: 'Old', table },
        ],
      },
    ],
    purse: [{ name: 'Low', table }],
    hoard: [{ name: 'Low', table }],
  });
  expect(titles).toEqual(['Elf Clan', 'Old Elf', 'hoard: Low', 'purse: Low']);
});

test('5etools headings may take several rows', async () => {
  const colLabelRows = [
    ['', { entry: 'Sea', width: 2 }],
    ['Catch', 'Calm', 'Rough'],
    ['', { entry: '{@dice d6}', width: 2 }],
  ];
  const rows = [
    ['Eel', '1-4', '1'],
    ['Cod', '5-6', '2-6'],
  ];
  expect((await importJson({ type: 'table', colLabelRows, rows })).brief).toEqual({
    'sea-calm': '1d6: 1-4 Eel, 5-6 Cod',
    'sea-rough': '1d6: 1 Eel, 2-6 Cod',
  });
});

test('a 5etools row leads to the table inside it', async () => {
  const table = [
    { min: 1, max: 1, item: 'Idol', table: ranged('Jade', 'Tin') },
    { min: 2, max: 2, item: 'Rope' },
  ];
  expect((await importJson({ name: 'Loot', table })).brief).toEqual({
    loot: '1d2: 1 Idol >idol, 2 Rope',
    idol: '1d2: 1 Jade, 2 Tin',
  });
});

test("a Datasworn oracle's instructions are its note, and the oracles in a template are rolled on", async () => {
  const oracle = (name, row, more) => ({
    _id: name,
    name,
    type: 'oracle_rollable',
    dice: '1d1',
    rows: [{ min: 1, max: 1, ...row }],
    ...more,
  });
  const about = { summary: 'For **inns**.', recommended_rolls: { min: 1, max: 2 }, match: { text: 'It burns.' } };
  const { tables, brief } = await importJson([
    oracle('inn', { text: 'The Beast', template: { text: 'The {{text>beast}}' } }, about),
    oracle('beast', { text: 'Otter' }),
  ]);
  expect(brief.inn).toBe('1d1: 1 The Beast >beast');
  expect(tables[1].note).toBe('For inns. Roll 1 to 2 times. It burns.');
});

test('a Datasworn truth rolls on the table that its text embeds', async () => {
  const inner = {
    _id: 'cause',
    name: 'Cause',
    type: 'oracle_rollable',
    dice: '1d1',
    rows: [{ min: 1, max: 1, text: 'Frost' }],
  };
  const options = [{ min: 1, max: 1, description: 'The sun died. {{table>cause}}', oracles: { inner } }];
  expect((await importJson({ name: 'Doom', dice: '1d1', options })).brief.doom).toBe(
    '1d1: 1 The sun died. >doom-cause',
  );
});

test.each([
  [{ collection: 'world.loot', resultId: 'stale' }, ' >gems'],
  [{ documentUuid: 'Compendium.world.folk.Actor.stale' }, ''],
  [{}, ''],
])('a Foundry result with the name of a table and the link %j leads to "%s"', async (link, next) => {
  const { brief } = await importJson([foundry('Chest', { text: 'Gems', ...link }), foundry('Gems', { text: 'Jet' })]);
  expect(brief.chest).toBe(`1d1: 1 Gems${next}`);
});

test("a Foundry table keeps its coins, and one with a system's own die is left out", async () => {
  const flags = { 'better-rolltables': { 'table-currency-string': '2d6[gp]' } };
  const odd = { ...foundry('Odd', { text: 'Jet' }), formula: '1ds' };
  const { tables, stderr } = await importJson([{ ...foundry('Chest', { text: 'Rope' }), flags }, odd]);
  expect(tables).toMatchObject([{ note: 'Coins: 2d6[gp]' }]);
  expect(stderr).toContain('"Odd": wyrd cannot roll its dice, "1ds"');
});

test.each([
  ['Sling (d4); Axe (Heavy, d6/d8)', 'Sling (d4); Axe (Heavy, d6/d8)'],
  ['It breaks on a 1 on a d20, for 1d1 days', 'It breaks on a 1 on a d20, for 1 (1d1) days'],
  ['A pack of d1 wolves (2d1 cubs) and a d6', 'A pack of 1 (d1) wolves (2 (2d1) cubs) and a d6'],
  ['It deals 3 (2d1 + 1) cold', 'It deals 3 (2d1 + 1) cold'],
  ['14d1 x 100 (1,400) cp', '1400 (14d1 x 100) cp'],
  ['Room 12 (4d1) rats', 'Room 12 (4 (4d1)) rats'],
])('the row %j keeps its text, and is rolled as %j', async (text, rolled) => {
  const { tables, folder } = await importJson(foundry('T', { text }));
  expect(tables[0].rows[0].text).toBe(text);
  expect(await folder.out('table roll t --tables out --field text')).toBe(`${rolled}\n`);
});

test('a line break between two phrases keeps them apart', async () => {
  const { brief } = await importJson(foundry('T', { text: '<b>Name: Ann</b><br>Trade: Smith' }));
  expect(brief.t).toBe('1d1: 1 Name: Ann; Trade: Smith');
});

test.each([
  ['@Check[type:will|dc:25|name:Dream]', 'DC 25 will'],
  ['@Check[reflex|dc:18|basic]', 'DC 18 basic reflex'],
  ['[[/r (@stress)d10]]{Xd10}', 'Xd10'],
  ['Jet @quantity[2d6] @weight[0.1]', 'Jet quantity 2d6 weight 0.1'],
  ['[[1d6]] ([[/r 1d6]]) eels', '[[1d6]] eels'],
  ['@Damage[2d6[fire]]', '2d6 fire'],
  ['@Template[type:cone|distance:15]', '15-foot cone'],
  ['@UUID[Compendium.world.ills.D8nXDVZJ5cfeAj0f]', '(a link)'],
  ['[Face it](Moves#Face-it)', 'Face it'],
])('the Foundry text %s reads as %s', async (text, plain) => {
  expect((await importJson(foundry('T', { text }))).tables[0].rows[0].text).toBe(plain);
});

test('Foundry results that lead outside the file are reported', async () => {
  const results = [
    { text: 'Rulers', collection: 'world.tables', resultId: 'a1' },
    { text: 'Rope', collection: 'world.gear', resultId: 'a2' },
  ];
  const { stderr } = await importJson(foundry('T', ...results));
  expect(stderr).toContain('row 1 leads to another table, "Rulers"');
  expect(stderr).toContain('left out: 1 link to a document.');
});

test.each([
  [{ ...foundry('Odd', { text: 'Jet' }), flags: { ose: { treasure: true } } }, 'a chance of its own'],
  [
    {
      colLabels: ['%', 'Ground'],
      rows: [
        ['100%', 'Mud'],
        ['25%', 'Reeds'],
      ],
    },
    'its chances add up to 125%',
  ],
  [{ colLabels: ['Points'], rows: [[0], [2]] }, 'nothing to roll on'],
  [
    {
      colLabels: ['Rarity', 'd100 Roll Modifier'],
      rows: [
        ['Common', '+10'],
        ['Rare', '-10'],
      ],
    },
    'nothing to roll on',
  ],
])('a table that is not one roll is left out (%#)', async (table, message) => {
  const { titles, stderr } = await importJson([foundry('Chest', { text: 'Rope' }), table]);
  expect(titles).toEqual(['Chest']);
  expect(stderr).toContain(message);
});

test('5etools tables without captions are told apart by their columns and the names above them', async () => {
  const table = (heading) => ({ type: 'table', colLabels: ['d1', heading], rows: [['1', 'Luck']] });
  const background = (name) => ({ name, entries: [{ name: 'Traits', entries: [table('Ideal'), table('Flaw')] }] });
  const { titles } = await importJson({ background: [background('Cook'), background('Monk')] });
  expect(titles).toEqual(['Cook: Flaw: Traits', 'Cook: Ideal: Traits', 'Monk: Flaw: Traits', 'Monk: Ideal: Traits']);
});

test.each(['@luck + 1d1', '1d1 + @luck', '@luck + 1d1 - @fear'])(
  'the stats in the formula %s are left out',
  async (formula) => {
    const { tables, stderr } = await importJson({ ...foundry('T', { text: 'Eel' }), formula });
    expect(tables).toMatchObject([{ dice: '1d1', modified: true }]);
    expect(stderr).toContain('its dice use @luck');
  },
);
