import { distance } from 'fastest-levenshtein';

/** Bad input. The message names the cause and the way out. */
export class Refusal extends Error {
  override name = 'Refusal';
}

export function refuse(message: string): never {
  throw new Refusal(message);
}

/** Runs `action`, and says in front of any refusal where it arose: a flag, a file, a row. */
export function within<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) error.message = `${place}: ${error.message}`;
    throw error;
  }
}

/** For checks, where a refusal is a finding and the work goes on. */
export function orRefusal<T>(action: () => T): T | Refusal {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** What the user typed, short enough to repeat in a message. */
export function quoted(raw: unknown): string {
  const text = typeof raw === 'object' ? JSON.stringify(raw) : String(raw);
  return `"${text.length > 60 ? `${text.slice(0, 57)}...` : text}"`;
}

export function nearest(raw: string, known: Iterable<string>): string | undefined {
  const word = raw.toLowerCase().slice(0, 100);
  const tolerance = Math.max(word.length > 3 ? 2 : 1, word.length / 4);
  return [...known]
    .map((name) => ({ name, apart: distance(word, name.toLowerCase()) }))
    .filter(({ name, apart }) => apart <= tolerance || (word.length > 3 && name.toLowerCase().includes(word)))
    .sort((a, b) => a.apart - b.apart)[0]?.name;
}

/** A sentence to append to a refusal, or nothing when no spelling is near. */
export function didYouMean(raw: string, known: Iterable<string>): string {
  const name = nearest(raw, known);
  return name === undefined ? '' : ` Did you mean ${name}?`;
}
