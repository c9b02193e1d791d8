export interface Modifier {
  readonly label: string;
  readonly value: number;
}

export function sumOf(modifiers: readonly Modifier[]): number {
  return modifiers.reduce((total, modifier) => total + modifier.value, 0);
}

/** A list of one modifier, or of none where it would change nothing; for spreading into a test's list. */
export function modifier(label: string, value: number | false): Modifier[] {
  return value ? [{ label, value }] : [];
}
