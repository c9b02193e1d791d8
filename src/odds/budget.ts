/** The work on one field past which it is sampled. A unit is one reading of a die, or one product of weights. */
export const WORK_BUDGET = 3_000_000;
/** Resolutions in a sample. */
export const SAMPLE_SIZE = 20_000;
/** Dice after which a sample of very long rolls stops short, with a wider interval. */
export const SAMPLE_DICE = 5_000_000;
/** Explosions followed for each die. What lies beyond is reported as left over. */
export const EXPLOSION_DEPTH = 10;

export class OverBudget extends Error {}

export class Budget {
  private left = WORK_BUDGET;

  spend(work: number): void {
    this.left -= work;
    if (this.left < 0) throw new OverBudget();
  }
}
