// Works out what Foundry VTT's dnd5e system computes when it loads an actor, and does not save.

import { evaluateStatFormula } from '../../../../engine/notation/stat-formula.js';
import { catchRefusal, quoteValue, Refusal } from '../../../../engine/util/refusal.js';
import { entriesAt, listAt, numberAt, textAt, valueAt } from '../../../json.js';
import { type SheetBuilder, toStatName } from '../../draft.js';
import { getSystemData, listItemsOfType } from '../../foundry.js';
import { parseChallengeRating, toModifier, toProficiency } from '../stats.js';
import { applyChanges, type Change, isTemporary, listActiveEffects, listChanges, MODES } from './effects.js';

/** The fields that are read here, and so those on which an active effect can be applied. */
const READ_FIELDS =
  /^(?:abilities\.\w+\.(?:value|proficient|bonuses\.\w+)|attributes\.(?:ac\.(?:bonus|calc|flat|formula|min|value)|init\.bonus|hp\.(?:max|bonuses\.\w+))|traits\.d[irv]\.value|bonuses\.(?:[mr][sw]ak|abilities)\.\w+|skills\.\w+\.(?:value|bonuses\.check)|flags\.dnd5e\.jackOfAllTrades)$/;

/** Returns a class's level, and each value that grows with it, under the names that formulas use. */
function listClassReferences(item: unknown): [string, string | number][] {
  const data = getSystemData(item);
  const [id, level] = [textAt(data, 'identifier') || toStatName(textAt(item, 'name')), numberAt(data, 'levels') ?? 1];
  const scales = listAt(data, 'advancement').flatMap((advancement): [string, string | number][] => {
    const step = entriesAt(advancement, 'configuration.scale').findLast(([from]) => Number(from) <= level)?.[1];
    const faces = numberAt(step, 'faces', 'die');
    // A scale may be only a die, so that a formula can put its own count in front.
    const value = faces ? `${numberAt(step, 'number', 'n') ?? ''}d${faces}` : numberAt(step, 'value');
    const name = textAt(advancement, 'configuration.identifier') || toStatName(textAt(advancement, 'title'));
    return value === undefined ? [] : [[`scale.${id}.${name}`, value]];
  });
  return [[`classes.${id}.levels`, level], ...scales];
}

/**
 * A Foundry dnd5e actor whose fields are read with its permanent active effects applied. The constructor reports to
 * `sheet` the effects that it cannot apply.
 */
export class Dnd5eActor {
  readonly system: unknown;
  readonly level: number;
  readonly challengeRating: number | undefined;
  readonly proficiency: number;
  /** The values of the `@references` that do not depend on effects. */
  private readonly references: ReadonlyMap<string, string | number>;
  /** The fields that have been read with `text`. */
  readonly readFields = new Set<string>();
  private readonly changes = new Map<string, Change[]>();

  constructor(
    readonly document: unknown,
    sheet: SheetBuilder,
  ) {
    this.system = getSystemData(document);
    const levels = listItemsOfType(document, 'class').map((item) => numberAt(getSystemData(item), 'levels') ?? 1);
    this.level = levels.reduce((sum, each) => sum + each, 0) || (numberAt(this.system, 'details.level') ?? 0);
    this.challengeRating = this.isNpc ? parseChallengeRating(textAt(this.system, 'details.cr')) : undefined;
    const usual = toProficiency(Math.max(this.level, this.challengeRating ?? 0));
    const type = textAt(document, 'type');
    // The system gives a vehicle no bonus, and a character without a class that of level 0.
    this.proficiency = type === 'vehicle' ? 0 : type === 'character' && this.level === 0 ? 1 : usual;
    this.references = new Map([
      ['prof', this.proficiency],
      ['attributes.prof', this.proficiency],
      ['details.level', this.level],
      ...listItemsOfType(document, 'class').flatMap(listClassReferences),
    ]);
    for (const effect of listActiveEffects(document)) this.applyEffect(effect, sheet);
  }

  get isNpc(): boolean {
    return textAt(this.document, 'type') === 'npc';
  }

  /**
   * Records an effect's changes for later reads of their fields. Skips a temporary effect and any unsupported change,
   * and reports them to `sheet`.
   */
  private applyEffect(effect: unknown, sheet: SheetBuilder): void {
    const changes = listChanges(effect);
    // Once the system works out armour class itself, it overwrites any change to the final value.
    const isRead = (field: string) =>
      READ_FIELDS.test(field) && !(field === 'attributes.ac.value' && textAt(this.system, 'attributes.ac.calc'));
    const applied = isTemporary(effect)
      ? []
      : changes.filter(({ field, mode }) => isRead(field) && MODES.includes(mode));
    for (const change of applied) {
      const earlier = this.changes.get(change.field);
      if (earlier) earlier.push(change);
      else this.changes.set(change.field, [change]);
    }
    if (applied.length < changes.length)
      sheet.leaveOut('active effect', textAt(effect, 'name', 'label'), 'in whole or part');
    // An effect on attacks may be a switch that its player left on.
    if (applied.some(({ field }) => /^bonuses\.[mr][sw]ak/.test(field)))
      sheet.notes.push(`attacks include the active effect ${quoteValue(textAt(effect, 'name', 'label'))}.`);
    if (changes.length > 0) sheet.use(effect);
  }

  /** Returns a field's text or formula, with the effects on it in the order in which Foundry applies them. */
  text(field: string): string {
    this.readFields.add(field);
    return applyChanges(textAt(this.system, field), this.changes.get(field) ?? []);
  }

  /** Whether one of the actor's special traits is switched on, by hand or by an effect. */
  hasTrait(trait: string): boolean {
    const field = `flags.dnd5e.${trait}`;
    const value = this.changes.get(field)?.at(-1)?.value ?? valueAt(this.document, field);
    return Boolean(value) && value !== 'false' && value !== '0';
  }

  /** Returns the words in a field that is a list, with those that effects add. */
  words(field: string): string[] {
    return [...listAt(this.system, field).map(String), ...(this.changes.get(field) ?? []).map(({ value }) => value)];
  }

  /**
   * Returns an ability's score with effects applied. If its formula has an `@reference`, which could be circular,
   * returns the stored number instead.
   */
  score(ability: string): number | undefined {
    const formula = this.text(`abilities.${ability}.value`);
    return formula && !formula.includes('@')
      ? this.sum([formula])
      : numberAt(this.system, `abilities.${ability}.value`);
  }

  /** Returns an ability's modifier, or NaN if it has no score. */
  modifier(ability: string): number {
    return toModifier(this.score(ability) ?? Number.NaN);
  }

  /**
   * Joins terms with `+` into one formula and substitutes its `@references`, without evaluating it. Returns undefined
   * if a reference is unknown or a term is NaN.
   */
  expand(terms: readonly (string | number)[], extra: Readonly<Record<string, number>> = {}): string | undefined {
    const lookUp = (_: string, path: string) => {
      const [, ability = '', field] = /^abilities\.(\w+)\.(mod|value)$/.exec(path) ?? [];
      return String(
        field === 'mod'
          ? this.modifier(ability)
          : field
            ? this.score(ability)
            : Object.hasOwn(extra, path)
              ? extra[path]
              : this.references.get(path),
      );
    };
    const formula = terms
      .filter((term) => term !== '')
      .join('+')
      .replace(/\[[^[\]]*\]|\s/g, '')
      .replace(/\{([^{}]*)\}k([hl])1?/g, (_, pool, keep) => `${keep === 'h' ? 'max' : 'min'}(${pool})`)
      .replace(/@([a-z](?:[\w.]|-(?=[a-z]))*)/gi, lookUp)
      .replace(/[+-]{2,}/g, (signs) => (signs.replace(/\+/g, '').length % 2 ? '-' : '+'))
      .replace(/(^|[(,])\+/g, '$1');
    return /NaN|undefined/.test(formula) ? undefined : formula;
  }

  /** Returns the total of formulas without dice. Undefined if they cannot be worked out. */
  sum(terms: readonly (string | number)[], extra?: Readonly<Record<string, number>>): number | undefined {
    const formula = this.expand(terms, extra);
    if (!formula) return formula === '' ? 0 : undefined;
    const total = catchRefusal(() => evaluateStatFormula(formula, new Map()));
    return total instanceof Refusal || typeof total !== 'number' ? undefined : total;
  }
}
