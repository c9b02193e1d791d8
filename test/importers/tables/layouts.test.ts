import { expect, test } from 'vitest';
import { importFile } from '../../support/table-files.js';
import { Folder } from '../../support/wyrd.js';

const BAIT = '1d6: 1-4 Worm, 5-6 Fly';

test.each([
  ['a heading that starts like an upper bound', 't.md', '|d6|High Tide Bait|\n|-|-|\n|1-4|Worm|\n|5-6|Fly|', BAIT],
  [
    'a table in HTML',
    't.md',
    '<table>\n<tr><th>d6</th><th>Bait</th></tr>\n<tr><td>1-4</td><td><b>Worm</b></td></tr>\n<tr><td>5-6</td><td>Fly</td></tr>\n</table>',
    BAIT,
  ],
  ['German dice and ranges', 't.txt', 'Köder (W8)\n1 bis 4: Worm\n5 bis 6: Fly', '1d8: 1-4 Worm, 5-6 Fly'],
  [
    'ranges on lines of their own',
    't.txt',
    '1-4\n1 worm\n\n5\n2 flies\n\n6\n6 eggs',
    '1d6: 1-4 1 worm, 5 2 flies, 6 6 eggs',
  ],
  ['bold marks in a spreadsheet', 't.csv', 'd6,Bait\n1-4,**Worm**\n5-6,Fly', BAIT],
  ['weights that cannot be rolls', 't.csv', 'Worm,4\nFly,2', BAIT],
  ['a total that is a property', 't.csv', 'Name,Kind,Total\nWorm,live,9\nFly,dry,2', '1d2: 1 Worm|live|9, 2 Fly|dry|2'],
  ['quantities in bullets', 't.md', '- 2 worms\n- 1 fly', '1d2: 1 2 worms, 2 1 fly'],
  [
    'a second die for some rows',
    't.md',
    '|d2|d12|Bait|\n|-|-|-|\n|1|-|Worm|\n|2|1-11|Fly|\n||12|Roe|',
    '1d2*100+1d12: 101-112 Worm, 201-211 Fly, 212 Roe',
  ],
  [
    'a table inside a row',
    't.md',
    '|d6|Bait|\n|-|-|\n|1-4|Worm (d2)|\n||1 Red|\n||2 Grey|\n|5-6|Fly|',
    '1d6: 1-4 Worm (d2); 1 Red; 2 Grey, 5-6 Fly',
  ],
  [
    'pairs of faces',
    't.csv',
    'd22,Bait\n1-1,Worm\n1-2,Fly\n2-1,Roe\n2-2,Corn',
    '1d2*10+1d2: 11 Worm, 12 Fly, 21 Roe, 22 Corn',
  ],
  ['a die in a comment', 't.tsv', '# d4\n1\tWorm\n2\tFly', '1d4: 1 Worm, 2 Fly'],
  [
    'a lone number that the next range overlaps',
    't.txt',
    'd4\n1\nWorm\n2\nFly\n2-3\nRoe\n4\nCorn',
    '1d4: 1 Worm, 2 Fly, 2-3 Roe, 4 Corn',
  ],
  ['rolls with a decimal point', 't.csv', 'Roll,Bait\n1.0,Worm\n2.0,Fly', '1d2: 1 Worm, 2 Fly'],
  ['repeated numbers under two dice', 't.md', '# Bait (2d2)\n1. Worm\n1. Fly\n1. Roe', '2d2: 2 Worm, 3 Fly, 4 Roe'],
  [
    'links, images and footnote marks',
    't.md',
    '1. [[Bait/Worm#Red]]\n2. ![[fly.png]] Fly<sup>1</sup>',
    '1d2: 1 Worm: Red, 2 Fly^1',
  ],
  ['a first row of 00', 't.txt', '00 Worm\n01 Fly\n02-09 Roe', '1d10-1: 0 Worm, 1 Fly, 2-9 Roe'],
  [
    'a row out of order',
    't.txt',
    '1 Worm\n4 Crust\n2 Fly\n3 Roe\n5-6 Corn',
    '1d6: 1 Worm, 4 Crust, 2 Fly, 3 Roe, 5-6 Corn',
  ],
  [
    'quantities under a blank header',
    't.md',
    '|||\n|-|-|\n|2d6 eels|feed|\n|1d4 cod|flee|',
    '1d2: 1 2d6 eels; feed, 2 1d4 cod; flee',
  ],
  ['numbers that Markdown counts', 't.md', '1. Worm\n2. Fly\n1. Roe', '1d3: 1 Worm, 2 Fly, 3 Roe'],
  ['dice in braces', 't.csv', 'd1,Bait\n1,{2+1d4*2} worms', '1d1: 1 [[2+1d4*2]] worms'],
  ['lines with commas in a .tsv file', 't.tsv', 'Worm, red\nFly\nRoe', '1d3: 1 Worm, red, 2 Fly, 3 Roe'],
])('%s is read', async (_, name, content, table) => {
  const { brief, stderr } = await importFile(name, content);
  expect(brief).toEqual({ t: table });
  expect(stderr).not.toContain('left out');
});

test('two columns that count through a die are two dice, whatever their headings', async () => {
  const rows = [1, 2, 3, 4].flatMap((hp) => [1, 2, 3, 4].map((coins) => `${hp},${coins},Trade ${hp}${coins}`));
  const { tables } = await importFile('t.csv', ['HP,Coins,Trade', ...rows].join('\n'));
  expect(tables).toMatchObject([{ dice: '1d4*10+1d4' }]);
  expect(tables[0].rows[6]).toEqual({ range: [23, 23], text: 'Trade 23' });
});

test('stacked tables in a spreadsheet are split where their numbers start again', async () => {
  const section = (title, first, second) => `${title}:\n;Kind\n1;${first}\n2;${second}\n`;
  const { brief } = await importFile('t.csv', section('Bait', 'Worm', 'Fly') + section('Fish', 'Eel', 'Cod'));
  expect(brief).toEqual({ bait: '1d2: 1 Worm, 2 Fly', fish: '1d2: 1 Eel, 2 Cod' });
});

test('a die with something added allows rows beyond its reach', async () => {
  const { tables, stderr } = await importFile('t.md', '|d4 + Luck|Catch|\n|-|-|\n|1-4|Eel|\n|5-7|Cod|');
  expect(tables).toMatchObject([{ dice: '1d4', modified: true }]);
  expect(stderr).not.toContain('reach');
});

test('other dice in the text above a table are reported, although its heading names a die', async () => {
  const { stderr } = await importFile('t.md', '# Bait\n\nRoll 2d6 and use the lower.\n\n|d6|Bait|\n|-|-|\n|1-6|Worm|');
  expect(stderr).toContain('the text above it says to roll 2d6');
});

test("a table's lost row is reported apart from the page's prose", async () => {
  const { stderr } = await importFile('t.md', '|d2|Bait|\n|-|-|\n|1|Worm|\n|2|Fly|\n|any|Roe|\n\nDig early.');
  expect(stderr).toContain('left out: 1 line of a table (line 5: "|any|Roe|")');
});

test('a header inside a table starts another', async () => {
  const { brief } = await importFile(
    't.md',
    '|d6|Bait|\n|-|-|\n|1-4|Worm|\n|5-6|Fly|\n|**d2**|**Fish**|\n|1|Eel|\n|2|Cod|',
  );
  expect(brief).toEqual({ bait: BAIT, fish: '1d2: 1 Eel, 2 Cod' });
});

test.each([
  [
    'a row across the table',
    '<table><tr><th colspan=2>Lures</th></tr><tr><th>d2</th><th>Kind</th></tr><tr><td>1-2</td><td>Fly</td></tr></table>',
  ],
  [
    'a caption',
    '<table><caption>Table: Lures</caption><tr><th>d2</th><th>Kind</th></tr><tr><td>1-2</td><td>Fly</td></tr></table>',
  ],
  ['a callout', '> [!column|wide]\n>> [!info|roll] Lures\n>> |d2|Kind|\n>> |-|-|\n>> |1-2|Fly|'],
])('%s gives the title', async (_, page) => {
  expect((await importFile('t.md', page)).tables).toMatchObject([{ title: 'Lures', dice: '1d2' }]);
});

test('an HTML cell that spans rows keeps the cells under it in their columns', async () => {
  const rows = [
    '<th>d2</th><th>Water</th><th>Fish</th>',
    '<td>1</td><td rowspan=2>Sea</td><td>Cod</td>',
    '<td>2</td><td>Ray</td>',
  ];
  const { tables } = await importFile('t.md', `<table>${rows.map((row) => `<tr>${row}</tr>`).join('')}</table>`);
  expect(tables[0].rows[1].Fish).toBe('Ray');
});

test('columns keep their order although the first row has a blank', async () => {
  const { tables } = await importFile('t.csv', 'd2,Name,Use,Cost\n1,Worm,,2p\n2,Fly,Trout,3p');
  expect(tables[0].columns).toEqual(['Name', 'Use', 'Cost']);
});

test('a sheet of names and sentences needs no header', async () => {
  const rows = ['Worm', 'Fly', 'Roe', 'Corn'].map(
    (name) => `${name},It is the best bait that anyone here has ever used`,
  );
  expect((await importFile('t.csv', rows.join('\n'))).tables).toMatchObject([{ dice: '1d4' }]);
});

test.each([
  ['t.csv', 'Dry,Wet,Bait\n1-4,1,Worm\n5-6,2-6,Fly\n1 Dig first,,'],
  [
    't.md',
    '<table>\n<tr><th>Dry<th>Wet<th>Bait\n<tr><td>1-4<td>1<td>Worm\n<tr><td>5-6<td>2-6<td>Fly\n<tr><td colspan=3>1 Dig first\n</table>',
  ],
  ['t.csv', 'Day,Worm,Fly\nDry,1-4,5-6\nWet,1,2-6\n1 Dig first,-,6'],
])('%s gives its tables, and names only the row that is in none (%#)', async (name, content) => {
  const { brief, stderr } = await importFile(name, content);
  expect(brief).toEqual({ dry: BAIT, wet: '1d6: 1 Worm, 2-6 Fly' });
  expect(stderr).toMatch(/left out: 1 row.*Dig first/);
});

test.each([
  ['1 Worm\n2 Fly\n\nDig early.', '1d2: 1 Worm, 2 Fly', true],
  ['1 Worm\n\nIt is red.\n\n2 Fly\n\nIt is dry.', '1d2: 1 Worm It is red., 2 Fly It is dry.', false],
])('a paragraph after the last row is part of it only if other rows have one (%#)', async (text, table, isLeftOut) => {
  const { brief, stderr } = await importFile('t.txt', text);
  expect([brief.t, stderr.includes('left out: 1 line after a table (line 4: "Dig early.")')]).toEqual([
    table,
    isLeftOut,
  ]);
});

test('a second die in a heading is reported', async () => {
  const { stderr } = await importFile('t.csv', 'd6 (2d6 by night),Bait\n1-6,Worm\n7-12,Fly');
  expect(stderr).toContain('its heading also names 2d6');
});

test('a comment under the title of a list is reported', async () => {
  const { brief, stderr } = await importFile('t.txt', 'd2 The bait is...\n### Dig early\nA worm.\nA fly.');
  expect(brief).toEqual({ t: '1d2: 1 A worm., 2 A fly.' });
  expect(stderr).toContain('line 2: "### Dig early"');
});

const interleaved = Array.from({ length: 12 }, (_, index) => `${index + 1} Worm\n${index + 40} Fly`).join('\n');

test.each([
  ['t.csv', 'Zone,d2,Fish,d2,Bait\nSea,1,Cod,1-2,Fly\nSea,2,Ray,,', 'several columns headed "d2"'],
  ['t.txt', interleaved, 'its numbers are out of order'],
  ['t.txt', 'd2 & Bait\n1 & Worm\n2 & Fly', 'markup or code'],
  ['t.md', '---\ntitle: Pond\ntags:\n  - eel\n  - cod\n--- ', 'it holds no table'],
  [
    't.md',
    '# Rules\n\nFish bite at dawn.\n\n- Dig early.\n- Keep it damp.\n\nThey sleep at noon.\n\n- Go home.\n- Eat.',
    'give --pick and its number',
  ],
])('%s is refused (%#)', async (name, content, message) => {
  expect(await new Folder().put(name, content).refusal(`table import ${name}`)).toContain(message);
});
