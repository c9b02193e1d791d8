import { paragraph, present } from '../engine/words.js';
import type { Result } from '../narrative/result.js';
import type { Cells } from './grid.js';
import { nextLines } from './next.js';
import { BY_HAND, logLines } from './roll-log.js';
import { blocks, released } from './style.js';
import { appliedLines, entryNote } from './text.js';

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
export function fenced(lines: readonly string[], language = 'sh'): string {
  const text = lines.join('\n');
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function toMarkdown(result: Result): string {
  const { verdict, prose, notes, changes } = result.telling;
  const { log, cited } = result.resolution;
  const next = nextLines(result);
  const rows = logLines(result.resolution).map((line) => [
    line.name,
    line.dice,
    paragraph(line.total.trim(), line.target),
    line.verdict,
    released(line.working),
  ]);
  const footer = [
    log.some((roll) => roll.source === 'table') && BY_HAND,
    entryNote(result.journal),
    cited.size > 0 && `Rulings: ${[...cited].join(', ')}`,
  ];
  return blocks(
    `### ${escaped(`${result.title}: ${verdict}`)}`,
    ...prose.map(escaped),
    notes.map((note) => `> GM: ${escaped(note)}`).join('\n>\n'),
    [...changes, ...appliedLines(result.journal)].map((change) => `- ${escaped(change)}`).join('\n'),
    rows.length > 0 && markdownTable(['Roll', 'Dice', 'Total', 'Result', 'Working'], rows),
    ...present(footer).map(escaped),
    next.length > 0 && `Next:\n\n${fenced(next)}`,
    `Replay:\n\n${fenced([result.replay])}`,
  );
}
