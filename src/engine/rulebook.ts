import type { Command, System } from './command.js';
import { didYouMean, quoted, refuse } from './refusal.js';
import type { HouseRules, Ruling } from './rulings.js';
import type { Stats } from './stats.js';
import type { Wordings } from './tables.js';
import { type OwnTables, type Slot, Tables } from './tables.js';

/** What a GM adds to the rules, and where the built-in wordings are to be had. */
export interface OwnRules {
  readonly tables?: OwnTables;
  readonly wordings?: Wordings;
  readonly rules?: HouseRules;
  readonly commands?: readonly Command[];
}

/** All the rules in force: the rule sets, and what the GM has added. */
export class Rulebook {
  readonly commands: readonly Command[];
  readonly rulings: readonly Ruling[];
  /** The ids of the numbers that `--rule` can set. */
  readonly figures: readonly string[];
  readonly slots: readonly Slot[];
  readonly stats: Stats;
  readonly tables: Tables;
  readonly houseRules: HouseRules;

  constructor(
    readonly systems: readonly System[],
    private readonly own: OwnRules = {},
  ) {
    this.commands = [...systems.flatMap(({ commands }) => commands), ...(own.commands ?? [])];
    this.rulings = systems.flatMap(({ rulings }) => rulings);
    this.figures = systems.flatMap(({ figures = [] }) => figures);
    this.slots = systems.flatMap(({ tables }) => tables);
    this.stats = new Map(systems.flatMap(({ stats }) => Object.entries(stats)));
    this.tables = new Tables(this.slots, own.tables, own.wordings);
    this.houseRules = own.rules ?? {};
  }

  /** Of two with one name, the GM's wins. */
  find(name: string): Command | undefined {
    return this.commands.findLast((command) => command.name === name);
  }

  command(name: string): Command {
    const names = () => this.commands.map((command) => command.name);
    return this.find(name) ?? refuse(`there is no command ${quoted(name)}.${didYouMean(name, names())}`);
  }

  /** Each part that is given takes the place of the same part here. */
  with(own: OwnRules): Rulebook {
    return new Rulebook(this.systems, { ...this.own, ...own });
  }
}
