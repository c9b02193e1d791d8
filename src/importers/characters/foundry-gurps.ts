// An actor of Foundry VTT's GURPS system.

import { numberIn } from '../../engine/read.js';
import type { JsonObject } from '../../reading/json.js';
import { isObject } from '../../reading/json.js';
import { objectsIn } from '../json.js';
import { stat } from './draft.js';

const OTHERS = {
  basicspeed: 'basic speed',
  basicmove: 'basic move',
  frightcheck: 'fright check',
  vision: 'vision',
  hearing: 'hearing',
};

export const isGurpsActor = ({ attributes }: JsonObject): boolean =>
  isObject(attributes) && 'ST' in attributes && 'IQ' in attributes;

/** What came from a character sheet is under `import`, often as text. The system works the rest out as it loads. */
function scoreOf(entry: unknown): number {
  const { import: imported, value, level } = Object(entry);
  return [imported, value, level, entry].map(numberIn).find((score) => score > 0) ?? 0;
}

export function statsOfGurpsActor(system: JsonObject): [string, string][] {
  const pools = ['HP', 'FP'].flatMap((pool) => {
    const { max, value = max } = Object(system[pool]);
    return numberIn(max) > 0 ? stat(pool, numberIn(max), numberIn(value)) : [];
  });
  const scores: [string, unknown][] = [
    ...Object.entries(Object(system.attributes)),
    ...Object.entries(OTHERS).map(([key, name]): [string, unknown] => [name, system[key]]),
    ...Array.from(objectsIn([system.skills, system.spells]), ({ object }): [string, unknown] => [
      String(object.name ?? ''),
      object,
    ]),
  ];
  return [...scores.flatMap(([name, entry]) => (name && scoreOf(entry) ? stat(name, scoreOf(entry)) : [])), ...pools];
}
