import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commands, odds, Refusal, resolve } from '../../src/index.js';
import { anywhere, tableOf } from '../support/wyrd.js';

test('the library gives the record that the program prints', async () => {
  const options = {
    seed: '42',
    mods: ['+20:ritual', -5],
    dice: { psychic: 12 },
    rules: { 'daemon-auto': '5-96' },
    label: 'axe',
  };
  const line =
    'daemon bind --wp 75 --daemon-wp 60 --into weapon --seed 42 --mod +20:ritual --mod -5 --dice psychic=12 --rule daemon-auto=5-96 --label axe';
  expect(resolve('daemon bind', { wp: 75, daemonWp: 60, into: 'weapon' }, options)).toEqual(await anywhere.json(line));
});

test('it takes tables, and gives odds', () => {
  const tables = [tableOf('omens', ['crow', 'crow', 'comet'])];
  expect(resolve('table roll', { table: 'omens' }, { tables, dice: { roll: 3 } }).outcome.text).toBe('comet');
  expect(odds('table roll', { table: 'omens' }, { tables }).fields.row.values[0]).toMatchObject({
    value: 'crow',
    fraction: '2/3',
  });
  expect(commands).toContain('astral snap');
});

test.each([
  [() => resolve('astral snip', {}), 'Did you mean astral snap?'],
  [() => resolve('astral test', { scor: 3 }), 'Did you mean score?'],
  [() => resolve('astral test', { score: Number.NaN }), '--score'],
  [() => resolve('daemon release', {}, { mods: [5] }), 'no test'],
])('bad input throws a Refusal (%#)', (call, message) => {
  expect(call).toThrow(Refusal);
  expect(call).toThrow(message);
});

test('the built library imports nothing that could do I/O', () => {
  const imports = readFileSync('dist/index.js', 'utf8').match(/^import .* from "(.*)";$/gm);
  expect(imports).toEqual(['import { createHash } from "node:crypto";']);
});
