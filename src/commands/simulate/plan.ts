import type { TrialStore } from '../../campaign/storage/trial.js';
import type { CampaignWorkspace } from '../../campaign/workspace/workspace.js';
import type { RawInput, RollSpec } from '../../engine/resolve/request.js';
import type { AddFightersOptions } from '../fight/add-fighters.js';

/** The full description of a simulation. It is plain data, so that it can be sent to a worker thread. */
export interface SimulationPlan {
  /** The script to play. Exactly one of `script` and `fight` is set. */
  readonly script?: { readonly name: string; readonly text: string };
  readonly fight?: Pick<AddFightersOptions, 'party' | 'foes' | 'initiative' | 'shortNames'> & {
    readonly target: (typeof TARGET_STRATEGIES)[number];
    readonly tactics: readonly Tactic[];
  };
  /** Values of rulings by id, from `--rule`. They are not yet validated. */
  readonly rules?: RawInput;
  readonly seed: string;
  readonly repeat: number;
  readonly until?: string;
  readonly fields: readonly string[];
  readonly events: readonly string[];
  readonly given?: string;
  readonly vary: readonly string[];
  /** Print a CSV row for each trial instead of a summary. */
  readonly rows: boolean;
}

/** Flags that are added to the attacks of one character, or of all its copies. */
export interface Tactic {
  readonly name: string;
  /** The flags as they were typed, for display. */
  readonly line: string;
  readonly spec: RollSpec;
}

export const TARGET_STRATEGIES = ['weakest', 'random', 'first'] as const;

/** The in-memory copy of the campaign that a trial is played on. */
export interface TrialContext {
  /** Replaced for each scenario, since `--vary` can change its house rules. */
  workspace: CampaignWorkspace;
  readonly store: TrialStore;
  /** Receives a description of each roll and event. Set only when a single trial is printed. */
  tell?(lines: readonly string[]): void;
}
