import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { campaign, Folder } from '../../support/wyrd.js';

const input = (name) => readFileSync(`test/inputs/${name}`);

/** Imports a file into `out/`, and gives each table in brief, by id. */
async function imported(name, content = input(name), flags: string[] = []) {
  const folder = new Folder().put(name, content);
  const { status, stderr } = await folder.run(['table', 'import', name, '--output', 'out/', ...flags]);
  expect(status, stderr).toBe(0);
  const tables = readdirSync(folder.path('out')).map((file) => JSON.parse(folder.read(`out/${file}`)));
  const brief = ({ dice, rows }) =>
    `${dice}: ${rows.map(({ range, next, ...words }) => `${range.join('..')} ${Object.values(words).join('/')}${next ? ` > ${next}` : ''}`).join(', ')}`;
  const roll = async (more) => (await folder.json(`table roll ${tables[0].id} --tables out ${more}`)).outcome;
  return { folder, stderr, tables, roll, brief: Object.fromEntries(tables.map((table) => [table.id, brief(table)])) };
}

const BAIT = '1d6: 1..3 Worm, 4..5 Crust, 6..6 Spinner';

describe.each([
  ['as it is', (bytes) => bytes],
  ['as Windows saves it', (bytes) => `\ufeff${`${bytes}`.replaceAll('\n', '\r\n')}`],
])('a file %s', (_, saved) => {
  test.each([
    ['open-first-row.md', '2d6: ..6 They refuse, 7..9 They haggle, 10.. They agree'],
    ['comma-range.md', '3d6: 3..4 The blade snaps, 5..16 You stumble, 17..18 You fall'],
    ['row-without-range.md', '1d6: 1..3 Hold, 4..6 Galley', /Airlock/],
    ['negative-range.md', '4dF: -4..-2 Gale, -1..1 Swell, 2..4 Calm'],
    ['plus-sign.md', '2dF: -2..-2 Grim, -1..-1 Wary, 0..0 Even, 1..1 Warm, 2..2 Merry'],
    ['fate-header.md', '2dF: -2..-2 Gale, -1..-1 Chop, 0..0 Swell, 1..1 Breeze, 2..2 Calm'],
    [
      'two-dice-header.md',
      '1d4+1d8: 2..3 A drowned bell, 4..10 Reeds, 11..12 A punt',
      /^wyrd: Marsh finds: 1d4\+1d8, 3 rows\./,
    ],
    ['d666.md', '1d6*100+1d6*10+1d6: 111..266 A knot, 311..466 A bead, 511..666 A tooth'],
    [
      'side-by-side.md',
      '1d8: 1..1 Soot, 2..2 Pickle, 3..3 Moth, 4..4 Tansy, 5..5 Barley, 6..6 Admiral, 7..7 Crumb, 8..8 Bishop',
      /1d8 \(going by the rows\)/,
    ],
    [
      'range-columns.md',
      { core: '1d6: 1..2 None, 3..4 Buoy, 5..6 Dockyard', rim: '1d6: 1..4 None, 5..5 Buoy, 6..6 Dockyard' },
    ],
    ['result-columns.md', '1d4: 1..1 Oda/Cooper, 2..2 Fenn/Drover, 3..3 Ilse/Glazier, 4..4 Tobit/Reeve'],
    ['weights.csv', '1d6: 1..3 Drizzle, 4..4 Hail, 5..6 Low cloud'],
    ['bullets.md', '1d4: 1..1 A bent nail, 2..2 Half a ticket, 3..3 A dry pea, 4..4 A tin whistle'],
    [
      'plain-list.txt',
      '1d4: 1..1 The door sticks, 2..2 The lamp gutters, 3..3 3 crows land on the roof, 4..4 The well runs dry',
    ],
    [
      'list-with-tail.md',
      '1d4: 1..1 An owl, 2..2 A gate, 3..3 A cough, 4..4 Silence',
      /line 10: "Use these sparingly[\s\S]*Night noises: 1d4/,
    ],
    [
      'front-matter.md',
      "1d4: 1..2 The harbourmaster is in debt, 3..3 The ship's cook is a spy, 4..4 Nothing new",
      /^wyrd: Dock rumours: /,
    ],
    ['wikilink.md', '1d4: 1..2 A pedlar, 3..3 A sergeant of the Harbour Watch, 4..4 Nobody'],
    ['blank-last-row.md', '1d6: 1..2 Sound, 3..5 Swaying, 6..6 Gone'],
    ['blank-header.md', '1d4: 1..2 Felt, 3..3 Straw, 4..4 None'],
    [
      'two-lists.md',
      { weather: '1d3: 1..1 Rain, 2..2 Sun, 3..3 Fog', crowd: '1d3: 1..1 Thin, 2..2 Busy, 3..3 Rioting' },
    ],
    ['two-tables.md', { weather: '1d4: 1..2 Rain, 3..4 Sun', crowd: '1d4: 1..3 Thin, 4..4 Rioting' }],
    ['foundry-pack.db', { bait: '1d4: 1..3 Worm, 4..4 Crust', catch: '1d4: 1..2 Boot, 3..4 Eel' }],
    ['quoted-cell.tsv', '1d4: 1..3 "Help!" cries a voice, 4..4 Nothing'],
    ['foundry-overlap.json', '1d4: 1..2 Three guards, 1..2 A sergeant, 3..4 Nobody'],
    ['roll20.txt', BAIT],
    ['5etools.json', BAIT],
    ['datasworn.json', BAIT],
    ['pipes.csv', BAIT],
  ])('%s', async (name, right, said = /^(wyrd: (.*, \d rows|wrote .*)\.\n)+$/) => {
    const { brief, stderr, folder, roll } = await imported(name, saved(input(name)));
    expect(brief).toEqual(typeof right === 'string' ? { [name.split('.')[0]]: right } : right);
    expect(stderr).toMatch(said);
    expect(await folder.out('table check out')).toContain('all sound');
    expect((await roll('')).text).not.toBe('');
  });
});

test.each([
  [
    'a pipe in a wikilink',
    't.md',
    '|d2|a|\n|-|-|\n|1|[[Keep#Gate|the gate]]|\n|2|x|y|',
    '1d2: 1..1 the gate, 2..2 x; y',
  ],
  [
    'stars and angles',
    't.md',
    '|d2|a|\n|-|-|\n|1|2d6*10 or 3d6*10|\n|2|<name> waits<br>here|',
    '1d2: 1..1 2d6*10 or 3d6*10, 2..2 <name> waits here',
  ],
  ['a table in a callout', 't.md', '> [!note] Hats\n> |d2|a|\n> |-|-|\n> |1|x|\n> |2|y|', '1d2: 1..1 x, 2..2 y'],
  ['a list that goes on', 't.md', '1. a\n2. b\n\nAn aside.\n\n3. c\n4. d', '1d4: 1..1 a, 2..2 b, 3..3 c, 4..4 d'],
  ['a list of ones', 't.md', '# Finds (2d2)\n\n- a\n- b\n- c', '2d2: 2..2 a, 3..3 b, 4..4 c'],
  ['ranges in bullets', 't.md', '- **1-3**: a\n- **4**: b', '1d4: 1..3 a, 4..4 b'],
  ['rows as paragraphs', 't.md', '# T\n\n1-2 a\n\n3-4 b', '1d4: 1..2 a, 3..4 b'],
  ['numbers apart', 't.md', '|d4|a|\n|-|-|\n|1, 3|x|\n|2 or 4|y|', '1d4: 1..1 x, 3..3 x, 2..2 y, 4..4 y'],
  ['signs', 't.csv', '2d6,a\n<7,x\n7-9,y\n≥10,z', '2d6: ..6 x, 7..9 y, 10.. z'],
  ['a 0 for ten', 't.csv', 'd10,a\n1-9,x\n0,y', '1d10: 1..9 x, 10..10 y'],
  ['a column of weights in pounds', 't.csv', 'd2,Item,Weight\n1,Rope,10\n2,Lamp,2', '1d2: 1..1 Rope/10, 2..2 Lamp/2'],
  ['shares', 't.csv', 'Result;Chance\nx;12,5%\ny;87,5%', '1d1000: 1..125 x, 126..1000 y'],
  ['ranges across, in two bands', 't.csv', 'd4,1,2\nFare,a,b\nd4,3,4\nFare,c,d', '1d4: 1..1 a, 2..2 b, 3..3 c, 4..4 d'],
  ['a square', 't.md', '| |1|2|\n|-|-|-|\n|1|a|b|\n|2|c|d|', '1d2*10+1d2: 11..11 a, 12..12 b, 21..21 c, 22..22 d'],
  ['an index beside weights', 't.csv', ',Name,Weight\n0,a,3\n1,b,1', '1d4: 1..3 a, 4..4 b'],
  ['a reaction roll', 't.txt', '2 or less a\n3-11 b\n12+ c', '2d6: ..2 a, 3..11 b, 12.. c'],
  ['dice in the first entry', 't.csv', '2d4 rats\nA door', '1d2: 1..1 2d4 rats, 2..2 A door'],
  ['stacked lists', 't.txt', 'Sky:\na\nb\n\nSea:\nc\nd', { sky: '1d2: 1..1 a, 2..2 b', sea: '1d2: 1..1 c, 2..2 d' }],
  [
    'stacked sheets',
    't.csv',
    'd2,Sky\n1,a\n2,b\n,\nSea,\nd2,Find\n1,c\n2,d',
    { sky: '1d2: 1..1 a, 2..2 b', sea: '1d2: 1..1 c, 2..2 d' },
  ],
  [
    'a name above its rows',
    't.csv',
    'Place,Roll,Find\nSky,1,a\n,2,b\nSea,1,c\n,2,d',
    { sky: '1d2: 1..1 a, 2..2 b', sea: '1d2: 1..1 c, 2..2 d' },
  ],
  [
    'Foundry commands',
    't.json',
    {
      formula: '1d1',
      results: [
        { range: [1, 1], text: '[[/damage 1d6 type=psychic]] damage, or a [[/save dc=12 ability=wis format=long]]' },
      ],
    },
    '1d1: 1..1 1d6 psychic damage, or a DC 12 wis save',
  ],
  [
    'a 5etools hoard',
    't.json',
    {
      hoard: [
        {
          coins: { gp: '2d6' },
          table: [
            { min: 1, max: 3 },
            { min: 4, max: 4, gems: { type: 5, amount: '1d4' }, magicItems: [{ type: 'Q', amount: '1' }] },
          ],
        },
      ],
    },
    '1d4: 1..3 2d6 gp, 4..4 2d6 gp, 1d4 gems worth 5 gp each, 1 from magic item table Q',
  ],
  ['no space after the number', 't.txt', 'd2 Result\n1.a\n2.b', '1d2: 1..1 a, 2..2 b'],
  ['rows that run on', 't.txt', '1. a 2. b, 3. c\n4. d', '1d4: 1..1 a, 2..2 b, 3..3 c, 4..4 d'],
  ['a title with its die', 't.txt', 'Finds (d2)\na\nb', '1d2: 1..1 a, 2..2 b'],
  ['lines under a heading', 't.md', '# Finds\n\na\nb\n', '1d2: 1..1 a, 2..2 b'],
  ['percentages', 't.txt', '10% a\n90% b', '1d100: 1..10 a, 11..100 b'],
  ['weights with no header', 't.csv', 'a,3\nb,1\nc,3', '1d7: 1..3 a, 4..4 b, 5..7 c'],
  ['unlike dice as digits', 't.txt', '11-16 a\n21-26 b', '1d2*10+1d6: 11..16 a, 21..26 b'],
  ['numbered cells', 't.md', '|1. a|3. c|\n|-|-|\n|2. b|4. d|', '1d4: 1..1 a, 2..2 b, 3..3 c, 4..4 d'],
  ['a table of levels', 't.md', '- a\n- b\n\n# XP\n\n|Level|XP|\n|-|-|\n|1|x|\n|2|y|', '1d2: 1..1 a, 2..2 b'],
  [
    'a die for the group and one for the row',
    't.md',
    '|d2|d4|Find|\n|-|-|-|\n|1|1-3|a|\n||4|b|\n|2|1-4|c|',
    '1d2*10+1d4: 11..13 a, 14..14 b, 21..24 c',
  ],
  [
    'pasted tables with no blank line',
    't.txt',
    'Sky (d2)\n1 a\n2 b\nSea (d2)\n1 c\n2 d',
    { sky: '1d2: 1..1 a, 2..2 b', sea: '1d2: 1..1 c, 2..2 d' },
  ],
  ['two rows of headings', 't.csv', 'Key,Values\nRoll,Find\n1,a\n2,b', '1d2: 1..1 a, 2..2 b'],
  ['one column', 't.csv', 'Result\nx\ny', '1d2: 1..1 x, 2..2 y'],
  ['an open first line', 't.txt', 'Parley (2d6)\n6- no\n7-9 maybe\n10+ yes', '2d6: ..6 no, 7..9 maybe, 10.. yes'],
  ['hyphens after numbers', 't.txt', '1- a\n2- b\n3- c', '1d3: 1..1 a, 2..2 b, 3..3 c'],
  [
    'a list with counts',
    't.txt',
    '2 rats\nA door\n3 crows\nA well\nA gate',
    '1d5: 1..1 2 rats, 2..2 A door, 3..3 3 crows, 4..4 A well, 5..5 A gate',
  ],
  [
    'two pasted tables',
    't.txt',
    'Sky\n1 a\n2 b\n\nSea\n1 c\n2 d',
    { sky: '1d2: 1..1 a, 2..2 b', sea: '1d2: 1..1 c, 2..2 d' },
  ],
  [
    'two tables side by side',
    't.md',
    '|d2|Sky|d2|Sea|\n|-|-|-|-|\n|1|a|1|c|\n|2|b|2|d|',
    { sky: '1d2: 1..1 a, 2..2 b', sea: '1d2: 1..1 c, 2..2 d' },
  ],
  [
    'links in a pack, with a table that was replaced and one deleted',
    't.db',
    [
      { _id: 'a', name: 'Old', results: [] },
      {
        _id: 'a',
        name: 'Loot',
        formula: '1d2',
        results: [
          { range: [1, 1], text: 'Gems', collection: 'my.pack', resultId: 'b' },
          { range: [2, 2], name: 'Gems', documentUuid: 'RollTable.b' },
        ],
      },
      { _id: 'b', name: 'Gems', formula: '1d2x', results: [{ range: [1, 99], text: 'Jet' }] },
      { _id: 'c', name: 'Gone', results: [{ range: [1, 1], text: 'x' }] },
      { _id: 'c', $$deleted: true },
    ]
      .map((line) => JSON.stringify(line))
      .join('\n'),
    { loot: '1d2: 1..1 Gems > gems, 2..2 Gems > gems', gems: '1d2!: 1..99 Jet' },
  ],
  [
    'Roll20 escapes and links',
    't.txt',
    '!import-table-item --A --<%%91%%><%%91%%>3d6>5<%%93%%><%%93%%> hits --1 --\n!import-table-item --A --[[2t[B]]] --1 --\n!import-table-item --B --x --1 --',
    { a: '1d2: 1..1 [[3d6>=5]] hits, 2..2 B > b,b', b: '1d1: 1..1 x' },
  ],
  [
    '5etools tags and cells',
    't.json',
    {
      entries: [
        {
          caption: 'Foes',
          colLabels: ['{@dice d4}', 'Foe'],
          rows: [
            [{ type: 'cell', roll: { min: 1, max: 3 } }, '{@dice 1d4} {@b {@creature goblin|MM|goblins}}'],
            [4, '{@dc 12}'],
          ],
        },
      ],
    },
    '1d4: 1..3 1d4 goblins, 4..4 DC 12',
  ],
  [
    'a Datasworn rule set',
    't.json',
    {
      oracles: {
        a: {
          name: 'Sea',
          contents: {
            b: {
              _id: 'x',
              name: 'Peril',
              type: 'oracle_rollable',
              dice: '1d6',
              rows: [
                { roll: { min: 1, max: 5 }, text: '[Fog](id:y)' },
                { min: 6, max: 6, text: 'Twice', oracle_rolls: [{ oracle: null, auto: true, number_of_rolls: 2 }] },
              ],
            },
          },
        },
      },
    },
    '1d6: 1..5 Fog, 6..6 Twice > t,t',
  ],
])('%s', async (_, name, content, right) => {
  expect((await imported(name, content)).brief).toEqual(typeof right === 'string' ? { t: right } : right);
});

test.each([
  ['no-formula.json', ['1d100: 1-80 A scrape, 81-99 A sprain, 100-100 A lost foot'], 'the ranges are used'],
  ['stacked.txt', ['1d4: 1-3 Heron, 4-4 Wren', '1d3: 1-1 Pike, 2-3 Eel'], 'birds: 1d4'],
  ['first-item.md', ['1d7: 1-1 Cudgel (d6), 2-2 Snare, 3-3 Lamp, 4-4 Sack, 5-5 Whistle, 6-6 Twine, 7-7 Flask']],
  ['sideways.md', ['1d20: 1-4 Free, 5-15 A penny, 16-19 A song, 20-20 A secret']],
  ['named-groups.csv', ['1d6: 1-3 Scree, 4-6 A cairn', '1d6: 1-4 Reeds, 5-6 A punt'], 'Marsh: 1d6'],
  ['index-beside-die.csv', ['1d6: 1-4 Reeds, 5-6 A punt'], 'left out: 1 column that only counts the rows'],
  [
    'index-column.csv',
    [`1d219: ${Array.from({ length: 219 }, (_, n) => `${n + 1}-${n + 1} Jar ${n + 1}`).join(', ')}`],
  ],
  ['die-in-title.txt', ['1d100: 1-50 Weed, 50-90 A plank, 91-100 A bell'], 'overlap at 50'],
  ['foundry-table.yml', ['1d6: 1-4 Low, 5-6 High']],
  ['foundry-weights.json', ['1d10: 1-9 common, 10-10 rare'], 'the weights are used'],
  ['foundry-stat-formula.json', ['2d10: 2-10 Steady, 11-20 Shaken, 21-999 Broken'], '@stress'],
  ['foundry-capped-explosion.json', ['1d1: 1-1 6d10x5=10 gold'], 'kept as text'],
  ['5etools-max-zero.json', ['1d100: 1-70 Fog, 71-100 A hound']],
  ['5etools-lone-zero.json', ['1d100: 1-99 Fog, 100-100 A hound']],
  ['last-row-zero.csv', ['1d100: 1-60 Bats, 61-99 Crabs, 100-100 Owls']],
  ['5etools-loot.json', ['1d100: 1-60 Rope, 61-100 Lamp']],
  ['datasworn-truths.json', ['1d100: 1-50 Good, 51-100 Bad', '1d100: 1-50 Red, 51-100 Black']],
  ['roll20-escapes.txt', ['1d2: 1-1 A sword -- rusty, 2-2 A ring--cursed']],
  ['ranges-across.md', ['1d100: 1-5 Fall, 6-20 Slip, 21-100 Hold', '1d100: 1-30 Fall, 31-60 Slip, 61-100 Hold']],
  ['preamble.csv', ['1d100: 1-60, 61-90, 91-100']],
])('%s is read rightly', async (name, expected, warning = '') => {
  const { tables, stderr } = await imported(name);
  const read = tables.map(
    ({ dice, rows }) =>
      `${dice}: ${rows.map(({ range, text }) => `${range.join('-')} ${text ?? ''}`.trim()).join(', ')}`,
  );
  expect(read).toEqual(expected);
  expect(stderr).toContain(warning);
});

test('a capped explosion is not rolled as a multiplication', async () => {
  const folder = new Folder().put('foundry-capped-explosion.json', input('foundry-capped-explosion.json'));
  await folder.out('table import foundry-capped-explosion.json --output cap.json');
  expect(await folder.out('table roll cap.json --brief')).toContain('6d10x5=10 gold');
});

test('an Obsidian cell rolls on the block that it names', async () => {
  const { tables } = await imported('obsidian-subtable.md');
  expect(tables[0].rows[1]).toEqual({ range: [2, 2], text: 'A fish:', next: [tables[1].id] });
});

test('a row that is only a link gives only the row that it leads to', async () => {
  const { roll } = await imported('Harbour Notes.md');
  expect((await roll('--dice roll.1=4 --dice rare-cargo.1=2')).text).toBe('Silk');
});

test('no file has a name that Windows keeps', async () => {
  const { folder } = await imported('reserved-names.md');
  expect(readdirSync(folder.path('out'))).toEqual(['aux-table.json', 'con-table.json']);
});

test.each([
  ['foundry-result-ids.json', 'results are in other files'],
  ['statblock.md', 'it holds no table'],
  ['actor.yml', 'Foundry VTT document'],
])('%s is refused for its cause', async (name, cause) => {
  expect(await (await campaign()).put(name, input(name)).refusal(`table import ${name}`)).toContain(cause);
});

test('a guess that gives overlaps or an absurd die says what to add', async () => {
  const folder = new Folder().put('a.txt', '1-50 Rain\n40-100 Sun\n').put('b.txt', '200-300 Rain\n301-999 Sun\n');
  expect(await folder.refusal('table import a.txt')).toContain('add --die 1d100');
  expect(await folder.refusal('table import b.txt')).toContain('add --die');
  expect(JSON.parse(await folder.out('table import a.txt --die 1d100')).lenient).toBe(true);
});

test('--pick takes one of more tables than the limit', async () => {
  const page = Array.from({ length: 1001 }, (_, n) => `## T${n}\n\n| d2 | x |\n|---|---|\n|1|a${n}|\n|2|b|\n`).join(
    '\n',
  );
  const folder = new Folder().put('many.md', page);
  expect(JSON.parse(await folder.out('table import many.md --pick 1001')).rows[0].text).toBe('a1000');
  expect(await folder.refusal('table import many.md --output out/')).toContain('--pick');
});

test('a table that is not for rolling is named and left out', async () => {
  const { brief, stderr } = await imported(
    't.md',
    '## Traps\n\n1. a\n2. b\n\n## Saves\n\n|Danger|DC|\n|-|-|\n|Low|10-11|\n|High|12-20|',
  );
  expect([Object.keys(brief), stderr]).toEqual([['t'], expect.stringContaining('line 8: the table under "Saves"')]);
});

test('the middle of 2dF has a chance of 1/3', async () => {
  const { folder } = await imported('plus-sign.md');
  const { fields } = await folder.json('odds table roll plus-sign --tables out');
  expect(fields.row.values).toContainEqual(expect.objectContaining({ value: 'Even', fraction: '1/3' }));
});

test('columns are read together, alone, or each from its own roll', async () => {
  const { roll } = await imported('result-columns.md');
  expect((await roll('--dice roll.1=2')).text).toBe('Name: Fenn; Trade: Drover');
  expect((await roll('--dice roll.1=2 --column trade')).text).toBe('Drover');
  expect((await roll('--dice roll.1=2 --dice roll.2=3 --each-column')).text).toBe('Name: Fenn; Trade: Glazier');
});

test.each([
  ['dice-in-words.txt', 1, [], 'The key to door D4'],
  ['dice-in-words.txt', 2, [5], 'A sword that does 5 (1d8) damage'],
  ['dice-in-words.txt', 4, ['3,4'], 'A purse of 70 (2d6 x 10) crowns'],
  ['dice-in-words.txt', 5, ['3,4'], 'A purse of 70 (2d6x10) crowns'],
  ['dice-in-words.txt', 6, ['2,6'], '8 (1d4+1d6) rats'],
  ['foundry-inline.json', 1, ['1,2,3,4'], 'You gain 10 (4d6) points of ward.'],
  ['foundry-inline.json', 2, [3, '1,2'], 'It lasts 3 (1d4) rounds, and burns for 3 (2d6) fire.'],
  ['foundry-inline.json', 3, ['8,7,10,1,2'], '2 (5d10>=8) sparks strike home.'],
  ['foundry-inline.json', 4, [], 'You are Dazzled.'],
  ['foundry-overlap.json', 1, [], 'Three guards; A sergeant'],
])('%s, row %i', async (name, row, faces, text) => {
  const dice = faces.map((each, index) => `--dice roll.1.dice.${index + 1}=${each}`).join(' ');
  expect((await (await imported(name)).roll(`--dice roll.1=${row} ${dice}`)).text).toBe(text);
});

test('a table with a gap and an overlap rolls by a ruling, and is still at fault', async () => {
  const { folder, stderr } = await imported('t.txt', 'd8\n1-3 a\n3-4 b\n6-8 c');
  expect(stderr).toMatch(/overlap at 3[\s\S]*gap at 5[\s\S]*thrown again/);
  const { outcome, rulings } = await folder.json('table roll t --tables out --dice roll.1=5,3');
  expect([outcome.text, rulings]).toEqual(['a; b', ['table-faults']]);
  expect((await folder.run('table check out')).status).toBe(1);
});

test('of several tables, one is picked by its number or its title', async () => {
  const folder = new Folder().put('t.md', input('two-tables.md'));
  expect(await folder.refusal('table import t.md')).toMatch(/Weather: 1d4[\s\S]*Crowd: 1d4[\s\S]*--output DIR/);
  for (const pick of ['2', 'CROWD'])
    expect(JSON.parse(await folder.out(`table import t.md --pick ${pick}`)).id).toBe('crowd');
  expect(await folder.refusal('table import t.md --pick Crwod')).toContain('Did you mean Crowd?');
});

test('a page of one table and a list gives that table, where there is room for one', async () => {
  const folder = new Folder().put('t.md', `${input('comma-range.md')}\n- Eels\n- Rope\n- Old boots\n`);
  const { status, stdout, stderr } = await folder.run('table import t.md');
  expect([status, JSON.parse(stdout).id, stderr]).toEqual([
    0,
    't',
    expect.stringContaining('1 list beside the table is left out'),
  ]);
  await folder.out('table import t.md --output out');
  expect(readdirSync(folder.path('out'))).toHaveLength(2);
});

test('--save keeps tables in the campaign, all of them or none', async () => {
  const folder = (await campaign()).put('t.md', input('two-tables.md'));
  expect(await folder.refusal('table import t.md')).toContain('--save');
  await folder.out('table import t.md --save --pick crowd');
  expect(await folder.refusal('table import t.md --save')).toContain('crowd.json already exists');
  expect(await folder.refusal('table roll weather')).toContain('no table');
  await folder.out('table import t.md --save --force');
  expect(await folder.out('table roll weather --dice roll.1=1 --field text')).toBe('Rain\n');
});

test.each([
  ['t.yaml', '- Rain\n- Fog: thick\n- 3 crows', { t: '1d3: 1..1 Rain, 2..2 Fog: thick, 3..3 3 crows' }, ''],
  ['t.yaml', '- 1-3: Worm\n- 4-5: Crust\n- 6: Spinner', { t: BAIT }, ''],
  ['t.yaml', '- Worm: 3\n- Crust: 2\n- Spinner: 1', { t: BAIT }, 'weight'],
  ['t.yaml', 'dice: d6\nrows: { 1-3: Worm, 4-5: Crust, 6: Spinner }', { t: BAIT }, ''],
  ['t.yaml', 'tags: [a, b]\nSky: [Sun, Fog, Hail]', { t: '1d3: 1..1 Sun, 2..2 Fog, 3..3 Hail' }, '"tags"'],
  ['t.json', '[{"min":1,"max":3,"is":"Ash"},{"min":4,"max":4,"is":"Elm"}]', { t: '1d4: 1..3 Ash, 4..4 Elm' }, ''],
  ['t.csv', 'Mild,Grave\nItch,Pox\nCough,Rot', { t: '1d2: 1..1 Itch/Pox, 2..2 Cough/Rot' }, 'no ranges'],
  ['t.csv', 'Item,Cost,Weight\nRope,1 gp,10\nTent,2 gp,20', { t: '1d2: 1..1 Rope/1 gp/10, 2..2 Tent/2 gp/20' }, ''],
  [
    't.csv',
    'Tree,Bird\nAsh,Jay\nElm,Owl\nOak,',
    { tree: '1d3: 1..1 Ash, 2..2 Elm, 3..3 Oak', bird: '1d2: 1..1 Jay, 2..2 Owl' },
    'differ in length',
  ],
  ['t.txt', 'Worm ^3\nCrust ^2\n// rare\nSpinner', { t: BAIT }, '// rare'],
  ['t.txt', 'Ash, Elm (old, dry), Oak', { t: '1d3: 1..1 Ash, 2..2 Elm (old, dry), 3..3 Oak' }, 'commas'],
  ['t.txt', '"Ash",\n"Elm"', { t: '1d2: 1..1 Ash, 2..2 Elm' }, ''],
  ['t.txt', 'Ash (3)\nElm (1)', { t: '1d2: 1..1 Ash (3), 2..2 Elm (1)' }, 'If it is a weight'],
  ['trees.txt', 'Tree\nAsh\nElm', { trees: '1d3: 1..1 Tree, 2..2 Ash, 3..3 Elm' }, 'If it is a title'],
  [
    't.txt',
    'Find:\nA {Tree}\n{gem}\n\nTree:\nAsh\nElm',
    { find: '1d2: 1..1 A {Tree} > tree, 2..2 {gem}', tree: '1d2: 1..1 Ash, 2..2 Elm' },
    'not filled in: "{gem}"',
  ],
  [
    't.txt',
    'Tree\n1 Ash\n2 Elm\n3 Oak\n\nBird\n1-3 Jay\n4-6 Owl',
    { tree: '1d3: 1..1 Ash, 2..2 Elm, 3..3 Oak', bird: '1d6: 1..3 Jay, 4..6 Owl' },
    '',
  ],
  ['t.md', '1. ![[1d6]] rats\n2. `dice: 1d4|nodice|gold`', { t: '1d2: 1..1 [[1d6]] rats, 2..2 1d4 (gold)' }, ''],
])('%s holding %j is read, with a word about any guess', async (name, content, tables, remark) => {
  const { brief, stderr } = await imported(name, content);
  expect(brief).toEqual(tables);
  expect(stderr).toContain(remark);
});

test.each([
  { name: 'app', version: '1', private: true, files: ['dist', 'src'] },
  [1, 2].map((hp) => ({ hp, actions: ['bite', 'claw', 'slam'] })),
])('data that only has a list of words in it is no table', async (...data) => {
  const folder = new Folder().put('t.json', JSON.stringify(data));
  expect(await folder.refusal('table import t.json')).toContain('is not lists of texts');
});

describe('drawing', () => {
  const cats = async () => {
    const folder = (await campaign()).put('cats.md', input('side-by-side.md'));
    await folder.out('table import cats.md --save');
    return folder;
  };

  test('--draw takes dice, held to the rows that there are, and --die replaces the dice', async () => {
    const folder = await cats();
    expect(new Set((await folder.json('table roll cats --draw 1d4 --dice draw=3')).outcome.rows).size).toBe(3);
    const all = await folder.json('table roll cats --draw 1d4+20');
    expect([all.outcome.rows.length, all.rulings]).toEqual([8, ['draw-range']]);
    expect((await folder.json('table roll cats --die 2d4 --dice roll.1=4,4')).outcome.text).toBe('Bishop');
  });

  test('a deck gives each row once, through undo, until it is shuffled', async () => {
    const folder = await cats();
    const drawn = (await folder.records('table roll cats --deck -n 7')).map(({ outcome }) => outcome.text);
    const { values } = (await folder.json('odds table roll cats --deck')).fields.row;
    const last = (await folder.json('table roll cats --deck')).outcome.text;
    expect([new Set([...drawn, last]).size, values.map(({ value }) => value)]).toEqual([8, [last]]);
    expect(await folder.refusal('table roll cats --deck')).toContain('wyrd table shuffle cats');
    await folder.out('undo');
    expect((await folder.json('table roll cats --deck')).outcome.text).toBe(last);
    expect(await folder.out('table shuffle cats')).toContain('8 rows');
    await folder.out('table roll cats --deck --draw 8');
    await folder.out('verify');
  });
});
