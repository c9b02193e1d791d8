// Parses GURPS damage, as the rulebook's weapon tables and stat blocks write it.

export const GURPS_DAMAGE_TYPES = ['cr', 'cut', 'imp', 'pi-', 'pi', 'pi+', 'pi++', 'burn', 'cor', 'tox'];

/** Types that are written in full. */
const ABBREVIATIONS = new Map(
  Object.entries({
    crushing: 'cr',
    cutting: 'cut',
    impaling: 'imp',
    piercing: 'pi',
    burning: 'burn',
    corrosion: 'cor',
    toxic: 'tox',
    fatigue: 'fat',
    fp: 'fat',
  }),
);

/** Matches damage such as `6dx2(3) cr ex [2d]`: dice, a multiplier, an armour divisor, a type and the rest. */
const DAMAGE = /^(\d+d6?(?:[+-]\d+)?|\d+)(?: ?[x×*] ?(\d+))? ?(\([\d.∞]+\))?(?: (\p{L}+[+-]{0,2})\.?(?:,? (.*))?)?$/u;

export interface GurpsDamage {
  /** Such as `2d+1`, or a plain number. Empty if the damage cannot be read. */
  readonly dice: string;
  readonly multiplier: number;
  readonly divisor?: string;
  /** One of `GURPS_DAMAGE_TYPES`, or empty. */
  readonly type: string;
  /** The word in the place of the type, if it is not one of them. */
  readonly otherType: string;
  /** What follows the type, such as `ex`. */
  readonly rest: string;
}

export function parseDamage(text: string): GurpsDamage {
  const plain = text
    .replace(/[–−]/g, '-')
    .replace(/\s+/g, ' ')
    .replace(/(?<=\dd6?) ?([+-]) ?(?=\d+(?![\dd]))/, '$1');
  const [, dice = '', times = 1, divisor, written = '', rest = ''] = DAMAGE.exec(plain) ?? [];
  const word = ABBREVIATIONS.get(written.toLowerCase()) ?? written.toLowerCase();
  const [type, otherType] = GURPS_DAMAGE_TYPES.includes(word) ? [word, ''] : ['', word];
  // A plain number before an unknown word, as in `2 yards`, is not damage.
  const isDamage = !otherType || dice.includes('d');
  return { dice: isDamage ? dice : '', multiplier: Number(times), divisor, type, otherType, rest };
}

/** Whether damage is only control points, knockback, an affliction or lost ST, or has No Wounding. */
export const isHarmless = ({ otherType, rest }: GurpsDamage): boolean =>
  /^(?:ctrl|kb|aff|st)$/.test(otherType) || /\bnw\b/.test(rest);

/** Joins the damages of one attack. The first is the one that is read, so one that injures is moved there. */
export function joinDamages(texts: readonly string[]): string {
  const main = texts.map(parseDamage).findIndex((damage) => damage.dice && !isHarmless(damage));
  return (main > 0 ? [texts[main], ...texts.toSpliced(main, 1)] : texts).join(' and ');
}
