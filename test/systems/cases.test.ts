import { expect, test } from 'vitest';
import { RULINGS } from '../../src/systems/index.js';
import { anywhere, casesIn } from '../support/wyrd.js';

const cases = ['rules', 'rulings', 'refusals'].flatMap(casesIn);

test.each(cases.map((each) => [each.args.join(' '), each]))(
  '%s',
  async (_, { args, dice, outcome, rulings = [], refused }) => {
    if (refused) return expect(await anywhere.refusal(args)).toContain(refused);
    const given = Object.entries(dice).map(([name, faces]) => `--dice=${name}=${faces}`);
    const record = await anywhere.json([...args, ...given, '--seed=case']);
    expect(record.outcome).toMatchObject(outcome);
    expect(record.rulings).toEqual(expect.arrayContaining(rulings));
  },
);

test('the acceptance cases roll just the dice that they list', async () => {
  for (const { args, dice } of casesIn('rules')) {
    const { rolls } = await anywhere.json([
      ...args,
      ...Object.entries(dice).map(([name, faces]) => `--dice=${name}=${faces}`),
    ]);
    expect(rolls.map(({ name }) => name).sort(), args.join(' ')).toEqual(Object.keys(dice).sort());
  }
});

test('every ruling of a roll, and every value of it, has a case', () => {
  const text = JSON.stringify(cases);
  const wanted = RULINGS.flatMap(({ id, values }) =>
    values.length > 0 ? values.map(([value]) => `"${id}=${value}"`) : `"${id}"`,
  );
  // These need a campaign or a table of the GM's, and are tested with those.
  expect(wanted.filter((each) => !text.includes(each))).toEqual([
    '"short-list"',
    '"rest-willpower=restored"',
    '"rest-willpower=lost"',
  ]);
});
