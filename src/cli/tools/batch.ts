import { linesOf } from '../../campaign/files.js';
import { LIMITS } from '../../engine/limits.js';
import { refuse } from '../../engine/refusal.js';
import { printableLines } from '../../engine/typed.js';
import { isBlankOrComment, splitLine } from '../../reading/words.js';
import type { Action } from '../catalogue.js';
import { SHAPES } from '../common-flags.js';
import { statusFor } from '../failure.js';
import { Typed } from '../flags.js';
import { execute, type Invocation, invocationOf } from '../invocation.js';
import { EXIT, type Io, Stopped } from '../io.js';
import { type Place, placeFor, withCampaignOf } from '../place.js';
import { checkShape, formatIn, Printer } from '../printer.js';
import type { Stage } from '../rolling.js';
import { sourceFor, withoutStdin } from '../source.js';
import { seedIn } from '../turns.js';

/** Settings and tables are read once for all the lines that name the same ones. */
function stageFor(io: Io): Stage {
  let last: { key: string; place: Place } | undefined;
  return {
    printer: new Printer(io),
    async placeFor(typed, lineIo, table) {
      const key = JSON.stringify([typed.values.get('--campaign'), typed.all('--tables'), table]);
      if (last?.key !== key) last = { key, place: await placeFor(typed, lineIo, table) };
      return last.place;
    },
  };
}

/** A line's own flags win over the batch's, but for the form of the output, which a reader must be able to rely on. */
function under(shared: Typed, seed: string | undefined, invocation: Invocation): Invocation {
  const shaped = SHAPES.some((flag) => shared.has(flag));
  if ('topic' in invocation) return shaped ? refuse('this names no whole command.') : invocation;
  if ('command' in invocation) {
    const seeded = shared.overlaid(new Typed(new Map(seed === undefined ? [] : [['--seed', seed]])));
    return { ...invocation, typed: seeded.overlaid(invocation.typed.without(shaped ? SHAPES : [])) };
  }
  const { tool, typed } = invocation;
  const format = formatIn(shared);
  if (tool.name === 'batch' || tool.name === 'shell') refuse(`${tool.name} cannot run inside a batch.`);
  if (format === 'csv' || (format === 'json' && !tool.flags.some(({ name }) => name === '--format'))) {
    refuse(`${tool.name} has no place in a batch that prints ${format.toUpperCase()}. Run it on its own.`);
  }
  if (!tool.raw) return { tool, typed: shared.overlaid(typed.without(shaped ? SHAPES : [])) };
  const takes = (flag: string) => tool.name === 'odds' || (tool.name === 'amend' && flag === '--format');
  const passed = ['--format', '--rule', '--tables']
    .filter(takes)
    .flatMap((flag) => [shared.values.get(flag) || []].flat().map((value) => `${flag}=${value}`));
  return { tool, typed: new Typed(typed.values, [...typed.operands, ...passed]) };
}

export const batch: Action = async (typed, outer) => {
  checkShape(typed);
  const seed = seedIn(typed);
  const source = sourceFor(typed.operands[0] ?? '-', outer);
  const shared = new Typed(typed.values);
  const io = withoutStdin(withCampaignOf(typed, outer), 'a batch');
  const stage = stageFor(io);
  await stage.placeFor(shared, io);

  let commands = 0;
  let worst: number = EXIT.resolved;
  for await (const { number, text } of linesOf(source, LIMITS.fileBytes)) {
    if (isBlankOrComment(text)) continue;
    commands++;
    const lineIo = { ...io, warn: (message: string) => io.warn(`line ${number}: ${message}`) };
    try {
      const invocation = await invocationOf(splitLine(text).words, lineIo);
      worst = Math.max(worst, await execute(under(shared, seed && `${seed}/${commands}`, invocation), lineIo, stage));
    } catch (error) {
      if (error instanceof Stopped || statusFor(error) === EXIT.bug) throw error;
      const { message } = error as Error;
      if (formatIn(typed) === 'json')
        await io.write(`${JSON.stringify({ error: printableLines(message), line: number })}\n`);
      else lineIo.warn(message);
      worst = Math.max(worst, EXIT.badInput);
    }
  }
  return worst;
};
