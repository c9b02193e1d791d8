import { expect, test } from 'vitest';
import { importFile } from '../../support/table-files.js';

const TABLE = '# Bait\n\n|d2|Kind|\n|-|-|\n|1|Worm|\n|2|Crust|\n\n';

const importPage = (content, name = 't.md') => importFile(name, content);

const bullets = (count) => Array.from({ length: count }, (_, index) => `- A fish bites ${index} times.\n`).join('');

test.each([
  ['a few sentences', `## Extra\n\n${bullets(3)}`],
  ['a list that a sentence runs into', `## Extra\n\nYou gain the following benefits:\n\n${bullets(6)}`],
  ['a list of six sentences', `## Extra\n\n${bullets(6)}`],
  ['numbered steps', '## Extra steps\n\n1. Dig\n2. Hook\n3. Cast\n4. Wait\n'],
  ['instructions', '## Extra\n\n1. Roll a die.\n2. Choose a rod.\n3. Cast it.\n4. Wait.\n'],
  ['sentences that start with figures', '## Extra\n\n2 fish: Few.\n3 or 4 fish: Some.\n5 fish: Many.\n'],
  ['figures to look up', '## Extra\n\n|Hours|Fish|\n|-|-|\n|1|Few|\n|2|Some|\n|3+|Many|\n'],
])('%s beside a table is left out by name, and can be picked', async (_, section) => {
  const { titles, stderr, folder } = await importPage(TABLE + section);
  expect(titles).toEqual(['Bait']);
  expect(stderr).toMatch(/left out: 1 (list|table) with no dice, .*\(2: "Extra.*--pick/);
  expect(JSON.parse(await folder.out('table import t.md --pick 2')).title).toContain('Extra');
});

test.each([
  ['names', '## Extra\n\n- Eels\n- Rope\n- Relics, probably\n'],
  ['a long list', `## Extra\n\n${bullets(11)}`],
  ['a list whose die is named', `## Extra\n\nAt dusk, roll a d3 and read on:\n\n${bullets(3)}`],
  ['numbers that fill a die', '## Extra\n\n|Jet|Fish|\n|-|-|\n|1-2|Few|\n|3-6|Some|\n'],
])('%s beside a table is imported', async (_, section) => {
  expect((await importPage(TABLE + section)).titles).toEqual(['Bait', 'Extra']);
});

test("a list of a die's length is imported from a page that names no dice", async () => {
  const prose = 'The river is slow here, and the bank is steep. Few people come this far.';
  const page = `# Bites\n\n${prose}\n\n${bullets(6)}\n# Extra\n\n${prose}\n\n${bullets(3)}`;
  expect((await importPage(page)).titles).toEqual(['Bites']);
});

test.each(['{\n  "title": "Pond"\n}\n', '+++\ntitle = "Pond"\n+++\n'])(
  'the front matter %j is skipped',
  async (front) => {
    const { titles, stderr } = await importPage(front + TABLE);
    expect([titles, stderr.includes('left out')]).toEqual([['Bait'], false]);
  },
);

test('plain lines with an Obsidian id are a table', async () => {
  const { brief } = await importPage('Roll here: `dice: [[#^bait]]`.\n\n# Bait\nWorm\nFly\nRoe\nCorn\n^bait\n');
  expect(brief.t).toBe('1d4: 1 Worm, 2 Fly, 3 Roe, 4 Corn');
});

test('a table under some notes keeps its heading', async () => {
  const page = `# Bait\n\n${bullets(2)}\n|d2|Kind|\n|-|-|\n|1|Worm|\n|2|Crust|\n`;
  expect((await importPage(page)).titles).toEqual(['Bait']);
});

const sections = (numbers) => numbers.map((number) => `## ${number}. Kit ${number}\n- Rod\n- Net\n`).join('\n');

test('sections are the rows of a table if the text above names their die', async () => {
  const { tables } = await importPage(`# Kits\n\nRoll 1d4.\n\n${sections([1, 2, 3, 4])}`);
  expect(tables).toMatchObject([{ title: 'Kits', dice: '1d4' }]);
  expect(tables[0].rows[3]).toEqual({ range: [4, 4], title: 'Kit 4', text: 'Rod; Net' });
});

test('numbered sections that each hold a table for the die are not its rows', async () => {
  const page = [1, 2, 3, 4].map((number) => `## ${number}. Kit ${number}\n- Rod\n- Net\n- Fly\n- Roe\n`).join('\n');
  expect((await importPage(`# Kits\n\nRoll a d4 on each.\n\n${page}`)).tables).toHaveLength(4);
});

test('a table by level is imported only if it is picked', async () => {
  const { folder } = await importPage(TABLE);
  folder.put('l.csv', 'Level,Title\n1-3,Novice\n4-6,Master');
  expect(await folder.refusal('table import l.csv')).toContain('--pick');
  expect(JSON.parse(await folder.out('table import l.csv --pick 1')).rows).toHaveLength(2);
});

test('a row rolls on a table of its own page whose id is in braces', async () => {
  const { brief } = await importPage('# Loot\n1. Coin\n2. A trap: {traps}\n\n# Traps (d2)\n1. Pit\n2. Dart');
  expect(brief.loot).toBe('1d2: 1 Coin, 2 A trap: {traps} >traps');
});

test('the text beside an HTML table is reported', async () => {
  const { brief, stderr } = await importPage(
    '<div><p>By night.</p><table><tr><td>1<td>Eel<tr><td>2<td>Cod</table>\nOr not.',
  );
  expect(brief.t).toBe('1d2: 1 Eel, 2 Cod');
  expect(stderr).toContain('2 texts beside a table ("By night." and "Or not.")');
});

test('numbered chapters are not the rows of a table', async () => {
  expect((await importPage(`# Kits\n\n${sections([1, 2, 3, 4])}`)).tables).toHaveLength(4);
});

test.each([
  ['2d2', '11 a\n12 b\n21 c\n22 d', '1d2*10+1d2'],
  ['2d10', '1-50 a\n51-100 b', '1d100'],
  ['2d6', '2-6 a\n7-12 b', '2d6'],
])('%s above the rows %j is rolled as %s', async (declared, rows, dice) => {
  expect((await importPage(`Bait (${declared})\n${rows}`, 't.txt')).tables[0].dice).toBe(dice);
});

test('a passage in two columns is left out by its line, and the other tables are imported', async () => {
  const text = 'Bait\n1 Worm\n2 Crust\n\nSky\n1-2 crow 5-6 fog\n3-4 rain 7-8 hail\n';
  const { titles, stderr } = await importPage(text, 't.txt');
  expect(titles).toEqual(['Bait']);
  expect(stderr).toContain('left out 1 table: line 6: each line has two rows');
});
