// A file of GURPS Character Sheet, from its format 4 on. It saves each value as worked out, under `calc`.

import * as v from 'valibot';
import { refuse } from '../../engine/refusal.js';
import type { JsonObject } from '../../reading/json.js';
import { checked, isObject } from '../../reading/json.js';
import { objectsIn } from '../json.js';
import type { CharacterDraft } from './draft.js';
import { stat } from './draft.js';

const SHEET = v.object({
  profile: v.object({ name: v.string() }),
  attributes: v.array(
    v.object({
      attr_id: v.string(),
      calc: v.optional(v.object({ value: v.optional(v.number()), current: v.optional(v.number()) })),
    }),
  ),
});

export const isGcs = ({ profile, attributes }: JsonObject): boolean => isObject(profile) && Array.isArray(attributes);

export function characterFromGcs(json: JsonObject): Omit<CharacterDraft, 'place'> {
  const { profile, attributes } = checked(SHEET, json);
  // An attribute without a value is a line between groups.
  const scores = attributes.flatMap(({ attr_id: id, calc }) =>
    calc?.value === undefined ? [] : stat(id, calc.value, calc.current),
  );
  if (scores.length === 0) refuse('it has no values worked out. Open it in GURPS Character Sheet, and save it again.');
  const skills = [...objectsIn([json.skills, json.spells])].flatMap(({ object: { name, specialization, calc } }) => {
    const { level } = Object(calc);
    return typeof name === 'string' && level > 0 ? stat(`${name} ${specialization ?? ''}`, level) : [];
  });
  return { name: profile.name, stats: [...scores, ...skills] };
}
