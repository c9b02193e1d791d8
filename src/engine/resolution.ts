import { handOf, Misfit } from './hand.js';
import type { Request } from './request.js';
import { type Roll, RolledDice } from './rolled-dice.js';
import { Rulings } from './rulings.js';
import type { Tables } from './tables.js';
import { present } from './words.js';

/** A request after the dice have fallen. It is not yet narrated, since a long batch seldom needs that. */
export interface Resolution {
  readonly request: Request;
  readonly seed: string;
  readonly outcome: Readonly<Record<string, unknown>>;
  readonly achieved: boolean;
  readonly log: readonly Roll[];
  readonly cited: ReadonlySet<string>;
  readonly tables: Tables;
  readonly warnings: readonly string[];
}

export function resolveRequest(request: Request, seed: string): Resolution {
  const { command } = request;
  const tables = request.tables.fresh();
  const rulings = new Rulings(request.rules);
  const hand = handOf(request.dice, command.rolls);
  const dice = new RolledDice(seed, hand, tables, rulings);
  const outcome = dice.step<Request['given'], Resolution['outcome']>(command.resolve, request.given);
  return {
    request,
    seed,
    outcome,
    achieved: outcome[command.achieved ?? 'success'] === true,
    log: dice.log,
    cited: rulings.cited,
    tables,
    warnings: hand ? [...dice.warnings, ...hand.unused().map(neverCameUp)] : dice.warnings,
  };
}

/** Drops each die given by hand that its roll cannot show, where `resolveRequest` would refuse it. */
export function resolveWhatFits(request: Request, seed: string): Resolution {
  try {
    return resolveRequest(request, seed);
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    const { [error.roll]: _, ...dice } = request.dice;
    return resolveWhatFits({ ...request, dice }, seed);
  }
}

export const neverCameUp = (name: string): string => `--dice ${name}: that roll never came up.`;

export interface Telling {
  readonly verdict: string;
  readonly gist?: string;
  readonly prose: readonly string[];
  readonly changes: readonly string[];
  readonly next: readonly string[];
}

export function tell({ request, outcome, tables, log, cited }: Resolution): Telling {
  const story = request.command.narrate({ input: request.given, outcome, tables, log, cited });
  return {
    verdict: story.verdict,
    gist: story.gist,
    prose: present(story.prose),
    changes: present(story.changes ?? []),
    next: present(story.next ?? []).map((line) => `wyrd ${line}`),
  };
}
