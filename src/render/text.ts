import { type Origin, replayLine } from '../engine/replay-line.js';
import { type Resolution, tell } from '../engine/resolution.js';
import type { Roll } from '../engine/rolled-dice.js';
import { present } from '../engine/words.js';
import { flow, grid } from './grid.js';
import { BY_HAND, logLine } from './roll-log.js';
import { blocks, held, prose, released, type Style } from './style.js';

/** What a campaign adds to a result. */
export interface Margin {
  readonly entry?: number;
  /** Such as "secret", or "amends 17". */
  readonly marks?: readonly string[];
  /** What was written to the sheets. */
  readonly applied?: readonly string[];
}

export function titleOf({ request }: Resolution): string {
  return request.label ? `${request.command.title} (${request.label})` : request.command.title;
}

export function entryNote({ entry, marks = [] }: Margin): string {
  return entry === undefined ? '' : [`Entry ${entry}`, ...marks].join(', ');
}

function logText(style: Style, log: readonly Roll[]): string {
  const rows = log.map(logLine).map(({ name, dice, total, target, verdict, working, success }) => {
    const paint = success ? style.good : style.bad;
    const figure = total.replace(/\S+/, style.bold);
    return [name, style.dim(dice), figure, target, verdict && paint(verdict), working && style.dim(working)];
  });
  const byHand = log.some((roll) => roll.source === 'table');
  return present([released(grid(style, rows, [2])), byHand && style.dim(`  ${BY_HAND}`)]).join('\n');
}

export function toText(resolution: Resolution, style: Style, origin: Origin, margin: Margin = {}): string {
  const { verdict, prose: paragraphs, changes, next } = tell(resolution);
  const { achieved, cited, log } = resolution;
  const paint = achieved ? style.good : style.bad;
  const footer = [
    ...(margin.applied ?? []).map((line) => prose(style, `Applied: ${line}`)),
    entryNote(margin),
    cited.size > 0 &&
      style.dim(released(prose(style, `Rulings: ${[...cited].join(', ')} ${held('(see wyrd rules ID)')}`))),
    ...next.map((line) => `Next: ${line}`),
    style.dim(`Replay: ${replayLine(resolution, origin)}`),
  ];
  return blocks(
    prose(style, style.bold(`${titleOf(resolution)}: ${paint(verdict.toUpperCase())}`)),
    ...paragraphs.map((each) => prose(style, each)),
    style.bold(flow(style, changes)),
    logText(style, log),
    present(footer).join('\n'),
  );
}

function mainRoll({ request, log }: Resolution): string | undefined {
  const roll = log.find(({ name }) => name === request.command.mainTest);
  return roll?.test && `${roll.total} vs ${roll.test.target}`;
}

export function toBrief(resolution: Resolution, style: Style, margin: Margin = {}): string {
  const { verdict, changes, gist = mainRoll(resolution) } = tell(resolution);
  const paint = resolution.achieved ? style.good : style.bad;
  let facts = gist ? `${paint(verdict)}; ${gist}` : paint(verdict);
  for (const change of changes.concat(margin.applied ?? [])) facts += `; ${change}`;
  const entry = margin.entry === undefined ? '' : `entry ${margin.entry}, `;
  return `${titleOf(resolution)}: ${facts} ${style.dim(`(${entry}seed ${resolution.seed})`)}\n`;
}
