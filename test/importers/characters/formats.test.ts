import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { campaign } from '../../support/wyrd.js';

const withInput = (folder, name) => folder.put(name, readFileSync(`test/inputs/${name}`));

const MUD_IMP = { hp: 9, ac: 12, str: 7, dex: 14, con: 10, int: 8, wis: 9, cha: 6 };
const readInput = (name) => JSON.parse(readFileSync(`test/inputs/${name}`, 'utf8'));

test.each([
  ['rt3-wounds-left.json', { wounds: 12, wp: 50, per: 30, awareness: '@per+10' }],
  ['rt3-npc-wounds-left.json', { wounds: 8 }, 'read as wounds left'],
  ['rt-named-advances.json', { wounds: 12, wp: 50, per: 30, awareness: '@per' }],
  ['dh2e-short-keys.json', { ws: 30, toughness: 30, wounds: 9 }],
  ['current-affairs.gcs', { 'current-affairs-sports': 12 }],
  ['specialties.gcs', { 'quick-shot-guns-pistol': 11, 'quick-shot-guns-rifle': 14 }],
  ['actor.yml', { ws: 30, wp: 25 }],
  ['fencer.gcs', { dodge: 8, dr: 3, 'saber.skill': 13, 'saber.parry': 9, 'saber.damage': '1d-1', 'saber.type': 'cut' }],
  [
    'dh-actor.json',
    { armour: 6, dodge: '@ag', 'maul.melee': 1, 'maul.damage': '1d10+2', 'maul.pen': 1, wields: 'maul' },
  ],
  ['5e-actor.json', MUD_IMP],
  ['5e-srd.json', { ...MUD_IMP, 'claw.bonus': 4, 'claw.damage': '1d4+2', wields: 'claw' }],
  ['fraction.csv', { cr: 0.25, ac: 12, hp: 9, dex: 14 }],
])('%s gives a right sheet', async (name, stats, warning = '') => {
  const folder = withInput(await campaign(), name);
  expect((await folder.run(`character import ${name}`)).stderr).toContain(warning);
  const [{ current, text }] = await folder.records('character list');
  expect({ ...current, ...text }).toMatchObject(stats);
});

test('a column may hold dice', async () => {
  const folder = withInput(await campaign(), 'bestiary-dice.csv');
  await folder.out('character import bestiary-dice.csv');
  expect((await folder.json('character show wolf')).text).toEqual({ attack: '2d4+2' });
});

const DND5E_ACTOR = readInput('5e-actor.json');
const nest = (depth) => (depth === 0 ? [] : [{ name: 'Box', children: nest(depth - 1) }]);
const manyItems = (item) => Array.from({ length: 1001 }, (_, index) => ({ ...item, name: `Club ${index}` }));

test.each([
  ['old.gcs', 'Open it in a newer one'],
  ['old-xml.gcs', 'Open it in a newer GCS, and save it again'],
  ['initial-actor.json', 'a Foundry VTT document of the type "creature"'],
  ['pathfinder.json', 'for the system "pf1"', { ...DND5E_ACTOR, _stats: { systemId: 'pf1' } }],
  ['blank.json', 'not filled in', { name: 'A', system: { characteristics: { ws: { base: 0 }, wp: { base: 0 } } } }],
  ['deep.gcs', 'levels of', { ...readInput('fencer.gcs'), traits: nest(60) }],
  [
    'armoury.json',
    'stats on one sheet',
    { ...readInput('dh-actor.json'), items: manyItems(readInput('dh-actor.json').items[1]) },
  ],
  ['horde.json', 'characters in a campaign', Array(5001).fill(DND5E_ACTOR)],
  ['host.json', 'it has 5001 sheets, so choose some with --pick', Array(5001).fill(DND5E_ACTOR)],
  ['one-bad.json', '"Titan": hp', [DND5E_ACTOR, { ...readInput('5e-srd.json')[0], name: 'Titan', hit_points: 1e6 }]],
])('%s is refused for its cause, and nothing changes', async (name, cause, content = undefined) => {
  const folder = await campaign();
  if (content) folder.put(name, JSON.stringify(content));
  else withInput(folder, name);
  expect(await folder.refusal(`character import ${name}`)).toContain(cause);
  expect(folder.read('journal.jsonl')).toBe('');
});

test.each([
  ['rt', 'dh-actor.json', 'Gate Warden', 'attack=31 --dice dodge=99 --dice damage.1=9', { wounds: 3 }],
  ['gurps', 'fencer.gcs', 'Fencer', 'attack=10 --dice defence=9 --dice damage.1=6', { injury: 3 }],
  ['dnd5e', '5e-srd.json', 'Mud Imp', 'd20=8 --dice damage=3', { damage: 5 }],
])('in %s, imported characters fight with no figure typed', async (game, file, name, dice, outcome) => {
  const folder = withInput(await campaign(`use --game ${game}`), file);
  folder.put(`rival-${file}`, folder.read(file).replace(name, 'Rival'));
  for (const each of [file, `rival-${file}`]) await folder.out(`character import ${each}`);
  expect((await folder.json(`attack --as "${name}" --against rival --dice ${dice}`)).outcome).toMatchObject(outcome);
});

test('a pack gives all its characters or those picked, and reports its other entries', async () => {
  const guard = readInput('dh-actor.json');
  const pack = [guard, { name: 'Barge', type: 'ship', system: {} }, guard, { ...guard, name: 'Ida' }];
  const folder = (await campaign()).put('pack.db', pack.map((entry) => JSON.stringify(entry)).join('\n'));
  const listNames = async () => (await folder.records('character list')).map(({ name }) => name);
  expect(await folder.refusal('character import pack.db --pick Idda')).toContain('Did you mean Ida?');
  await folder.out('character import pack.db --pick ida --pick "gate warden"');
  expect(await listNames()).toEqual(['Gate Warden', 'Ida']);
  expect((await folder.run('character import pack.db')).stderr).toContain(
    '1 entry with no character that wyrd can read ("Barge")',
  );
  expect((await folder.run('character import pack.db')).stderr).toContain('names are numbered: "Gate Warden (2)".');
  expect((await listNames()).sort()).toEqual(['Gate Warden', 'Gate Warden (2)', 'Ida']);
});

test('a second import keeps harm and spent ammunition, and replaces armour', async () => {
  const actor = readInput('dh-actor.json');
  actor.system.armour.head = 0;
  actor.items.push({ name: 'Pistol', type: 'weapon', system: { damage: '1d10', clip: { max: 6, value: 6 } } });
  const folder = await campaign('use --game rt');
  const importActor = () => folder.out('character import -', { input: JSON.stringify(actor) });
  await importActor();
  await folder.out('character set "Gate Warden" wounds-=5 pistol.ammo-=2');
  actor.system.armour.head = 6;
  await importActor();
  const [{ current }] = await folder.records('character list');
  expect(current).toMatchObject({ wounds: 7, 'pistol.ammo': 4, armour: 6 });
  expect(current).not.toHaveProperty('armour-head');
});
