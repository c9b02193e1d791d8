// Speed as ratios between whole processes, measured side by side. Name some parts to run only those.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { quote } from 'shlex';
import { LIMITS } from '../../src/engine/limits.js';
import { BUILT_IN } from '../../src/systems/index.js';
import { PAST_LIMITS } from '../support/past-limits.js';
import { BARE_NODE, peakMemory, sideBySide, timed, wyrd } from './measure.js';

const SEND = 'astropath send --wp 45 --psy 4 --range sector';
const EVERY_OPTION =
  '--wp 45 --psy 4 --range sector --broadcast --contemplate --burn-fatigue --burn-wounds --encrypt --push 2 --fatigued';
const scratch = mkdtempSync(join(tmpdir(), 'wyrd-bench-'));

function report(what, figure, unit, goal) {
  const met = !goal || (goal.most ? figure <= goal.most : figure >= goal.least);
  const aim = goal ? `${goal.most ? `at most ${goal.most}` : `at least ${goal.least}`}${met ? '' : ': MISSED'}` : '';
  console.log(`| ${what} | ${figure.toFixed(unit === 'MB' ? 0 : 2)} ${unit} | ${aim} |`);
  if (!met) process.exitCode = 1;
}

const PARTS = {
  start() {
    const [bare, send] = sideBySide(101, [BARE_NODE, wyrd(SEND)]);
    report(`Cold \`astropath send\`, over \`node -e 0\` (${bare.toFixed(0)} ms)`, send / bare, 'times', { most: 1.8 });
  },

  odds() {
    const [bare, sum, kept] = sideBySide(31, [BARE_NODE, wyrd('odds roll 100d6'), wyrd('odds roll 50d10kh10')]);
    report('`odds roll 100d6`, over `node -e 0`', sum / bare, 'times', { most: 3 });
    report('`odds roll 50d10kh10`, over `node -e 0`', kept / bare, 'times', { most: 3 });
    const lines = [
      ...BUILT_IN.commands.map(({ name, example }) => `${name} ${example}`),
      `astropath send ${EVERY_OPTION}`,
      `astropath relay ${EVERY_OPTION} --psyniscience 90 --expecting --interceptor-int 45 --sender-int 40 --sender-per 35`,
    ];
    const ratios = lines.map((line) =>
      sideBySide(3, [wyrd(`odds ${line}`), BARE_NODE]).reduce((odds, node) => odds / node),
    );
    report('`odds` of `send` with every option, over `node -e 0`', ratios.at(-2), 'times', { most: 15 });
    const slowest = lines[ratios.indexOf(Math.max(...ratios))].split(' ', 2).join(' ');
    report(`The slowest \`odds\` of any command (\`${slowest}\`), over \`node -e 0\``, Math.max(...ratios), 'times', {
      most: 15,
    });
  },

  async batch() {
    const csv = (times) => wyrd(`${SEND} -n ${times} --format csv`);
    const peers = [[], ['bare']].map((way) => ['test/bench/peer.mjs', '4d6kh3', '1000000', ...way]);
    const [peer, bare, roll, send] = sideBySide(
      5,
      [...peers, wyrd('roll 4d6kh3 -n 1000000 --brief'), csv(1e6)],
      'ignore',
    );
    report(
      `A million \`4d6kh3 --brief\`: speed over rpg-dice-roller's (${(peer / 1000).toFixed(1)} s)`,
      peer / roll,
      'times',
      { least: 1.5 },
    );
    report("A million `send` as CSV: speed over that same run of the peer's", peer / send, 'times', { least: 0.5 });
    report("The same `4d6kh3`, over the peer's dice thrown without its `DiceRoll`", bare / roll, 'times');
    report('The same `send`, over that', bare / send, 'times');
    report('Peak memory of a million `send`', await peakMemory(csv(1e6)), 'MB', { most: 150 });
    report('Peak memory of ten million', await peakMemory(csv(1e7)), 'MB', { most: 150 });
    report('Peak memory of a million, behind a reader that stalls for 15 s', await peakMemory(csv(1e6), 15_000), 'MB', {
      most: 150,
    });
  },

  async campaign() {
    const [fresh, middling, long] = [0, 10_000, 100_000].map((entries) => {
      const where = `--campaign ${quote(join(scratch, `${entries}`))}`;
      timed(wyrd(`init ${where}`));
      timed(wyrd(`character set Mira wp=48 psy=4 ${where}`));
      if (entries > 0) timed(wyrd(`${SEND} -n ${entries} --brief ${where}`), 'ignore');
      return where;
    });
    for (const [what, line] of [
      ['A roll', SEND],
      ['A roll with `--as` and `--apply`', 'astropath send --as mira --range sector --apply'],
    ]) {
      const [before, after] = sideBySide(41, [wyrd(`${line} ${fresh}`), wyrd(`${line} ${long}`)]);
      report(
        `${what} in a campaign of 100,000 entries, over a new one (${before.toFixed(0)} ms)`,
        after / before,
        'times',
        { most: 1.3 },
      );
    }
    report('Peak memory of `verify` on 10,000 entries', await peakMemory(wyrd(`verify ${middling}`)), 'MB');
    report('Peak memory of `verify` on 100,000 entries', await peakMemory(wyrd(`verify ${long}`)), 'MB', { most: 150 });
  },

  limits() {
    const refusals = Object.entries(PAST_LIMITS).map(([key, [line, files = {}]]) => {
      const cwd = join(scratch, key);
      timed(wyrd(`init ${quote(cwd)}`));
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(cwd, name)), { recursive: true });
        writeFileSync(join(cwd, name), typeof content === 'string' ? content : JSON.stringify(content));
      }
      return { key, time: timed(wyrd(line), 'pipe', { cwd, exits: 2 }), bare: timed(BARE_NODE) };
    });
    const { key, time, bare } = refusals.reduce((a, b) => (a.time > b.time ? a : b));
    const what = `The slowest refusal past a limit (${LIMITS[key].what}, ${time.toFixed(0)} ms), over \`node -e 0\``;
    report(what, time / bare, 'times');
  },

  async growth() {
    const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');
    const kinds = [
      [
        'rows of `--each`',
        5000,
        `${SEND} --brief --each`,
        (count) => `name,wp\n${lines(count, (row) => `crew ${row},${row % 90}`)}`,
      ],
      ['lines of `batch`', 5000, 'batch --json', (count) => lines(count, () => SEND)],
      ['rows of `table import`', 2000, 'table import', (count) => lines(count, (row) => `${row} omen number ${row}`)],
    ];
    for (const [what, count, line, content] of kinds) {
      const runs = [count, count * 10].map((size) => {
        writeFileSync(join(scratch, `${size}.txt`), content(size));
        return wyrd(`${line} ${quote(join(scratch, `${size}.txt`))}`);
      });
      const [small, large] = sideBySide(3, runs, 'ignore');
      report(`Time for ${count * 10} ${what}, over ${count}`, large / small, 'times', { most: 10 });
      report('Peak memory of the same', (await peakMemory(runs[1])) / (await peakMemory(runs[0])), 'times', {
        most: 10,
      });
    }
  },
};

console.log(
  `Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}\n\n| Measure | Figure | Goal |\n|---|---|---|`,
);
try {
  for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[part]();
} finally {
  rmSync(scratch, { recursive: true });
}
