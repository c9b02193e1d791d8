import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Folder } from '../../support/wyrd.js';

const party = (hp) => `name,player,hp,ac,dex,bonus,damage\nAnn,Al,${hp},12,12,4,1d8\n"Newt, Giant",,30,11,8,6,2d8\n`;

async function start({ isImported = true } = {}) {
  const folder = new Folder().put('a.csv', party(20)).put('b.csv', party(25));
  await folder.out('init . --game dnd5e');
  if (isImported) await folder.out('character import a.csv');
  return folder;
}

/** Plays some lines on each of two copies of a campaign, and merges the second into the first. */
async function playApart(folder, ours, theirs) {
  const other = new Folder();
  cpSync(folder.dir, other.dir, { recursive: true });
  for (const line of ours) await folder.out(line);
  for (const line of theirs) await other.out(line);
  folder.put('journal (conflicted copy).jsonl', other.read('journal.jsonl'));
  await folder.out('repair');
  await folder.out('verify');
}

const readHitPoints = async (folder) => (await folder.json('character show ann')).current.hp;

test("another machine's second import keeps the damage that was done here", async () => {
  const folder = await start();
  await folder.out('damage ann 5');
  await playApart(folder, ['damage ann 4'], ['character import b.csv']);
  expect(await readHitPoints(folder)).toBe(16);
});

test('a character that both machines imported keeps the damage from both', async () => {
  const folder = await start({ isImported: false });
  const play = (damage) => ['character import a.csv', `damage ann ${damage}`];
  await playApart(folder, play(5), play(7));
  expect(await readHitPoints(folder)).toBe(8);
});

test('damage that is undone after a second import is gone', async () => {
  const folder = await start();
  await folder.out('damage ann 5');
  await folder.out('character import b.csv');
  await folder.out('undo 2');
  expect(await readHitPoints(folder)).toBe(25);
});

test('a second import does not show secret damage to the players', async () => {
  const [hurt, unhurt] = [await start(), await start()];
  await hurt.out('damage ann 5 --secret');
  for (const folder of [hurt, unhurt]) await folder.out('character import b.csv');
  expect(await readHitPoints(hurt)).toBe(20);
  expect(await hurt.out('status --players')).toBe(await unhurt.out('status --players'));
});

test("--fresh ends the conditions that harm caused, and no effect of the GM's", async () => {
  const folder = await start();
  await folder.out('effect add Blessed --on ann');
  await folder.out('damage ann 100');
  expect(await folder.out('status')).toContain('dead');
  await folder.out('character import a.csv --fresh');
  const status = await folder.out('status');
  expect([status.includes('dead'), status.includes('Blessed')]).toEqual([false, true]);
});

test('a second import says when it changes the wielded weapon', async () => {
  const folder = (await start()).put('w.csv', 'name,wields,bow.damage,axe.damage\nAnn,bow,1d6,1d8\n');
  await folder.out('character import w.csv');
  await folder.out('character set ann wields=axe');
  expect((await folder.run('character import w.csv')).stderr).toContain('wyrd character set Ann wields=axe');
});

test.each(['fight start', 'simulate fight -n 5'])(
  '%s takes a name with a comma, and the start of a name',
  async (line) => {
    const folder = await start();
    expect(await folder.out([...line.split(' '), 'an', '--against', 'Newt, Giant=2'])).toContain('Newt, Giant');
  },
);
