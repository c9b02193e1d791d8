import { describe, expect, test } from 'vitest';
import { reportOmissions } from '../../../src/importers/report.js';
import { joinRowText } from '../../../src/importers/tables/draft.js';
import { parseTableFile } from '../../../src/importers/tables/formats.js';
import { Folder } from '../../support/wyrd.js';

/** Returns a file's tables in brief, and all that is said about it. */
function read(name, content) {
  const { used: all, leftOut } = parseTableFile(typeof content === 'string' ? content : JSON.stringify(content), name);
  // The command takes these only with --pick.
  const used = all.filter(({ isLookup }) => !isLookup);
  const describeRow = (row) => `${row.low}${row.high === row.low ? '' : `-${row.high}`} ${joinRowText(row)}`;
  return {
    tables: used.map(({ title, rows }) => `${title ? `${title}: ` : ''}${rows.map(describeRow).join('; ')}`),
    report: [...reportOmissions(leftOut), ...used.flatMap(({ warnings }) => warnings)].join('\n'),
  };
}

const foundry = (name, formula, ...texts) => ({
  name,
  _id: name,
  formula,
  results: texts.map((text, index) => ({ range: [index + 1, index + 1], text })),
});

const PROSE = [
  'The ferry leaves at dawn and does not come back until the tide has',
  'turned. Travellers who miss it must wait in the inn by the old',
  'mill, where the beds are damp. The keeper knows a path over the',
  'marsh. He will not say where it is.',
].join('\n');

test.each([
  ['t.rst', '.. list-table:: Bait\n   :header-rows: 1\n\n   * - Worm\n   * - Crust', 'markup or code'],
  ['t.tex', '\\begin{tabular}{ll}\n1 & Worm \\\\\n2 & Crust \\\\\n\\end{tabular}', 'markup or code'],
  ['t.txt', 'Bait\n{| class="wide"\n|-\n| 1\n| Worm\n|-\n| 2\n| Crust\n|}', 'wiki markup'],
  ['t.ini', 'width=4\nheight=2\nname=pond', 'markup or code'],
  ['t.txt', 'Table: Bait\nRoll: 1d2\nWorm\nCrust', 'markup or code'],
  ['t.csv', '1-2,Eel,1-3,1\n3-4,Pike,4-5,2-9\n5-6,Roach,6-8,10-12', 'several columns of ranges'],
  ['t.txt', PROSE, 'run on like prose'],
  ['t.json', foundry('Bare', '1d2', '', ''), 'none of its rows has any text'],
])('%s is refused, since it is not a table that wyrd can read (%#)', (name, content, message) => {
  expect(() => read(name, content)).toThrow(message);
});

test.each([
  ['t.txt', 'Worm\nA {@item hook} on a line\nCrust', /markup such as .* is kept as text, in 1 row: 2\./],
  [
    't.txt',
    'bait/live\nd*|Bait\nWorm\nCrust',
    /"bait\/live", is read as a row.*in 1 row: 2|in 1 row: 2.*"bait\/live"/s,
  ],
  ['t.txt', 'Worm\nCrust\nLures:\nSpinner', /"Lures:" is read as a row/],
  ['t.md', '|d2|Bait|\n|-|-|\n|1|Worm|\n|2|Crust|\n\n## Notes\n\n- Dig early\n- Keep it damp', /may be only notes/],
  ['t.md', '# Bait\n\nIt keeps for a week.\n\n- Dig early\n- Keep it damp', /may be only notes/],
  ['t.csv', 'Knot,Use\n1,Hooks\n2,Lines', /the numbers under "Knot" are read as rolls/],
  ['t.txt', 'A [colour] worm\nA crust\n[d6] flies\nA #lure#', /kept as text, in 2 rows: 1 and 4\./],
  ['t.txt', `${PROSE.replaceAll('\n', ' ')}\n\n`.repeat(3), /may be only prose/],
  ['t.md', '1. Worm\n   * 1-3 red\n2. Crust', /^the lines under "Worm" are read as part of its row\.$/],
])('%s is read with a warning (%#)', (name, content, warning) => {
  expect(read(name, content).report).toMatch(warning);
});

test.each([
  ['t.txt', '1 = Worm\n2 = Crust', ['1 Worm; 2 Crust']],
  ['t.txt', '1-2-3 Worm\n4, 5, 6 Crust', ['1-3 Worm; 4-6 Crust']],
  ['t.txt', 'Bait:\nWorm\nCrust\nFish:\nPike\nEel', ['Bait: 1 Worm; 2 Crust', 'Fish: 1 Pike; 2 Eel']],
  ['t.txt', 'Bait\nd4 Result\n1-2 Worm\nd4 Result\n3-4 Crust', ['Bait: 1-2 Worm; 3-4 Crust']],
  [
    't.txt',
    'Bait\nd2 Result\n1 Worm\n2 Crust\nFish\nd2 Result\n1 Pike\n2 Eel',
    ['Bait: 1 Worm; 2 Crust', 'Fish: 1 Pike; 2 Eel'],
  ],
  [
    't.txt',
    '+----+-------+\n| d2 | Bait |\n+====+=======+\n| 1 | Worm |\n| 2 | Crust |\n+----+-------+',
    ['1 Worm; 2 Crust'],
  ],
  ['t.md', '|d2|Bait|\n|-|-|\n|1|Worm{.rare}|\n|2|Crust|', ['Bait: 1 Worm; 2 Crust']],
  [
    't.csv',
    'Eel,1-8,-\nPike,9,1-4\nRoach,0,5-10',
    ['Column 2: 1-8 Eel; 9 Pike; 10 Roach', 'Column 3: 1-4 Pike; 5-10 Roach'],
  ],
  ['t.md', '# Bait\n\nRoll 2d2:\n\n- Worm\n- Crust\n- Fly', ['Bait: 2 Worm; 3 Crust; 4 Fly']],
  ['t.csv', 'd3,Cost,Bait\n1,1,Worm\n2,2,Fly\n3,0,Crust', ['1 1, Worm; 2 2, Fly; 3 0, Crust']],
  [
    't.md',
    '# Pond\n\n|Bait|\n|-|\n|Worm|\n|Fly|\n\n|Fish|\n|-|\n|Eel|\n|Pike|',
    ['Pond: 1 Worm; 2 Fly', 'Fish: 1 Eel; 2 Pike'],
  ],
  ['t.json', foundry('Eel', '1d1', '[[/damage 2d6]] acid damage'), ['Eel: 1 2d6 acid damage']],
  ['t.csv', '-,1-2,Eel\n4-6,-,Pike\n1-3,3-6,Roach', ['Column 1: 4-6 Pike; 1-3 Roach', 'Column 2: 1-2 Eel; 3-6 Roach']],
  ['t.json', foundry('Eel', '1d2', '@item[hook|phb|A hook]', '[[/save dex 12]]'), ['Eel: 1 A hook; 2 DC 12 dex save']],
])('%s is read without a warning (%#)', (name, content, tables) => {
  expect(read(name, content)).toEqual({ tables, report: '' });
});

test.each([
  ['2d6', true],
  ['a d3', false],
])('a guessed die is doubted if the text says to roll %s: %s', async (dice, isDoubted) => {
  const folder = new Folder().put('t.md', `# Bait\n\nEach day, roll ${dice} for bait\n\n1. Worm\n2. Crust\n3. Fly`);
  const { stderr } = await folder.run('table import t.md');
  expect(stderr).toContain('1d3 (going by the rows)');
  expect(stderr.includes('says to roll 2d6')).toBe(isDoubted);
});

describe('a faulty table', () => {
  test.each([
    ['t.md', '|d2|Bait|\n|-|-|\n|1|Worm|\n|2|Crust|\n\n# Fish\n\n|d6|Fish|\n|-|-|\n|2-Jan|Pike|\n|3-6|Eel|'],
    ['t.csv', 'd2,Bait\n1,Worm\n2,Crust\nd6,Fish\n1,Pike\n3-Feb,Eel\n4-6,Roach'],
    ['t.json', [foundry('Bait', '1d2', 'Worm', 'Crust'), foundry('Fish', '1d2', '', '')]],
  ])('in %s is reported, and the others are read', (name, content) => {
    const { tables, report } = read(name, content);
    expect(tables).toEqual([expect.stringContaining('1 Worm; 2 Crust')]);
    expect(report).toMatch(/^left out 1 table: /);
  });

  test('is not the target of a link from a table that is imported', async () => {
    const pack = [foundry('Bait', '1d2', 'Worm', 'For a {Fish}'), foundry('Fish', 'some dice', 'Pike', 'Eel')];
    const folder = new Folder().put('pack.json', pack);
    const { status, stderr } = await folder.run('table import pack.json --output out/');
    expect(status, stderr).toBe(0);
    expect(stderr).toContain('left out 1 table: "Fish": wyrd cannot roll its dice');
    expect(JSON.parse(folder.read('out/bait.json')).rows[1]).toEqual({ range: [2, 2], text: 'For a {Fish}' });
    expect((await folder.run('table import pack.json --pick Fish')).status).toBe(2);
  });
});

test('records with ranges are a table although their list is called rows', () => {
  const rows = ['Gout', 'Ague'].map((name, index) => ({ name, range: [index * 3 + 1, index * 3 + 3] }));
  expect(read('ills.json', { name: 'Ills', die: '1d6', rows }).tables).toEqual(['Ills: 1-3 Gout; 4-6 Ague']);
});

test('bullets that start with quantities are not merged into numbered rows', () => {
  expect(read('kit.md', '# Kit\n\n- 2 ropes\n- 1 lamp\n- 1 tent\n').tables).toEqual([
    'Kit: 1 2 ropes; 2 1 lamp; 3 1 tent',
  ]);
});

test.each([
  [undefined, 'dove'],
  ['oracle_rollable:birds/a', 'crow'],
])('a Datasworn row that rolls on %s finds it, where tables have no ids', async (target, id) => {
  const oracle = (name, again = []) => ({
    name,
    type: 'oracle_rollable',
    dice: '1d2',
    rows: [
      { min: 1, max: 1, text: `A ${name}` },
      { min: 2, max: 2, text: 'More', oracle_rolls: again },
    ],
  });
  const contents = { a: oracle('crow'), b: oracle('dove', [{ auto: true, oracle: target }]) };
  const folder = new Folder().put('birds.json', JSON.stringify({ contents }));
  await folder.out('table import birds.json --output out');
  expect(JSON.parse(folder.read('out/dove.json')).rows[1].next).toEqual([id]);
});

test('tables with the same title get the headings above them', () => {
  const section = (name) => `## ${name}\n\n**Catch (d2):**\n1. Eel\n2. Pike\n\n**Bait:**\n- Worm\n`;
  const { tables, report } = read('fish.md', `# Fishing\n\n${section('River')}\n${section('Lake')}`);
  expect(tables).toEqual(['River: Catch (d2): 1 Eel; 2 Pike', 'Lake: Catch (d2): 1 Eel; 2 Pike']);
  expect(report).toContain('"- Worm"');
});

test('a title that starts with an emoji gives a valid id', async () => {
  const folder = new Folder().put('t.md', '## ⚔️ Foes\n\n1. Rat\n2. Bat\n\n## Weather\n\n1. Fog\n2. Sun\n');
  await folder.out('table import t.md --output out');
  expect(JSON.parse(folder.read('out/foes.json')).id).toBe('foes');
});

test('tables with an empty column between them stay apart', () => {
  const { tables, report } = read(
    't.csv',
    'Level,Bonus,,Roll,Catch\n1-2,small,,1-3,Eel\n3-4,large,,4-6,Pike\nany,none,,,',
  );
  expect(tables).toEqual(['Catch: 1-3 Eel; 4-6 Pike']);
  expect(report).toContain('1 part of a row (row 4: "any none")');
});

test.each(['Limb', 'id9'])(
  "a link to the table %s in a Foundry result's text is named, and one to a spell is counted",
  (to) => {
    const pack = [
      foundry('Wound', '1d2', `See @Compendium[world.pack.${to}]{Limbs}`, 'Cast @Compendium[world.spells.x]{Mend}'),
      { ...foundry('Limb', '1d2', 'Arm', 'Leg'), _id: 'id9' },
    ];
    expect(read('pack.json', pack).report).toMatch(
      /^left out: 1 link to a document\.\na row's text mentions the table "Limbs"\.[^\n]*$/,
    );
  },
);

test('the text around a 5etools table is its note', () => {
  const table = {
    colLabels: ['d2', 'Bait'],
    intro: ['Roll {@b once}.'],
    rows: [['1-2', 'Worm']],
    outro: ['It keeps.'],
  };
  expect(parseTableFile(JSON.stringify(table), 't.json').used[0].note).toBe('Roll once. It keeps.');
});

test.each([
  [
    't.csv',
    'Water,Chance,Catch\nPond,75,Carp\nPond,25,Eel\nSea,50,Cod\nSea,50,Ray',
    ['Pond: 1-75 Carp; 76-100 Eel', 'Sea: 1-50 Cod; 51-100 Ray'],
  ],
  ['t.csv', 'Name,,Price\nRod,,3 gp\nNet,,5 gp', ['1 Rod, 3 gp; 2 Net, 5 gp']],
  [
    't.csv',
    'task,DC,who\nswim,100,all\nrow,15,one\ndive,15,two',
    ['1 swim, 100, all; 2 row, 15, one; 3 dive, 15, two'],
  ],
  ['t.md', '# Rain\n\n| | |\n|-|-|\n|d4|Light|\n|d6|Steady|\n|d8|Heavy|', []],
  ['t.json', { colStyles: [], rows: [['1-2', 'Spit {@recharge 5}']] }, ['1-2 Spit (recharge 5-6)']],
  ['t.txt', '11 Worm\n12 Crust\n7\n13 Fly\n14 Roe', ['11 Worm; 12 Crust; 13 Fly; 14 Roe']],
  ['t.md', '# Bait\n\n1. Dig first\n\n## Kinds\n\n1. Worm\n2. Crust', ['Kinds: 1 Worm; 2 Crust']],
  [
    't.csv',
    'Water,Roll,Catch\nPond,1-99,Carp\nPond,00,Eel\nSea,1-99,Cod\nSea,00,Ray',
    ['Pond: 1-99 Carp; 100 Eel', 'Sea: 1-99 Cod; 100 Ray'],
  ],
  ['t.csv', 'Name,BasePrice\nRod,50000\nNet,20\nLine,n/a', ['1 Rod, 50000; 2 Net, 20; 3 Line, n/a']],
  ['t.md', '|d2|Pool|\n|-|-|\n|1-2|It has `dice: [[Fish#^kinds]]` in it|', ['Pool: 1-2 It has (kinds, below) in it']],
  ['t.csv', '1-3, "Worm, red"\n4-6, "Crust"', ['1-3 Worm, red; 4-6 Crust']],
  [
    't.json',
    { name: 'Bog', tables: [{ minlvl: 1, maxlvl: 4, table: [{ min: 1, max: 2, result: 'Eel' }] }] },
    ['Bog (levels 1-4): 1-2 Eel'],
  ],
  ['t.md', '# Steps\n\n|Experience Points|Level|\n|-|-|\n|0|1|\n|2,700|2|', []],
  ['t.md', '|d2|Bait|\n|-|-|\n|1-2|A {red|blue} fly|', ['Bait: 1-2 A {red|blue} fly']],
  ['t.md', '# Bait\n\n**d1.** Worm\n\n**d2.** Crust\n\n**d3.** Fly', ['Bait: 1 Worm; 2 Crust; 3 Fly']],
  ['t.md', '- [[#Bait]]\n- [Fish](#fish)\n\n## Bait\n\n1. Worm\n2. Crust', ['Bait: 1 Worm; 2 Crust']],
  [
    't.json',
    {
      type: 'table',
      rows: [
        ['1', 'Worm'],
        ['2', 'Crust'],
      ],
    },
    ['1 Worm; 2 Crust'],
  ],
  [
    't.json',
    {
      name: 'Sea',
      dice: '1d2',
      options: [{ min: 1, max: 2, summary: 'Calm', description: 'Flat', quest_starter: 'Row' }],
    },
    ['Sea: 1-2 Calm, Flat, Row'],
  ],
])('%s gives its tables, whole and no others (%#)', (name, content, tables) => {
  expect(read(name, content).tables).toEqual(tables);
});

test('a d100 whose rows run from 0 to 99 can give each of them', async () => {
  const folder = new Folder().put('t.csv', 'd%,Catch\n0-20,Eel\n21-99,Carp');
  expect(JSON.parse(await folder.out('table import t.csv')).dice).toBe('1d100-1');
});

test('a Foundry result keeps its quantity, and a table without replacement says how to roll it', () => {
  const flags = { 'better-rolltables': { 'brt-result-formula': { formula: '1d6' } } };
  const table = { formula: '1d2', replacement: false, results: [{ range: [1, 2], text: 'eels', flags }] };
  const { tables, report } = read('t.json', table);
  expect(tables).toEqual([expect.stringMatching(/^1-2 \W*1d6\W* eels$/)]);
  expect(report).toContain('--deck');
  const link = { range: [1, 2], text: 'Fish', documentUuid: 'RollTable.fish', flags };
  expect(read('t.json', { formula: '1d2', results: [link] }).report).toContain('on "Fish" once, and not 1d6 times');
});

test('a few scattered numbers are not taken for rolls of an odd die', async () => {
  const folder = new Folder().put('t.tsv', '75\tCarp\n50\tEel\n25\tCod\n10\tRay');
  expect(await folder.refusal('table import t.tsv')).toContain('it names no dice');
});

test('a broken Markdown table is reported, and is not the note of the next one', () => {
  const { report } = read('t.md', '# Bait\n\n|d2|Kind|Use|\n|-|-|\n|one|Worm|\n\n|d2|Fish|\n|-|-|\n|1-2|Eel|');
  expect(report).toContain('|one|Worm|');
});

test('a heading with a remark is kept as the note', async () => {
  const folder = new Folder().put('t.md', '# Ills\n\n|d2|Effect (lasts a day)|\n|-|-|\n|1|Gout|\n|2|Ague|');
  expect(JSON.parse(await folder.out('table import t.md')).note).toBe('Effect (lasts a day)');
});
