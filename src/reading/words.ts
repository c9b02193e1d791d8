import { split } from 'shlex';
import { holdTo, LIMITS } from '../engine/limits.js';
import { refuse } from '../engine/refusal.js';
import type { Shell } from '../engine/replay-line.js';

/** How each kind of shell reads a line: its pieces, of which the first group is a comment, and those whose backslashes are text. */
const SYNTAX = {
  // A backslash escapes only a space or a sign, so that a path such as C:\games\tables stays whole.
  posix: {
    pieces: /((?<=^|\s)#.*)|'[^']*'|"(?:\\.|[^"\\])*"|(?<=^|[\s=])[A-Za-z]:\\[^\s'"]*|\\./gs,
    literal: /^[A-Za-z]:|^\\[\p{L}\p{N}_]/u,
  },
  powershell: { pieces: /((?<=^|\s)#.*)|'[^']*'|"[^"]*"|\\/gs, literal: /^[^']/ },
};

/** Splits a line as a shell would, and expands nothing. The `wyrd` in front is optional. */
export function splitLine(line: string, shell: Shell = 'posix'): { words: string[]; comment: string } {
  holdTo(LIMITS.commandLine, line.length);
  const { pieces, literal } = SYNTAX[shell];
  let comment = '';
  const command = line.replace(pieces, (piece, rest = '') => {
    comment ||= rest;
    return rest ? '' : literal.test(piece) ? piece.replaceAll('\\', '\\\\') : piece;
  });
  try {
    const words = split(command);
    return { words: words[0] === 'wyrd' ? words.slice(1) : words, comment };
  } catch {
    return refuse('a quotation mark is never closed, or a backslash ends the line.');
  }
}

export const isBlankOrComment = (line: string): boolean => /^\s*(#|$)/.test(line);
