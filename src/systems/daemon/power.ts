// The Psychic test, which all eighteen powers share.
import { type Command, command, type Given, type Rolls, type Scene, type Story } from '../../engine/command.js';
import { type Game, type Lazy, type Modifier, modifier, sumOf } from '../../engine/dice.js';
import { amount, choice, type Fields, flag, type Outcome, orNull } from '../../engine/fields.js';
import { type Inputs, toggle, whole, willpower } from '../../engine/inputs.js';
import { LIMITS } from '../../engine/limits.js';
import { type Tables, wordsOf } from '../../engine/tables.js';
import type { MarginResult } from '../../engine/tests.js';
import { type Line, paragraph, sentence } from '../../engine/words.js';
import { forceOf, half, stepsIn, test } from './margin-test.js';
import { RULINGS } from './rulings.js';
import { figure, TABLES } from './tables.js';

const CASTER = { wp: willpower("the caster's Willpower") };
const CASTING = {
  difficulty: whole("replaces the power's whole Difficulty", 0, LIMITS.modifier.most).optional(),
  inCircle: toggle('cast in a holy circle, with the whole effect inside it'),
};
const PSYCHIC = {
  success: flag('the Psychic test passed'),
  margin: amount('the distance between roll and target'),
  matched: flag('the roll was matched'),
  perils: flag('a matched failure brought the Perils of the Warp'),
  difficulty: amount('the Difficulty, before any halving'),
};
const PERIL = { peril: orNull(choice("the row of the GM's daemon/perils table")) };

export type PowerInputs<I extends Inputs> = typeof CASTER & I & typeof CASTING;
export type PowerFields<F extends Fields> = typeof PSYCHIC & F & typeof PERIL;

/** The result of the Psychic test. Each property reads the dice only when it is itself read. */
export class Psychic {
  constructor(
    private readonly game: Game,
    readonly result: MarginResult,
  ) {}

  get success(): boolean {
    return this.result.success;
  }

  get perils(): boolean {
    return !this.result.success && this.result.matched;
  }

  /** The margin that drives the effect: 0 on a failure. */
  get force(): number {
    return forceOf(this.game, this.result);
  }

  get steps(): number {
    return stepsIn(this.force);
  }
}

export interface Power<Name extends string, I extends Inputs, F extends Fields>
  extends Pick<Command<Name, I, F>, 'name' | 'title' | 'summary' | 'notes' | 'example' | 'inputs' | 'outcome'> {
  readonly rolls?: Rolls;
  readonly achieved?: keyof F & string;
  readonly forbidden?: 'by-law' | 'by-ruling';
  /** Only a Difficulty that the sources give is not an assumption. */
  readonly sourced?: true;
  difficulty?(input: Given<PowerInputs<I>>, game: Game): number;
  modifiers?(input: Given<PowerInputs<I>>, game: Game): readonly Modifier[];
  check?(input: Given<PowerInputs<I>>, tables: Tables): void;
  /** `cast` rolls the Psychic test, at the point where the power calls for it. */
  resolve(cast: () => Psychic, input: Given<PowerInputs<I>>, game: Game): Lazy<Outcome<F>>;
  narrate(scene: Scene<Given<PowerInputs<I>>, Outcome<PowerFields<F>>>): Story;
}

type AnyPower = Power<string, Inputs, Fields>;
type Casting = Given<PowerInputs<Inputs>>;

function difficultyOf(power: AnyPower, input: Casting, game: Game): number {
  const set = input.difficulty ?? game.rulings.figure(`difficulty.${power.name}`);
  if (set !== undefined) return set;
  game.rulings.cite(RULINGS.unknownDifficulty, !power.sourced);
  return power.difficulty?.(input, game) ?? figure(game.tables, 'assumed-difficulty');
}

function psychicTest(power: AnyPower, input: Casting, difficulty: number, game: Game): Psychic {
  const modifiers = [...modifier('Difficulty', -difficulty), ...(power.modifiers?.(input, game) ?? []), ...input.mods];
  const penalty = input.inCircle ? -sumOf(modifiers.filter(({ value }) => value < 0)) : 0;
  game.rulings.cite(RULINGS.psychicTest);
  game.rulings.cite(RULINGS.circleHalving, penalty > 0);
  return new Psychic(
    game,
    test(game, 'psychic', input.wp, [...modifiers, ...modifier('circle', penalty - half(game, penalty))]),
  );
}

function resolvePower(power: AnyPower, input: Casting, game: Game) {
  const difficulty = difficultyOf(power, input, game);
  game.rulings.cite(RULINGS.forbidden, power.forbidden === 'by-ruling');
  let psychic: Psychic | undefined;
  const effects = power.resolve(
    () => {
      psychic = psychicTest(power, input, difficulty, game);
      return psychic;
    },
    input,
    game,
  );
  const perilsTable = psychic?.perils && game.tables.supplied(TABLES.perils.id);
  const peril = perilsTable ? game.dice.row('perils', perilsTable) : null;
  return {
    success: () => psychic?.success ?? false,
    margin: () => psychic?.result.margin ?? 0,
    matched: () => psychic?.result.matched ?? false,
    perils: () => psychic?.perils ?? false,
    difficulty,
    ...effects,
    peril: () => peril && wordsOf(peril.row),
  };
}

function tellPerils({ perils, peril }: Outcome<PowerFields<Fields>>): Line {
  const effect =
    peril === null
      ? 'Their table is not among the sources, so the GM decides, or supplies daemon/perils.'
      : sentence(peril);
  return perils && `The dice match, and the warp looks back: Perils of the Warp. ${effect}`;
}

function narratePower(power: AnyPower, scene: Scene<Casting, Outcome<PowerFields<Fields>>>): Story {
  const story = power.narrate(scene);
  const { outcome, cited } = scene;
  const aside = paragraph(
    power.forbidden && 'Imperial law forbids this power.',
    cited.has(RULINGS.unknownDifficulty.id) &&
      `Difficulty ${outcome.difficulty} is assumed; set it with --difficulty N or --rule difficulty.${power.name}=N.`,
  );
  return {
    ...story,
    verdict: outcome.perils ? `${story.verdict}, with Perils` : story.verdict,
    prose: [...story.prose, tellPerils(outcome), aside && `(${aside})`],
  };
}

export function power<const Name extends string, I extends Inputs, F extends Fields>(
  declaration: Power<Name, I, F>,
): Command<`daemon ${Name}`, PowerInputs<I>, PowerFields<F>> {
  const own = declaration as unknown as AnyPower;
  const { title, summary, notes, example, achieved, check } = own;
  const declared = command({
    name: `daemon ${own.name}`,
    title,
    summary,
    notes,
    example,
    inputs: { ...CASTER, ...own.inputs, ...CASTING },
    rolls: { psychic: '1d100', ...own.rolls, perils: (tables) => [tables.supplied(TABLES.perils.id)?.dice ?? '1d100'] },
    outcome: { ...PSYCHIC, ...own.outcome, ...PERIL },
    mainTest: 'psychic',
    achieved,
    check,
    resolve: (input, game) => resolvePower(own, input, game),
    narrate: (scene) => narratePower(own, scene),
  });
  // The compiler cannot follow a spread of generic inputs and fields; the signature says what it gives.
  return declared as never;
}
