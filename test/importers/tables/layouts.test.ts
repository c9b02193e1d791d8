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

const interleaved = Array.from({ length: 12 }, (_, index) => `${index + 1} Worm\n${index + 40} Fly`).join('\n');

test.each([
  ['t.txt', interleaved, 'its numbers are out of order'],
  ['t.txt', 'd2 & Bait\n1 & Worm\n2 & Fly', 'markup or code'],
  ['t.md', '---\ntitle: Pond\ntags:\n  - eel\n  - cod\n--- ', 'it holds no table'],
  [
    't.md',
    '# Rules\n\nFish bite at dawn.\n\n- Dig early.\n- Keep it damp.\n\nThey sleep at noon.\n\n- Go home.\n- Eat.',
    'Take one with --pick',
  ],
])('%s is refused (%#)', async (name, content, message) => {
  expect(await new Folder().put(name, content).refusal(`table import ${name}`)).toContain(message);
});
