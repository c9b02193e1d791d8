import fc from 'fast-check';
import { split } from 'shlex';
import { describe, expect, test } from 'vitest';
import { leafFields, valueAt } from '../../src/engine/fields.js';
import { declaredRoll } from '../../src/engine/request.js';
import { highOf, lowOf, titleOf, wordsOf } from '../../src/engine/tables.js';
import { COMMANDS, SLOTS, tablesWith } from '../../src/systems/index.js';
import { linesFor } from '../support/arbitrary.js';
import { anywhere, Folder, tableOf } from '../support/wyrd.js';

const SLIPS =
  /NaN|undefined|Infinity|\bnull\b|\bfalse\b|\[object|(?<![\d.d/+-])1 (day|hour|round|minute|second|week|month|yard|metre|wound|level|turn|degree|step|band|point|hit point|power|puppet|kilometre)s\b|(?<![\d.])1 feet|\.\.(?!\.)(?<!\.\.\.)/;
const KINDS = { flag: 'boolean', amount: 'number', choice: 'string', text: 'string', list: 'object' };

describe.each(COMMANDS.map((command) => [command.name, command]))('%s', (_, command) => {
  test('is sound over its whole range', async () => {
    let resolved = 0;
    for (const line of fc.sample(linesFor(command), {
      seed: 40_000,
      numRuns: command.name === 'daemon bind' ? 900 : 250,
    })) {
      const { status, stdout, stderr } = await anywhere.run(line);
      const context = `${line.join(' ')}\n${stdout}${stderr}`;
      expect([0, 2], context).toContain(status);
      expect(stdout + stderr, context).not.toMatch(SLIPS);
      if (status === 2) continue;
      resolved++;

      const record = await anywhere.json(line);
      expect(Object.keys(record.outcome).sort(), context).toEqual(Object.keys(command.outcome).sort());
      for (const { keys, field } of leafFields(command.outcome))
        expect(typeof valueAt(record.outcome, keys), context).toMatch(new RegExp(`${KINDS[field.kind]}|object`));
      const names = record.rolls.map(({ name }) => name);
      expect(new Set(names).size, context).toBe(names.length);
      for (const name of names) expect(() => declaredRoll(command, name, tablesWith()), context).not.toThrow();
      for (const { test: made } of record.rolls.filter((roll) => roll.test)) {
        expect(
          made.modifiers.reduce((sum, { value }) => sum + value, made.score),
          context,
        ).toBe(made.target);
      }
      expect(await anywhere.json(split(record.replay).slice(1)), context).toEqual(record);
    }
    expect(resolved).toBeGreaterThan(20);
  });

  test('offers next commands that run, once their blanks are filled', async () => {
    const text = await anywhere.out(`${command.name} ${command.example} -n 40 --seed next`);
    expect(text).toContain('Replay: wyrd');
    for (const [, next] of text.matchAll(/^Next: wyrd (.*)$/gm)) {
      await anywhere.out(
        next.replace(/ N\b/g, ' 40').replace('--into CHOICE', '--into weapon').replace('CHOICE', 'clear'),
      );
    }
  });
});

test('there are 40 commands in the four rule sets', () => {
  expect(COMMANDS.filter(({ name }) => /^(astropath|daemon|astral|antirad) /.test(name))).toHaveLength(40);
});

describe('every row of a table reaches the story', () => {
  const rowsOf = (id) => SLOTS.find((slot) => slot.id === id).builtIn.rows;
  const ends = (row, most) => [lowOf(row), highOf(row)].map((end) => Math.min(most, Math.max(3, end)));
  const send = 'astropath send --wp 45 --psy 4 --range orbit';

  test.each([
    ['astropath/warp-effects', (total) => `${send} --dice warp=${total}`],
    ['astropath/perils', (total) => `${send} --push 1 --dice perils=${total}`],
    ['astropath/phenomena', (total) => `${send} --contemplate --dice focus=11 --dice phenomena=${total}`],
    ['astral/speed', (total) => `astral travel --km 1 --background ${total}`],
  ])('%s', async (id, line) => {
    for (const row of rowsOf(id))
      for (const total of ends(row, 100)) expect(await anywhere.out(line(total))).toContain(wordsOf(row));
  });

  test('astral/fright', async () => {
    for (const row of rowsOf('astral/fright')) {
      const [total] = ends(row, 50);
      // A roll of 17 fails by 0 against a target of 17, and by one more for each point under that.
      const line = `astral fright --will 20 --background 6 --rule rule-of-14=off --mod ${3 - total} --dice fright=17 --dice fright-table=3`;
      expect(await anywhere.out(line)).toContain(`${titleOf(row)}. The rulebook has the detail, under ${total}.`);
    }
  });

  test.each([
    ['astropath/coherency', (roll) => `${send} --mod -15 --dice focus=${roll}`],
    [
      'astropath/deciphering',
      (roll) => `astropath decipher --psyniscience 10 --range orbit --coherency clear --dice decipher=${roll}`,
    ],
    [
      'astropath/interception',
      (roll) => `astropath intercept --int 50 --sender-int 30 --dice sender=30 --dice intercept=${roll}`,
    ],
  ])('%s', async (id, line) => {
    for (const [index, roll] of [25, 35, 45, 55, 65, 75].entries())
      expect(await anywhere.out(line(roll))).toContain(rowsOf(id)[index].text);
  });

  test.each([
    ['1/4', 40, 0, 1, 0.5, '0000', '0000'],
    ['1/2', 20, 0, 2, 1, '0000', '0000'],
    ['1', 0, 1, 3, 1, '1000', '1000'],
    ['2', -10, 2, 4, 2, '1100', '2000'],
    ['3', -20, 2, 5, 3, '2100', '2100'],
    ['4', -30, 3, 6, 4, '2110', '3100'],
    ['5', -40, 3, 7, 5, '2210', '3210'],
    ['6', -50, 4, 8, 6, '3220', '3210'],
    ['7', -60, 6, 9, 7, '3330', '3310'],
    ['8', -70, 8, 10, 8, '2440', '2420'],
    ['9', -80, 10, 11, 9, '1350', '1320'],
    ['10', -90, 12, 12, 10, '0261', '0230'],
  ])('ARS %s', async (ars, shock, chrLoss, cmlLoss, glowFeet, random, choice) => {
    const failing = ars.includes('/') ? 1 : Number(ars);
    const dice = Array.from(
      { length: failing },
      (_, turn) => `--dice resist.${turn + 1}=${turn + 1 === failing ? 100 : 1}`,
    );
    const arr = 99 - shock;
    const { outcome, rolls } = await anywhere.json(
      `antirad expose --ars ${ars} --chr 0 --arr ${arr} --turns 10 ${dice.join(' ')}`,
    );
    expect(outcome).toMatchObject({ infectedTurn: failing, chrLoss, cmlLoss, glowFeet });
    expect(rolls[failing - 1].test.target).toBe(99);
    for (const [pick, powers] of Object.entries({ random, choice })) {
      expect(
        Object.values((await anywhere.json(`antirad talent --ars ${ars} --pick ${pick}`)).outcome.powers).join(''),
      ).toBe(powers);
    }
  });
});

test.each([
  [55, 13, 'spends 1 hour over the clear message. Skill saves up to 8 hours'],
  [45, 100, 'False starts account for 1 hour'],
])('hours that a test saves or costs are told (%#)', async (score, roll, words) => {
  const line = `astropath decipher --psyniscience ${score} --range orbit --coherency clear --dice decipher=${roll}`;
  expect(await anywhere.out(line)).toContain(words);
});

test('one line of text has the main roll', async () => {
  expect(await anywhere.out('astral test --score 9 --seed 42 --brief')).toBe(
    'Success roll: failure; 10 vs 9 (seed 42)\n',
  );
});

test.each([
  [{ title: 'Ash', text: 'The air turns to cinders' }, 'Ash. The air turns to cinders.'],
  [{ text: 'The air turns to cinders' }, ' The air turns to cinders.'],
])("the words of a GM's own Perils are read out (%#)", async (row, words) => {
  const folder = new Folder().put('perils.json', tableOf('astropath/perils', [row, row]));
  expect(await folder.out('astropath send --wp 45 --psy 4 --range orbit --push 1 --tables perils.json')).toContain(
    words,
  );
});
