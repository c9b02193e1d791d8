import { split } from 'shlex';
import { holdTo, LIMITS } from '../engine/limits.js';
import { refuse } from '../engine/refusal.js';

/** Quoted text and escapes are stepped over, so that the second group is a `#` that starts a word. */
const UP_TO_COMMENT = /('[^']*'|"(?:\\.|[^"\\])*"|\\.)|((?<=^|\s)#.*)/gs;

/** Splits a line as a shell would, and expands nothing. The `wyrd` in front is optional. */
export function splitLine(line: string): { words: string[]; comment: string } {
  holdTo(LIMITS.commandLine, line.length);
  let comment = '';
  const command = line.replace(UP_TO_COMMENT, (_, kept = '', rest = '') => {
    comment ||= rest;
    return kept;
  });
  try {
    const words = split(command);
    return { words: words[0] === 'wyrd' ? words.slice(1) : words, comment };
  } catch {
    return refuse('a quotation mark is never closed, or a backslash ends the line.');
  }
}

export const isBlankOrComment = (line: string): boolean => /^\s*(#|$)/.test(line);
