import { appendFileSync, existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { quote } from 'shlex';
import { onFile } from '../../campaign/file-error.js';
import { readText } from '../../campaign/files.js';
import type { Command } from '../../engine/command.js';
import { flagOf } from '../../engine/inputs.js';
import { refuse, within } from '../../engine/refusal.js';
import { Missing } from '../../engine/request.js';
import { printable } from '../../engine/typed.js';
import { paragraph } from '../../engine/words.js';
import { isBlankOrComment, splitLine } from '../../reading/words.js';
import type { Action } from '../catalogue.js';
import { completions } from '../complete.js';
import { report } from '../failure.js';
import { Typed } from '../flags.js';
import { execute, invocationOf } from '../invocation.js';
import { type Io, Stopped } from '../io.js';
import { campaignFor, placeFor, withCampaignOf } from '../place.js';
import { withoutStdin } from '../source.js';
import { LEAVING } from './alias.js';

const HISTORY_LINES = 1000;

/** Gives the next line, or nothing at the end of the input. */
type Ask = (prompt: string, choices?: readonly string[]) => Promise<string | undefined>;

/** Asks until the answer will do. An empty one gives the command up. */
async function askFor(command: Command, key: string, typed: Typed, ask: Ask, io: Io): Promise<string> {
  const { shape } = command.inputs[key] ?? refuse(`${command.name} has no input ${key}.`);
  const { tables } = await placeFor(typed, io);
  const choices = shape.choices?.(tables) ?? [];
  for (;;) {
    const answer = (
      await ask(
        `  ${paragraph(shape.about, choices.length > 0 && !shape.operand && `(${choices.join(', ')})`)}: `,
        choices,
      )
    )?.trim();
    if (!answer) refuse(`nothing was rolled, for want of ${shape.operand ? `its ${key}` : flagOf(key)}.`);
    try {
      within(flagOf(key), () => shape.read(answer, tables));
      return answer;
    } catch (error) {
      report(error, io);
    }
  }
}

async function runLine(line: string, ask: Ask, io: Io): Promise<void> {
  const { words, comment } = splitLine(line);
  const invocation = await invocationOf(words, io);
  if ('tool' in invocation && invocation.tool.name === 'shell') refuse('this is the shell already.');
  if (!('command' in invocation)) return void (await execute(invocation, io));

  const { command } = invocation;
  const labelled = command.label && comment && invocation.typed.operands.length > 0;
  const typed = invocation.typed.overlaid(new Typed(new Map(), labelled ? [comment] : []));
  try {
    await execute({ command, typed }, io);
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    const answers = new Map<string, string>();
    for (const key of error.keys) answers.set(flagOf(key), await askFor(command, key, typed, ask, io));
    await execute({ command, typed: typed.overlaid(new Typed(answers)) }, io);
  }
}

export const shell: Action = async (typed, outer) => {
  const inside = withoutStdin(withCampaignOf(typed, outer), 'the shell');
  const { terminal } = await outer.style();
  const interactive = terminal && process.stdin.isTTY === true;
  // Outside a campaign nothing is written to disk, so the history lasts as long as the shell.
  const historyFile = interactive ? (await campaignFor(typed, outer))?.path('history') : undefined;
  const history =
    historyFile && existsSync(historyFile)
      ? readText(historyFile).split('\n').filter(Boolean).slice(-HISTORY_LINES).map(printable).reverse()
      : [];

  let offered: readonly string[] | undefined;
  async function completer(line: string): Promise<[string[], string]> {
    if (offered) return [offered.filter((choice) => choice.startsWith(line)), line];
    const { matches, partial } = await completions(line.replace(/^\s*wyrd\s+/, ''), inside);
    const ending = matches.length === 1 && !matches[0]?.endsWith('=') ? ' ' : '';
    return [matches.map((match) => quote(match) + ending), partial];
  }
  const reader = createInterface({
    input: process.stdin,
    output: interactive ? process.stdout : undefined,
    completer,
    history,
    historySize: HISTORY_LINES,
  });
  const lines = reader[Symbol.asyncIterator]();

  let waiting = false;
  let interrupted = false;
  let closed = false;
  reader.on('close', () => {
    closed = true;
  });
  reader.on('SIGINT', () => {
    interrupted = !waiting;
    if (!waiting) return;
    reader.write(null, { ctrl: true, name: 'e' });
    reader.write(null, { ctrl: true, name: 'u' });
    reader.write('\n');
  });
  const ask: Ask = async (prompt, choices) => {
    offered = choices;
    waiting = true;
    reader.setPrompt(prompt);
    // A prompt after Ctrl-D would open the keyboard again, and the process would never end.
    if (interactive && !closed) reader.prompt();
    if (!interactive && choices) outer.warn(prompt.trim());
    const { value } = await lines.next();
    waiting = false;
    return value;
  };
  const io: Io = {
    ...inside,
    async write(text) {
      await inside.write(text);
      // A long run must let the keyboard be read, or Ctrl-C would go unheard.
      await nextTurn();
      if (interrupted) throw new Stopped();
    },
  };

  if (interactive)
    await outer.write('Type a command without the "wyrd", or just dice.\nTab completes; help lists; exit leaves.\n');
  try {
    for (
      let line = await ask('wyrd> ');
      line !== undefined && !LEAVING.includes(line.trim().toLowerCase());
      line = await ask('wyrd> ')
    ) {
      if (isBlankOrComment(line)) continue;
      interrupted = false;
      try {
        if (historyFile) onFile('write', historyFile, () => appendFileSync(historyFile, `${line}\n`, { mode: 0o600 }));
        await runLine(line, ask, io);
      } catch (error) {
        if (error instanceof Stopped && !interrupted) throw error;
        report(error, io);
      }
      if (interactive) await outer.write('\n');
    }
  } finally {
    reader.close();
  }
};
