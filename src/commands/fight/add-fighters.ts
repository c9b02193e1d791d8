// Adds characters to a fight: copies their sheets, and rolls their initiative.

import type { Newcomers } from '../../campaign/journal/step.js';
import { resolveAndAppend } from '../../campaign/pipeline/commit.js';
import { fillIn } from '../../campaign/pipeline/fill-in.js';
import { resolvePartyMembers } from '../../campaign/pipeline/parties.js';
import type { TimelineEvent } from '../../campaign/pipeline/played-roll.js';
import { EMPTY_FOLLOW_UP_CHAIN, getWorld } from '../../campaign/state/effects/active.js';
import type { Fight, Fighter } from '../../campaign/state/fight.js';
import { nameCopies, nameHiddenCopies } from '../../campaign/state/sheets/copies.js';
import { findSheet, indexSheets, playerOf, requireSheet, type Sheets } from '../../campaign/state/sheets/sheet.js';
import { addFighters, assertNoFight, startFight } from '../../campaign/steps/fight.js';
import { editSheets } from '../../campaign/steps/sheets.js';
import { generateCharacterId } from '../../campaign/storage/new-ids.js';
import { generateSeed } from '../../campaign/storage/random.js';
import type { CampaignWriter } from '../../campaign/storage/store.js';
import { requireFight } from '../../campaign/timeline/turns.js';
import type { CampaignWorkspace } from '../../campaign/workspace/workspace.js';
import { parseSeed } from '../../engine/dice/seed.js';
import { parseInteger, parseNumber, parsePair } from '../../engine/parsing/values.js';
import { quoteForShell } from '../../engine/resolve/replay-line.js';
import type { RollSpec } from '../../engine/resolve/request.js';
import { mapCollectingRefusals, refuse, withErrorPrefix } from '../../engine/util/refusal.js';
import { compact } from '../../engine/util/text.js';
import type { ActionInput } from '../framework/action.js';
import type { Call } from '../framework/call.js';

/** Who joins a fight on each side, and how their initiative is decided. */
export interface AddFightersOptions {
  /** Comma-separated lists of names and groups, in which `ork=4` means four copies of that sheet. */
  readonly party: readonly string[];
  readonly foes: readonly string[];
  /** A dice expression to use instead of the game's initiative dice. */
  readonly initiative?: string;
  /** Initiative values rolled by hand, such as `mira=17,jax=9`. */
  readonly order?: string;
  readonly secret?: boolean;
  /** The Kth roll uses SEED/K. */
  readonly seed?: string;
  readonly shortNames?: boolean;
}

export const ADD_FIGHTERS_FLAGS = {
  against: {
    placeholder: 'NAMES',
    namesCharacters: true,
    repeatable: true,
    variadic: true,
    about: 'the foes, up to the next flag; ork=4 is four copies of that sheet',
  },
  initiative: { placeholder: 'DICE', about: "dice that may read @stats, if not the game's" },
  order: { placeholder: 'NAME=N,...', namesCharacters: true, about: 'initiative that was rolled at the table' },
  secret: { about: 'hide these from the players; among others, their own stay in view' },
  seed: { placeholder: 'TEXT', about: 'the Kth roll uses SEED/K' },
} as const;

/** Splits each list at its commas, unless it is one sheet's name with or without a count. Drops empty items. */
export function splitNameLists(lists: readonly string[], sheets: Sheets): string[] {
  const split = (list: string) => (findSheet(sheets, list.replace(/=[^=,]*$/, '')) ? list : list.split(','));
  return compact(lists.flatMap(split).map((item) => item.trim()));
}

/**
 * Works out who joins the fight and with what initiative, and appends the entries for copied sheets and for rolls.
 * Throws if nobody is named, or if someone would be in the fight twice.
 */
function gatherNewcomers(
  workspace: CampaignWorkspace,
  writer: CampaignWriter,
  before: Pick<Fight, 'order' | 'copies' | 'dice'>,
  joining: AddFightersOptions,
): Newcomers {
  const { rulebook, settings } = workspace;
  const { buffer } = writer;
  const { secret, seed, shortNames, initiative: dice = before.dice } = joining;
  const storedInput = { expression: before.dice };
  const copies: string[] = [];
  const templateNames = new Map<string, string>();
  let rolls = 0;
  /** Makes a plain dice roll, appends it to the journal and returns its total. */
  function rollTotal(spec: Omit<RollSpec, 'command'>, isSecret = secret): number {
    const options = {
      seed: seed === undefined ? generateSeed() : `${seed}/${++rolls}`,
      ownSeed: seed !== undefined,
      apply: false,
      secret: isSecret,
      ancestry: EMPTY_FOLLOW_UP_CHAIN,
    };
    return Number(
      resolveAndAppend(
        { ...workspace, warn() {} },
        writer,
        fillIn({ command: 'roll', ...spec }, rulebook, buffer.state, { storedInput }),
        options,
      ).result.resolution.outcome.total,
    );
  }
  /** Expands a name, a group or `NAME=COUNT` into character names. For a count, it creates the copies' sheets. */
  function expandFighterItem(item: string): string[] {
    const [name = '', count] = findSheet(buffer.state.sheets, item) ? [item] : item.split(/=(.*)/s);
    if (count === undefined) return resolvePartyMembers(name, buffer.state, settings, shortNames);
    const template = requireSheet(buffer.state.sheets, name, shortNames);
    const number = withErrorPrefix(item, () =>
      parseInteger(
        /d/i.test(count) ? rollTotal({ input: { expression: count }, label: `How many: ${template.name}` }) : count,
        0,
        Number.MAX_SAFE_INTEGER,
      ),
    );
    const made = (secret ? nameHiddenCopies : nameCopies)(template, number, buffer.state.sheets, before.copies);
    editSheets(
      workspace,
      writer,
      made.map((character) => ({ character, newId: generateCharacterId(), copyOf: template.name })),
    );
    copies.push(...made);
    for (const copy of made) templateNames.set(copy, template.name);
    return made;
  }

  const newcomers = (['party', 'foes'] as const).flatMap((side) =>
    splitNameLists(joining[side], buffer.state.sheets)
      .flatMap(expandFighterItem)
      .map((name) => ({ name, side })),
  );
  if (newcomers.length === 0) refuse('name who is to fight.\nFor example: wyrd fight start party --against ork=4');
  const names = [...before.order, ...newcomers].map(({ name }) => name);
  const duplicate = names.find((name, index) => names.indexOf(name) < index);
  if (duplicate)
    refuse(
      `${duplicate} would be in the fight twice. For several of a kind, write such as ${quoteForShell(`${duplicate}=2`)}.`,
    );
  const manualInitiatives = withErrorPrefix(
    '--order',
    () =>
      new Map(
        splitNameLists(compact([joining.order]), buffer.state.sheets).map((item) => {
          const [name, figure] = parsePair(item, 'NAME=N, such as mira=17');
          const newcomerSheets = indexSheets(
            newcomers.map((newcomer) => requireSheet(buffer.state.sheets, newcomer.name)),
          );
          return [requireSheet(newcomerSheets, name, shortNames).name, parseNumber(figure, -1e6, 1e6)];
        }),
      ),
  );
  // Validate against the template, so that an error about a missing stat names the sheet that needs it.
  const rollers = new Set(
    newcomers.flatMap(({ name }) => (dice && !manualInitiatives.has(name) ? (templateNames.get(name) ?? name) : [])),
  );
  mapCollectingRefusals([...rollers], (actor) =>
    fillIn({ command: 'roll', input: { expression: dice }, roles: { actor } }, rulebook, buffer.state, { storedInput }),
  );
  // In an ambush the players' own characters stay in view. They are hidden only if nobody else is named.
  const isPlayers = ({ name }: { name: string }) => playerOf(requireSheet(buffer.state.sheets, name)) !== undefined;
  const hides = (name: string) => secret && (!isPlayers({ name }) || newcomers.every(isPlayers));
  const fighters = newcomers.map(
    ({ name, side }): Fighter => ({
      name,
      initiative:
        manualInitiatives.get(name) ??
        (dice
          ? rollTotal({ input: { expression: dice }, roles: { actor: name }, label: 'Initiative' }, hides(name))
          : null),
      side,
      secret: hides(name) || undefined,
      summoned: getWorld(buffer.state, rulebook).is(name, 'summoned') || undefined,
    }),
  );

  return { fighters, copies };
}

/** Starts a fight and its first turn, and returns the events that this triggers. Throws if a fight is in progress. */
export function beginFight(
  workspace: CampaignWorkspace,
  writer: CampaignWriter,
  joining: AddFightersOptions,
): TimelineEvent[] {
  assertNoFight(writer.buffer.state);
  const usualDice = workspace.rulebook.game?.initiative;
  const dice = joining.initiative ?? usualDice;
  return writer.buffer.transaction(() => {
    const newcomers = gatherNewcomers(workspace, writer, { order: [], copies: [], dice: usualDice }, joining);
    return startFight(workspace, writer, { kind: 'startFight', ...newcomers, dice });
  });
}

/**
 * Adds characters to the fight in progress, rolling their initiative, and returns the events that this triggers. Throws
 * if there is no fight.
 */
export function bringIntoFight(
  workspace: CampaignWorkspace,
  writer: CampaignWriter,
  joining: AddFightersOptions,
): TimelineEvent[] {
  const fight = requireFight(writer.buffer.state);
  return writer.buffer.transaction(() =>
    addFighters(workspace, writer, gatherNewcomers(workspace, writer, fight, joining)),
  );
}

/** Converts the arguments of `fight start` or `fight add` into options for `beginFight` or `bringIntoFight`. */
export const parseAddFightersInput = (
  call: Call,
  { words, against = [], seed, ...flags }: ActionInput<typeof ADD_FIGHTERS_FLAGS>,
): AddFightersOptions => ({
  ...flags,
  party: words,
  foes: against,
  seed: seed === undefined ? seed : withErrorPrefix('--seed', () => parseSeed(seed)),
  shortNames: call.shortNames,
});
