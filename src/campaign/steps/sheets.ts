// The steps that create, edit, rename and remove character sheets.

import type { Rulebook } from '../../engine/declaration/rulebook.js';
import { toCanonicalJson } from '../../engine/util/canonical-json.js';
import { catchRefusal, Refusal, refuse } from '../../engine/util/refusal.js';
import type { DraftEntry } from '../journal/entry.js';
import type { EntryBuffer } from '../journal/entry-buffer.js';
import type { SheetIntent, Step } from '../journal/step.js';
import type { TimelineEvent } from '../pipeline/played-roll.js';
import { withBelievedSheets } from '../state/beliefs/believed.js';
import { findEffectiveSheet } from '../state/effects/active.js';
import { fightChange } from '../state/fight.js';
import { computeRest, endConditionsFromHarm } from '../state/harm/rest.js';
import { findCharacterId, idChange } from '../state/ids.js';
import { applyAssignments, removeStats } from '../state/sheets/edits.js';
import { applyImport } from '../state/sheets/imported.js';
import { findSheet, getCurrentValue, nameKey, requireSheet } from '../state/sheets/sheet.js';
import type { SheetEdit } from '../state/sheets/slice.js';
import { applyChanges, type Change, diffStates, renameInState, type State } from '../state/state.js';
import { computeIdChanges } from '../storage/new-ids.js';
import type { CampaignWriter } from '../storage/store.js';
import { settleEffects } from '../timeline/settle.js';
import type { CampaignWorkspace } from '../workspace/workspace.js';

/**
 * Returns the sheet edit that an intent calls for, without applying it. A rest or a fresh import also pushes onto
 * `conditions` the changes that end conditions.
 * Refuses if the sheet is missing, or a new sheet's name is taken.
 */
function applyIntent(
  intent: SheetIntent,
  { state, next }: Pick<EntryBuffer, 'state' | 'next'>,
  rulebook: Rulebook,
  conditions: Change[],
): SheetEdit {
  const [{ sheets }, { stats }] = [state, rulebook];
  const { character, newId } = intent;
  const before = findSheet(sheets, character) ?? null;
  if (newId && before) refuse(`there is another character named ${before.name}.`);
  const edit = { kind: 'sheet', character, before } as const;
  if ('copyOf' in intent) return { ...edit, after: { ...requireSheet(sheets, intent.copyOf), name: character } };
  const sheet = newId ? { name: character, full: {}, current: {} } : requireSheet(sheets, character);
  if ('remove' in intent) return { ...edit, after: null };
  if ('unset' in intent) return { ...edit, after: removeStats(sheet, intent.unset, stats) };
  if ('import' in intent) {
    if (intent.import.fresh) conditions.push(...endConditionsFromHarm(sheet, state));
    return { ...edit, after: applyImport(sheet, intent.import, stats) };
  }
  if ('rest' in intent) {
    const rest = computeRest(sheet, intent.rest, next, applyChanges(state, conditions), rulebook);
    conditions.push(...rest.conditions);
    return { ...edit, after: rest.after };
  }
  return { ...edit, after: applyAssignments(sheet, intent.set, stats) };
}

/**
 * Returns the change, if any is needed, that takes out of the fight the removed characters whose names are about to be
 * reused. Refuses if it is still the turn of one of them.
 */
function freeFighterNames({ fight }: State, names: readonly string[]): Change[] {
  const keys = new Set(names.map(nameKey));
  const isKept = (name: string) => !keys.has(nameKey(name));
  if (!fight || [...fight.copies, ...fight.acted, ...fight.order.map(({ name }) => name)].every(isKept)) return [];
  if (!isKept(fight.turn))
    refuse(`it is still the turn of the ${fight.turn} who was removed. First: wyrd fight next, or wyrd fight end`);
  const order = fight.order.filter(({ name }) => isKept(name));
  return [
    fightChange(fight, { ...fight, order, acted: fight.acted.filter(isKept), copies: fight.copies.filter(isKept) }),
  ];
}

const isRealEdit = ({ before, after }: SheetEdit) => toCanonicalJson(before) !== toCanonicalJson(after);

/**
 * Appends one secret entry for the sheet edits that change something, and returns it. If none does, appends nothing,
 * not even `conditions`, and returns undefined.
 */
export function appendSheetEdits(
  { buffer }: CampaignWriter,
  edits: readonly SheetEdit[],
  newIds?: ReadonlyMap<string, string | undefined>,
  {
    harm,
    conditions = [],
    shown,
  }: { readonly shown?: readonly SheetEdit[]; readonly harm?: string; readonly conditions?: readonly Change[] } = {},
): DraftEntry | undefined {
  const real = edits.filter(isRealEdit);
  if (real.length === 0 && !shown?.some(isRealEdit)) return undefined;
  const created = real.flatMap(({ character, before }) => (before ? [] : character));
  const changes = [
    ...real,
    ...computeIdChanges(real, buffer.state, newIds),
    ...freeFighterNames(buffer.state, created),
    ...conditions,
  ];
  return buffer.add({ kind: 'sheet', harm, changes, shown, secret: true });
}

/** Plays the step that edits sheets, and returns the events that follow from it. */
export function editSheets(
  workspace: CampaignWorkspace,
  writer: CampaignWriter,
  intents: readonly SheetIntent[],
): TimelineEvent[] {
  const { buffer } = writer;
  return buffer.step({ kind: 'editSheets', edits: intents }, () => {
    const { rulebook } = workspace;
    const conditions: Change[] = [];
    const edits = intents.map((intent) => applyIntent(intent, buffer, rulebook, conditions));
    // The players see the same thing done to the sheets as they believe them.
    const believed = { state: withBelievedSheets(buffer.state), next: buffer.next };
    const seen =
      believed.state === buffer.state
        ? undefined
        : catchRefusal(() => intents.map((intent) => applyIntent(intent, believed, rulebook, [])));
    const shown = seen instanceof Refusal ? undefined : seen;
    const newIds = new Map(intents.map(({ character, newId }) => [character, newId]));
    return appendSheetEdits(writer, edits, newIds, { harm: rulebook.harm?.version.digest, conditions, shown })
      ? settleEffects(workspace, writer)
      : [];
  });
}

/**
 * Plays the step that renames a character, also in its effects and in the fight. Refuses if another character has the
 * new name.
 */
export function renameCharacter({ buffer }: CampaignWriter, from: string, to: string): void {
  const { name } = requireSheet(buffer.state.sheets, from);
  const isSameKey = nameKey(name) === nameKey(to);
  const taken = !isSameKey && findSheet(buffer.state.sheets, to);
  if (taken) refuse(`there is a character named ${taken.name} already.`);
  const id = findCharacterId(buffer.state, name) ?? null;
  const freed = applyChanges(buffer.state, isSameKey ? [] : freeFighterNames(buffer.state, [to]));
  const renamed = renameInState(freed, (each) => (nameKey(each) === nameKey(name) ? to : each));
  const changes = diffStates(buffer.state, applyChanges(renamed, [idChange(to, null, id)]));
  buffer.step({ kind: 'rename', from: name, to }, () =>
    buffer.add({ kind: 'sheet', renamed: { from: name, to }, changes, secret: true, includesBeliefs: true }),
  );
}

/** Plays the step in which a character pays 1 of a stat. If a correction has left none, nothing is taken. */
export function spendStat(
  workspace: CampaignWorkspace,
  writer: CampaignWriter,
  step: Extract<Step, { kind: 'spend' }>,
  secret = false,
): TimelineEvent[] {
  const { buffer } = writer;
  const sheet = requireSheet(buffer.state.sheets, step.name);
  const left = getCurrentValue(findEffectiveSheet(sheet.name, buffer.state, workspace.rulebook) ?? sheet, step.stat);
  const change = { kind: 'stat', character: sheet.name, stat: step.stat, current: -1, full: 0 } as const;
  return buffer.step(step, () => {
    buffer.add({ kind: 'effect', changes: left >= 1 ? [change] : [], secret });
    return settleEffects(workspace, writer, secret);
  });
}
