// An actor of Foundry VTT's Dark Heresy and Rogue Trader systems.

import { numberIn } from '../../engine/read.js';
import type { JsonObject } from '../../reading/json.js';
import { isObject } from '../../reading/json.js';
import { stat } from './draft.js';

/** The short names that players use, where no rule set of wyrd's gives one. */
const SHORT: Readonly<Record<string, string>> = { agility: 'ag', fellowship: 'fel', influence: 'inf' };

export const isHeresyActor = ({ characteristics }: JsonObject): boolean =>
  isObject(characteristics) && 'weaponSkill' in characteristics && 'willpower' in characteristics;

const figure = (value: unknown) => numberIn(value) || 0;
const inWords = (key: string) => key.replace(/[A-Z]/g, ' $&');

function totalOf(characteristic: unknown): number {
  const { base, advance, modifier } = Object(characteristic);
  // The systems that have a `modifier` count advances in steps of 5, and the others in points.
  return figure(base) + figure(advance) * (modifier === undefined ? 1 : 5) + figure(modifier);
}

export function statsOfHeresyActor(system: JsonObject): [string, string][] {
  const characteristics = Object.entries(Object(system.characteristics));
  const inSteps = characteristics.some(([, each]) => 'modifier' in Object(each));
  const skills = Object.entries(Object(system.skills)).flatMap(([key, skill]) => {
    const { advance, characteristic, characteristics: among, isSpecialist, specialities } = Object(skill);
    const [, governing] =
      characteristics.find(([, each]) => Object(each).short === (characteristic || among?.[0])) ?? [];
    const trained = (name: string, rank: unknown) => {
      const bonus = inSteps ? (figure(rank) - 1) * 10 : numberIn(rank);
      return governing && bonus >= 0 ? stat(inWords(name), totalOf(governing) + bonus) : [];
    };
    return isSpecialist
      ? Object.entries(Object(specialities)).flatMap(([name, each]) => trained(`${key} ${name}`, Object(each).advance))
      : trained(key, advance);
  });
  const { wounds, fatigue, psy, fate, insanity, corruption } = Object(system);
  const ifAny = (name: string, value: unknown, current?: number) =>
    figure(value) > 0 ? stat(name, figure(value), current) : [];
  return [
    ...characteristics.flatMap(([key, each]) => stat(SHORT[key] ?? inWords(key), totalOf(each))),
    // Foundry counts the wounds taken, and wyrd those left.
    ...ifAny('wounds', wounds?.max, figure(wounds?.max) - figure(wounds?.value) - figure(wounds?.critical)),
    ...ifAny('psy', psy?.rating),
    ...ifAny('fate', fate?.max, figure(fate?.value)),
    ...ifAny('fatigue', fatigue?.value),
    ...ifAny('insanity', insanity),
    ...ifAny('corruption', corruption),
    ...skills,
  ];
}
