/** Exact chances: each value has `weight / total`. Weights fall short of the total where explosions were cut off. */
export interface Distribution<T = number> {
  readonly weights: ReadonlyMap<T, bigint>;
  readonly total: bigint;
}

export interface Fraction {
  readonly top: bigint;
  readonly bottom: bigint;
}

function gcd(first: bigint, second: bigint): bigint {
  let a = first < 0n ? -first : first;
  let b = second;
  while (b) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

export function lowestTerms(top: bigint, bottom: bigint): Fraction {
  const common = gcd(top, bottom);
  return { top: top / common, bottom: bottom / common };
}

/** The nearest float, even where top and bottom are each too large to be one. */
export function toNumber({ top, bottom }: Fraction): number {
  if (top < 0n) return -toNumber({ top: -top, bottom });
  const shift = Math.max(0, (bottom.toString(16).length - top.toString(16).length) * 4 + 80);
  return Number((top << BigInt(shift)) / bottom) / 2 ** (shift >> 1) / 2 ** (shift - (shift >> 1));
}

export function addWeight<T>(weights: Map<T, bigint>, value: T, weight: bigint): void {
  weights.set(value, (weights.get(value) ?? 0n) + weight);
}

export function massOf(weights: Iterable<bigint>): bigint {
  let mass = 0n;
  for (const weight of weights) mass += weight;
  return mass;
}

export function certain<T>(value: T): Distribution<T> {
  return { weights: new Map([[value, 1n]]), total: 1n };
}

export function mapped<A, B>({ weights, total }: Distribution<A>, change: (value: A) => B): Distribution<B> {
  const changed = new Map<B, bigint>();
  for (const [value, weight] of weights) addWeight(changed, change(value), weight);
  return { weights: changed, total };
}

/** Gathers chances that come with different denominators. */
export class Tally<T> {
  private readonly byBottom = new Map<bigint, Map<T, bigint>>();

  add(value: T, top: bigint, bottom: bigint): void {
    const weights = this.byBottom.get(bottom) ?? new Map<T, bigint>();
    this.byBottom.set(bottom, weights);
    addWeight(weights, value, top);
  }

  distribution(): Distribution<T> {
    let total = 1n;
    for (const bottom of this.byBottom.keys()) total *= bottom / gcd(total, bottom);
    const weights = new Map<T, bigint>();
    for (const [bottom, tops] of this.byBottom) {
      const scale = total / bottom;
      for (const [value, top] of tops) addWeight(weights, value, top * scale);
    }
    return { weights, total };
  }
}
