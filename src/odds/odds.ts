import type { Command } from '../engine/command.js';
import { countableFields, type FieldPath, findField, type Scalar, valueAt } from '../engine/fields.js';
import type { Request } from '../engine/request.js';
import { neverCameUp, type Resolution, resolveWhatFits } from '../engine/resolution.js';
import { Enumeration } from './branching-dice.js';
import { Budget, OverBudget, SAMPLE_DICE, SAMPLE_SIZE } from './budget.js';
import { addWeight, type Distribution } from './distribution.js';

export interface FieldOdds extends FieldPath {
  readonly distribution: Distribution<Scalar>;
  /** Otherwise the weights are counts from a sample. */
  readonly exact: boolean;
}

function exactly(enumeration: Enumeration, { keys }: FieldPath): Distribution<Scalar> | undefined {
  const { command, given } = enumeration.request;
  enumeration.budget = new Budget();
  try {
    return enumeration.walk((game) => valueAt(command.resolve(given, game), keys) as Scalar);
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}

/** Counts the values of some fields over many resolutions. */
export class Census {
  private readonly counts: Map<Scalar, bigint>[];
  size = 0;
  firstSeed = '';

  constructor(private readonly fields: readonly FieldPath[]) {
    this.counts = fields.map(() => new Map());
  }

  add({ outcome, seed }: Resolution): void {
    this.firstSeed ||= seed;
    this.size++;
    this.counts.forEach((counts, index) => {
      addWeight(counts, valueAt(outcome, this.fields[index]?.keys ?? []) as Scalar, 1n);
    });
  }

  results(): FieldOdds[] {
    const total = BigInt(this.size);
    return this.fields.map((located, index) => ({
      ...located,
      exact: false,
      distribution: { weights: this.counts[index] ?? new Map(), total },
    }));
  }
}

/** The one field that `path` names, or else all that can be counted. */
export function fieldsNamed(command: Command, path?: string): FieldPath[] {
  const fields = countableFields(command.outcome);
  return path === undefined ? fields : [findField(fields, path)];
}

export const censusOf = (command: Command, path?: string): Census => new Census(fieldsNamed(command, path));

function sampled(request: Request, fields: readonly FieldPath[]): FieldOdds[] {
  const census = new Census(fields);
  for (let dice = 0; fields.length > 0 && census.size < SAMPLE_SIZE && dice < SAMPLE_DICE; ) {
    // As in the exact walk, a die given by hand is thrown afresh on a path whose dice cannot show it.
    const resolution = resolveWhatFits(request, `odds/${census.size + 1}`);
    census.add(resolution);
    for (const roll of resolution.log) dice += roll.faces.length + 5;
  }
  return census.results();
}

export function oddsOf(
  request: Request,
  fields = countableFields(request.command.outcome),
): { fields: FieldOdds[]; warnings: string[] } {
  const enumeration = new Enumeration(request);
  const walked = fields.map((located) => ({ located, distribution: exactly(enumeration, located) }));
  const samples = sampled(
    request,
    walked.filter(({ distribution }) => !distribution).map(({ located }) => located),
  );
  return {
    fields: walked.flatMap(({ located, distribution }) =>
      distribution ? { ...located, distribution, exact: true } : samples.filter(({ path }) => path === located.path),
    ),
    warnings: enumeration.hand.unused().map(neverCameUp),
  };
}
