import { type Origin, replayLine } from '../engine/replay-line.js';
import { type Resolution, tell } from '../engine/resolution.js';
import { paragraph, present } from '../engine/words.js';
import type { Cells } from './grid.js';
import { BY_HAND, logLine } from './roll-log.js';
import { blocks, released } from './style.js';
import { entryNote, type Margin, titleOf } from './text.js';

/** Text that Markdown shows as it is, in a paragraph, a heading or a cell. */
export function escaped(text: string): string {
  return text
    .trim()
    .replace(/[\\`*_[\]<>|~#&$@]|(?<=https?):|(?<=www)\./gi, '\\$&')
    .replace(/^(\d*)([-+=](?=[ =-]|$)|(?<=\d)[.)](?= |$))/, '$1\\$2');
}

export function markdownTable(header: readonly string[], rows: Cells): string {
  const line = (cells: readonly string[]) => `| ${cells.map(escaped).join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

/** The fence is longer than any run of backticks inside it. */
function fenced(lines: readonly string[]): string {
  const text = lines.join('\n');
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}sh\n${text}\n${fence}`;
}

export function toMarkdown(resolution: Resolution, origin: Origin, margin: Margin = {}): string {
  const { verdict, prose, changes, next } = tell(resolution);
  const { log, cited } = resolution;
  const rows = log
    .map(logLine)
    .map((line) => [
      line.name,
      line.dice,
      paragraph(line.total.trim(), line.target),
      line.verdict,
      released(line.working),
    ]);
  const notes = [
    log.some((roll) => roll.source === 'table') && BY_HAND,
    entryNote(margin),
    cited.size > 0 && `Rulings: ${[...cited].join(', ')}`,
  ];
  return blocks(
    `### ${escaped(`${titleOf(resolution)}: ${verdict}`)}`,
    ...prose.map(escaped),
    [...changes, ...(margin.applied ?? []).map((line) => `Applied: ${line}`)]
      .map((change) => `- ${escaped(change)}`)
      .join('\n'),
    rows.length > 0 && markdownTable(['Roll', 'Dice', 'Total', 'Result', 'Working'], rows),
    ...present(notes).map(escaped),
    next.length > 0 && `Next:\n\n${fenced(next)}`,
    `Replay:\n\n${fenced([replayLine(resolution, origin)])}`,
  );
}
