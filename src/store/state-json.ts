import { sha256 } from '../engine/sha256.js';
import type { State } from '../state/changes.js';
import { effectsOf } from '../state/changes.js';
import { sorted } from '../state/sheets.js';

export const stateJson = (state: State) => ({
  clock: state.clock || undefined,
  characters: sorted(state.sheets),
  effects: state.effects.size > 0 ? effectsOf(state) : undefined,
});

/** Equal digests spare a command the fold of the whole journal. Unequal ones prove nothing, since the order of keys counts. */
export const stateDigest = (state: State): string => sha256(JSON.stringify(stateJson(state)));
