import { describe, expect, test } from 'vitest';
import { parseCharacterFile } from '../../../src/importers/characters/formats.js';
import { reportOmissions } from '../../../src/importers/report.js';

/** Returns the first character's stats, and the report of what was left out. */
function read(content) {
  const { used, leftOut } = parseCharacterFile(JSON.stringify(content), 'the text', { stats: new Map(), inUse: [] });
  return { stats: Object.fromEntries(used[0].stats), report: reportOmissions(leftOut).join('\n') };
}

const SCORES = { str: 14, dex: 12, con: 10, int: 10, wis: 10, cha: 10 };
const monster = (fields) => ({ name: 'Newt', source: 'Home', ac: [12], hp: { average: 9 }, ...SCORES, ...fields });
const actor = (items, traits = {}) => ({
  name: 'Newt',
  type: 'npc',
  system: {
    abilities: Object.fromEntries(Object.entries(SCORES).map(([key, value]) => [key, { value }])),
    attributes: { ac: { calc: 'flat', flat: 12 }, hp: { max: 9 } },
    traits,
  },
  items,
});

describe('a resistance', () => {
  test.each([
    ['acid; While wet: cold; fire', 'acid', 'while wet: cold, fire'],
    ['acid; slashing; piercing; bludgeoning from iron', 'acid', 'slashing, piercing, bludgeoning from iron'],
    ['slashing; piercing and bludgeoning from iron', 'slashing', 'piercing, bludgeoning from iron'],
    ['acid, cold, or fire', undefined, 'acid, cold, or fire'],
  ])('keeps its condition in %j', (custom, resists, clause) => {
    const { stats, report } = read(actor([], { dr: { custom } }));
    expect(stats.resists).toBe(resists);
    expect(report).toBe(`left out: 1 resistance or immunity with a condition ("${clause}").`);
  });

  test("to Foundry's physical type has a condition", () => {
    expect(read(actor([], { dr: { value: ['physical'] } })).report).toContain(
      'with a condition ("bludgeoning, piercing, slashing from nonmagical attacks")',
    );
  });

  test('is reported whole, or cut between words', () => {
    const note = `from ${'very '.repeat(12)}blunt spoons`;
    expect(read(monster({ resist: [{ resist: ['slashing'], note }] })).report).toContain(`"slashing ${note}"`);
    expect(read(monster({ resist: [{ resist: ['slashing'], note: 'wooden '.repeat(40) }] })).report).toContain(
      ' wooden..."',
    );
  });

  test('after a conditional entry of 5etools stays plain', () => {
    expect(read(monster({ resist: [{ preNote: 'While wet:', resist: ['fire'] }, 'cold'] })).stats.resists).toBe('cold');
  });
});
