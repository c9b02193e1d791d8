import type { Resolution } from '../engine/resolution.js';
import type { Roll } from '../engine/rolled-dice.js';
import type { Phrase } from '../engine/words.js';
import { present } from '../engine/words.js';
import type { JournalNote, Result } from '../narrative/result.js';
import { flow, grid } from './grid.js';
import { nextLines } from './next.js';
import { BY_HAND, logLines } from './roll-log.js';
import { blocks, held, PLAIN, prose, released, type Style } from './style.js';

export const entryNote = (note?: JournalNote): Phrase => note && [`Entry ${note.entry}`, ...note.marks].join(', ');

export const standingNote = (standing: readonly string[]): Phrase =>
  standing.length > 0 && `Using: ${standing.join(' ')}`;

export function appliedLines({ applied, lasting = [], byRuling, brought = [] }: Partial<JournalNote> = {}): string[] {
  const nothing = applied?.length === 0 && lasting.length === 0;
  return [
    ...(nothing ? ['nothing changed'] : (applied ?? [])).map((line) => `Applied: ${line}`),
    ...lasting.map((line) => (byRuling && line.startsWith('Lasts') ? `${line} (ruling time-units)` : line)),
    ...brought.map(({ result, notes }) => `Then: ${result ? toBrief(result, PLAIN).trim() : notes.join(' ')}`),
  ];
}

/** Set apart from what is read aloud, with no need of colour. */
export function notesText(style: Style, notes: readonly string[]): string {
  return notes
    .map((note, index) => style.dim(prose(style, note, '      ').replace('      ', index === 0 ? '  GM: ' : '      ')))
    .join('\n');
}

export function rulingsText(style: Style, cited: ReadonlySet<string>): Phrase {
  return (
    cited.size > 0 &&
    style.dim(released(prose(style, `Rulings: ${[...cited].join(', ')} ${held('(see wyrd rules ID)')}`)))
  );
}

function logText(style: Style, resolution: Resolution): string {
  const rows = logLines(resolution).map(({ name, dice, total, target, verdict, working, success }) => {
    const paint = success ? style.good : style.bad;
    const figure = total.replace(/\S+/, style.bold);
    return [name, style.dim(dice), figure, target, verdict && paint(verdict), working && style.dim(working)];
  });
  const byHand = resolution.log.some((roll) => roll.source === 'table');
  return present([released(grid(style, rows, [2])), byHand && style.dim(`  ${BY_HAND}`)]).join('\n');
}

export function toText(result: Result, style: Style, standing: readonly string[] = []): string {
  const { verdict, prose: paragraphs, notes, changes } = result.telling;
  const { achieved, cited } = result.resolution;
  const paint = achieved ? style.good : style.bad;
  const footer = [
    ...appliedLines(result.journal).map((line) => prose(style, line)),
    entryNote(result.journal),
    standingNote(standing),
    rulingsText(style, cited),
    ...nextLines(result).map((line) => `Next: ${line}`),
    style.dim(`Replay: ${result.replay}`),
  ];
  return blocks(
    prose(style, style.bold(`${result.title}: ${paint(verdict.toUpperCase())}`)),
    ...paragraphs.map((each) => prose(style, each)),
    notesText(style, notes),
    style.bold(flow(style, changes)),
    logText(style, result.resolution),
    present(footer).join('\n'),
  );
}

export function mainRoll({ request, log }: Resolution): Roll | undefined {
  return log.find(({ name, test }) => test && name === request.command.mainTest);
}

export function toBrief(result: Result, style: Style): string {
  const { resolution, journal } = result;
  const { verdict, changes, gist, alarms } = result.telling;
  const roll = gist === undefined ? mainRoll(resolution) : undefined;
  let facts = (resolution.achieved ? style.good : style.bad)(verdict);
  if (gist || roll) facts += `; ${gist ?? `${roll?.total} vs ${roll?.test?.target}`}`;
  if (alarms.length + changes.length > 0 || journal)
    for (const fact of alarms.concat(changes, journal?.applied ?? [], journal?.lasting ?? [])) facts += `; ${fact}`;
  return `${result.title}: ${facts} ${style.dim(`(${journal ? `entry ${journal.entry}, ` : ''}seed ${resolution.seed})`)}\n`;
}
