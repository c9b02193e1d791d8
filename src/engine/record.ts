import type { Modifier } from './dice.js';
import type { HandDice } from './hand.js';
import { type Origin, replayLine } from './replay-line.js';
import { type Resolution, tell } from './resolution.js';
import type { Roll } from './rolled-dice.js';
import type { HouseRules } from './rulings.js';

export const RECORD_FORMAT = 1;

/** All that is needed to resolve a roll again, and nothing that differs from run to run. */
export interface RollRecord<In = Readonly<Record<string, unknown>>, Out = Readonly<Record<string, unknown>>> {
  readonly format: typeof RECORD_FORMAT;
  readonly command: string;
  readonly seed: string;
  readonly input: In;
  readonly outcome: Out;
  readonly rolls: readonly Roll[];
  readonly achieved: boolean;
  readonly label: string | null;
  readonly mods: readonly Modifier[];
  readonly dice: HandDice;
  readonly rules: HouseRules;
  /** Digests of the GM's own tables that were read. */
  readonly tables: Readonly<Record<string, string>>;
  readonly verdict: string;
  readonly narrative: readonly string[];
  readonly rulings: readonly string[];
  readonly replay: string;
}

export function toRecord(resolution: Resolution, origin: Origin = {}): RollRecord {
  const { request, seed, outcome, log, achieved } = resolution;
  const { verdict, prose } = tell(resolution);
  return {
    format: RECORD_FORMAT,
    command: request.command.name,
    seed,
    input: request.input,
    outcome,
    rolls: log,
    achieved,
    label: request.label,
    mods: request.mods,
    dice: request.dice,
    rules: request.rules,
    tables: Object.fromEntries(resolution.tables.used),
    verdict,
    narrative: prose,
    rulings: [...resolution.cited],
    replay: replayLine(resolution, origin),
  };
}
