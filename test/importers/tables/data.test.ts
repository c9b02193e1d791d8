import { expect, test } from 'vitest';
import { importFile } from '../../support/table-files.js';
import { Folder } from '../../support/wyrd.js';

const BAIT = '1d6: 1-4 Worm, 5-6 Fly';

test.each([
  ['lists of two bounds and a text', 'Table: [[1, 4, Worm], [5, 6, Fly]]', BAIT],
  ['lists under headings', 'headers: [d6, Bait]\nrows: [[[1, 2, 3, 4], Worm], [5-6, Fly]]', BAIT],
  [
    'records with a min and a max',
    '- {roll: {min: 1, max: 4}, text: Worm}\n- {roll: {min: 5, max: 6}, text: Fly}',
    BAIT,
  ],
  ['a map of records with their own ranges', '1: {value: [1, 4], name: Worm}\n2: {value: [5, 6], name: Fly}', BAIT],
  ['a map of ranges beside other keys', 'source: Almanac\n1-4: Worm\n5-6: Fly', BAIT],
  ['upper bounds', '- {maxValue: 4, name: Worm}\n- {maxValue: 6, name: Fly}', BAIT],
  [
    'chances that rise to 100',
    '- {Chance: 30, name: Worm}\n- {Chance: 100, name: Fly}',
    '1d100: 1-30 Worm, 31-100 Fly',
  ],
  ['chances that do not', '- {Chance: 30, name: Worm}\n- {Chance: 70, name: Fly}', '1d100: 1-30 Worm, 31-100 Fly'],
  ['weights before a star', 'table:\n- 3* Worm\n- Fly', '1d4: 1-3 Worm, 4 Fly'],
  ['rows without ranges', 'rows:\n- {name: Worm, use: Perch}\n- {name: Fly}', '1d2: 1 Worm|Perch, 2 Fly'],
  [
    'a list in a record',
    '- {weight: 2, for: [Perch, Eel]}\n- {weight: 1, for: [Trout]}',
    '1d3: 1-2 Perch; Eel, 3 Trout',
  ],
  ['ranges in a file of other data', 'prices: [1, 2, 3, 4, 5, 6, 7]\nbait: {1-4: Worm, 5-6: Fly}', BAIT],
])('%s are read', async (_, yaml, table) => {
  expect((await importFile('t.yaml', yaml)).brief).toEqual({ t: table });
});

test('a list of tables gives each its name, dice and note, and a list beside its rows is no table', async () => {
  const table = (id) => ({ id, die: 6, description: 'At dawn', zones: ['sea', 'bay'], rows: ['Eel', 'Cod'] });
  const { tables, stderr } = await importFile('t.json', { tables: [table('deep'), table('shore')] });
  expect(tables).toMatchObject(['deep', 'shore'].map((title) => ({ title, dice: '1d6', note: 'At dawn' })));
  expect(stderr).toContain('left out: 2 parts with no table ("zones")');
});

test('a table inside a row is rolled on next', async () => {
  const yaml = 'name: Road\n1: {meet: Carts, 1: Hay, 2: Wine}\n2: {meet: Rain}';
  expect((await importFile('t.yaml', yaml)).brief).toEqual({
    road: '1d2: 1 Carts >road-row-1, 2 Rain',
    'road-row-1': '1d2: 1 Hay, 2 Wine',
  });
});

test('a field that no cell can hold is named', async () => {
  const { stderr } = await importFile('t.yaml', '- {roll: 1, name: Eel, stats: {hp: 3}}\n- {roll: 2, name: Cod}');
  expect(stderr).toContain('left out: 1 field of rows ("stats")');
});

test.each([
  ['the columns of a price list', 'table:\n  Item: [Rod, Net]\n  Cost: [3 gp, 5 gp]'],
  ['the rows of a price list', 'headers: [Item, Cost]\nrows: [[Rod, 3 gp], [Net, 5 gp]]'],
  ['the two items of each trade', '- {title: Angler, items: [Rod, Net]}\n- {title: Cook, items: [Pan, Salt]}'],
  ["a 5etools monster's spells", 'monster: [{source: MM, spells: {1: {spells: [a, b]}, 2: {spells: [c, d]}}}]'],
])('%s are not tables', async (_, yaml) => {
  const folder = new Folder().put('t.yaml', yaml);
  expect(await folder.refusal('table import t.yaml')).toContain('it holds no table');
});

test.each([
  [
    'a column of links',
    '- {name: Worm, weight: 4}\n- {name: Fly, weight: 1, table: flies}\n- {name: Roe, weight: 1}',
    { t: '1d6: 1-4 Worm, 5 Fly|flies, 6 Roe' },
  ],
  ['an introduction above numbered texts', 'body: [Roll at dawn., 1. Worm, 2. Fly]', { t: '1d2: 1 Worm, 2 Fly' }],
  [
    'a table under a key for metadata',
    'sources: [{entries: [{roll: 1-4, is: Worm}, {roll: 5-6, is: Fly}]}]',
    { t: BAIT },
  ],
  [
    'records of words',
    'signs: [{a: Sun, b: Bold}, {a: Moon, b: Shy}, {a: Star, b: Wise}, {a: Oak, b: Calm}]',
    { t: '1d4: 1 Sun|Bold, 2 Moon|Shy, 3 Star|Wise, 4 Oak|Calm' },
  ],
  [
    'a few names that look like ranges',
    '3to9: [Ash, Elm]\n4to15: [Eel, Cod]\na: [Ann, Bo]\nb: [Cy, Di]\nc: [Ed, Flo]',
    expect.objectContaining({ '3to9': '1d2: 1 Ash, 2 Elm', c: '1d2: 1 Ed, 2 Flo' }),
  ],
  [
    'a weight beside ranges',
    '1-4: {text: Worm, weight: 1}\n5-6: {text: Fly, weight: 9}',
    { t: '1d6: 1-4 Worm|1, 5-6 Fly|9' },
  ],
  ['a list of one number', '- {roll: 1, is: Worm, count: [50]}\n- {roll: 2, is: Fly}', { t: '1d2: 1 Worm|50, 2 Fly' }],
  [
    'maps of ranges in a map of ranges',
    'name: T\n1-4: {1: Red, 2: Grey}\n5-6: {1-2: Dry, 3: Wet}',
    expect.objectContaining({ t: '1d6: 1-4  >t-row-1, 5-6  >t-row-2' }),
  ],
  [
    'records with ids',
    '[{id: 1, is: Ash}, {id: 2, is: Elm}, {id: 3, is: Oak}, {id: 4, is: Yew}]',
    { t: '1d4: 1 Ash, 2 Elm, 3 Oak, 4 Yew' },
  ],
  ['bonuses', '- {range: [1, 4], bonus: "+1"}\n- {range: [5, 6], bonus: "+2"}', { t: '1d6: 1-4 +1, 5-6 +2' }],
  ['a map to lists', '1: [Worm, red]\n2: [Fly, dry]', { t: '1d2: 1 Worm; red, 2 Fly; dry' }],
  [
    'ids and links',
    '- {$id: a/1, roll: 1, text: "[Worm](x)"}\n- {$id: a/2, roll: 2, text: Fly}',
    { t: '1d2: 1 Worm, 2 Fly' },
  ],
  [
    'a range for each season',
    '- {range: {Dry: [1, 4], Wet: [1, 1]}, name: Worm}\n- {range: {Dry: [5, 6], Wet: [2, 6]}, name: Fly}',
    { dry: BAIT, wet: '1d6: 1 Worm, 2-6 Fly' },
  ],
])('%s is read', async (_, yaml, tables) => {
  expect((await importFile('t.yaml', yaml)).brief).toEqual(tables);
});

test('a map of maps of numbers is read with two dice', async () => {
  const faces = (make) => Object.fromEntries([1, 2, 3, 4].map((face) => [face, make(face)]));
  const { tables } = await importFile(
    't.json',
    faces((tens) => faces((units) => `Name ${tens}${units}`)),
  );
  expect(tables).toMatchObject([{ dice: '1d4*10+1d4' }]);
  expect(tables[0].rows[4]).toEqual({ range: [21, 21], text: 'Name 21' });
});

test('among several long lists, Items and tags are tables too', async () => {
  const words = (length) => Array.from({ length }, (_, index) => `word ${index}`);
  const { titles } = await importFile('t.json', { Items: words(6), Paths: words(6), tags: words(20) });
  expect(titles).toEqual(['Items', 'Paths', 'tags']);
});

test("a map to lists of a die's length is read with two dice, and a shorter list is joined with a warning", async () => {
  const byFace = (length) => Object.fromEntries([1, 2, 3, 4].map((face) => [face, [...'abcdef'.slice(0, length)]]));
  expect((await importFile('t.json', byFace(6))).tables).toMatchObject([{ dice: '1d4*10+1d6' }]);
  expect((await importFile('t.json', byFace(3))).stderr).toContain("a row's list is joined into one result");
});
