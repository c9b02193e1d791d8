// A roll in the Markdown that Discord renders.
import { printable } from '../engine/read.js';
import { counted, paragraph } from '../engine/words.js';
import type { Shared } from '../narrative/result.js';
import { grid } from './grid.js';
import { escaped } from './markdown.js';
import { logLine } from './roll-log.js';
import { blocks, PLAIN, released } from './style.js';

const LONGEST = 2000;

/** A zero-width space keeps an @ from calling anyone, and a run of backticks from closing the block. */
const inert = (text: string) => printable(text).replace(/[@`]/g, '$&\u200b');

function cutTo(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${text.slice(0, length - 2).replace(/\s\S{0,40}$|[\\@\ud800-\udbff]+$/, '')}…\n`;
}

/** The working is shortened before the prose is. */
export function toChat({ title, verdict, narrative, rolls = [] }: Shared): string {
  const story = blocks(
    `**${escaped(inert(cutTo(title, 200).trim()))}${verdict ? `: ${escaped(inert(verdict))}` : ''}**`,
    ...narrative.map((words) => escaped(inert(words))),
  );
  const rows = rolls
    .slice(0, 100)
    .map(logLine)
    .map(({ name, dice, total, target, verdict: result, working }) =>
      [name, dice, paragraph(total.trim(), target), paragraph(result, released(working))].map((cell) =>
        inert(cutTo(cell, 160).trim()),
      ),
    );
  for (let shown = rows.length; shown > 0; shown--) {
    const more = shown < rolls.length ? `\nand ${counted(rolls.length - shown, 'more roll')}` : '';
    const whole = `${story}\`\`\`\n${grid(PLAIN, rows.slice(0, shown), [], '')}${more}\n\`\`\`\n`;
    if (whole.length <= LONGEST) return whole;
  }
  return cutTo(story, LONGEST);
}
