// Runs a rolling command.
import type { Played, Turn } from '../campaign/play.js';
import type { Command } from '../engine/command.js';
import { refuse } from '../engine/refusal.js';
import { resolveRequest } from '../engine/resolution.js';
import type { Typed } from './flags.js';
import { EXIT, type Io } from './io.js';
import { type Place, placeFor } from './place.js';
import { Printer } from './printer.js';
import { turnsFor } from './turns.js';

/** Rolls go out in chunks of about this many dice: few enough to keep memory flat, and a campaign's lock brief. */
const CHUNK_DICE = 500;
const PROGRESS_MS = 500;

async function playerFor(
  typed: Typed,
  { campaign, origin }: Place,
): Promise<(turns: Turn[]) => Played[] | Promise<Played[]>> {
  const journal = typed.switched('--journal') ?? true;
  const needsJournal = ['--secret', '--apply'].find((flag) => typed.has(flag));
  if (needsJournal && !campaign)
    refuse(`${needsJournal} works through a campaign's journal. Make a campaign with: wyrd init`);
  if (needsJournal && !journal)
    refuse(`${needsJournal} works through the journal, so it cannot go with --no-journal. Leave one out.`);
  if (!campaign) return (turns) => turns.map((turn) => ({ resolution: resolveRequest(turn.request(), turn.seed) }));
  const { play } = await import('../campaign/play.js');
  const manner = {
    journal,
    origin,
    secret: typed.has('--secret'),
    apply: typed.has('--apply'),
    ownSeed: typed.has('--seed'),
  };
  return (turns) => play(campaign, turns, manner);
}

export function tableOperand(command: Command, typed: Typed): string | undefined {
  return command.inputs.table?.shape.operand ? typed.operands.join(' ') : undefined;
}

export function warnOf({ resolution, notes }: Played, io: Io): void {
  for (const warning of resolution.warnings) io.warn(warning);
  for (const note of notes ?? []) io.warn(note);
}

/** A batch keeps one printer for all its lines, and need not open the same place for each. */
export interface Stage {
  readonly printer: Printer;
  readonly placeFor: typeof placeFor;
}

export async function runRolling(
  command: Command,
  typed: Typed,
  io: Io,
  stage: Stage = { printer: new Printer(io), placeFor },
): Promise<number> {
  const place = await stage.placeFor(typed, io, tableOperand(command, typed));
  const summary = typed.has('--summary') ? (await import('./summary.js')).summariser(command, typed, io) : undefined;
  const show = summary?.add ?? (await stage.printer.open(command, typed));
  const play = await playerFor(typed, place);
  const turns = await turnsFor(command, typed, place, io);
  if (turns.from > 1) stage.printer.resume();

  let achieved = true;
  let shownAt = Date.now();
  let showing = false;
  for (let done = 0, size = 1; done < turns.count; ) {
    const chunk: Turn[] = [];
    while (chunk.length < Math.min(size, turns.count - done)) chunk.push(turns.at(done + chunk.length));
    let text = '';
    let dice = 0;
    for (const played of await play(chunk)) {
      text += show(played, place.origin);
      warnOf(played, io);
      achieved &&= played.resolution.achieved;
      dice += played.resolution.log.reduce((count, roll) => count + roll.faces.length, 1);
    }
    done += chunk.length;
    size = Math.min(size * 4, Math.ceil((CHUNK_DICE * chunk.length) / dice));

    // The progress line is wiped before any output, which may be going to the same terminal.
    if (showing && (done === turns.count || (text && (await io.style()).terminal))) io.progress('');
    await io.write(text);
    if (done < turns.count && Date.now() - shownAt > PROGRESS_MS) {
      io.progress(`${done} of ${turns.count} (${Math.floor((100 * done) / turns.count)}%)`);
      shownAt = Date.now();
      showing = true;
    }
  }
  await summary?.finish();
  return typed.has('--exit-status') && !achieved ? EXIT.fault : EXIT.resolved;
}
