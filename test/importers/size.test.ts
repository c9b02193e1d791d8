import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { campaign } from '../support/wyrd.js';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

test('an import that would make the sheets too large to read is refused, and the campaign still opens', async () => {
  const folder = await campaign();
  await folder.out('character set Mira hp=9');
  const header = ['name', ...times(200, (index) => `${'x'.repeat(80)}${index}`)];
  const rows = times(500, (index) => [`c${index}`, ...times(200, () => 1)]);
  folder.put('t.csv', [header, ...rows].map((cells) => cells.join()).join('\n'));
  const journal = folder.read('journal.jsonl');
  expect(await folder.refusal('character import t.csv')).toContain('characters.json would be too large');
  expect(folder.read('journal.jsonl')).toBe(journal);
  expect(await folder.out('character list')).toContain('Mira');
});

test('a table that would be too large to read is not saved', async () => {
  const header = ['d2000', ...times(50, (index) => `${'x'.repeat(90)}${index}`)];
  const rows = times(2000, (index) => [index + 1, ...times(50, () => 'a')]);
  const folder = (await campaign()).put('t.csv', [header, ...rows].map((cells) => cells.join()).join('\n'));
  expect(await folder.refusal('table import t.csv --save')).toContain('would be too large');
  expect(existsSync(folder.path('tables/t.json'))).toBe(false);
});

test('tables are not saved if the campaign would then have too many to open', async () => {
  const lists = (prefix) => Object.fromEntries(times(600, (index) => [`${prefix}${index}`, ['Eel', 'Cod']]));
  const folder = (await campaign()).put('a.json', lists('a')).put('b.json', lists('b'));
  await folder.out('table import a.json --save');
  expect(await folder.refusal('table import b.json --save')).toContain('nothing was saved');
  await folder.out('table roll a1');
});

test.each([
  ['t.md', `<table><tr>${'<td colspan=99>'.repeat(11)}</table>`, 'the limit is 1000 columns'],
  [
    't.csv',
    `d99,d9,Bait\n${times(300, (index) => `1-99,${(index % 9) + 1},Worm`).join('\n')}`,
    'the limit is 20000 rows',
  ],
])('%s is refused if it would be past a limit once it is spread out', async (name, content, message) => {
  expect(await (await campaign()).put(name, content).refusal(`table import ${name}`)).toContain(message);
});
