import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { generateSeed } from '../../campaign/storage/random.js';
import {
  FORMAT_FLAGS,
  getRuleOverrides,
  PROCEDURES_FLAG,
  RULE_FLAG,
  TABLES_FLAG,
  USE_FLAG,
} from '../../engine/declaration/flags.js';
import { parseSeed } from '../../engine/dice/seed.js';
import { type FieldOdds, splitFormulaList } from '../../engine/odds/odds.js';
import { createOddsReport } from '../../engine/odds/report.js';
import { findChoice, parseChoice, parseInteger, toPrintable } from '../../engine/parsing/values.js';
import { formatOption } from '../../engine/resolve/replay-line.js';
import { LIMITS } from '../../engine/util/limits.js';
import { quoteValue, refuse, withErrorPrefix } from '../../engine/util/refusal.js';
import { pluralize } from '../../engine/util/text.js';
import { formatCsvRows } from '../../output/document/csv.js';
import { heading, para, styled } from '../../output/document/document.js';
import { linesView, type View } from '../../output/document/view.js';
import { ADD_FIGHTERS_FLAGS, splitNameLists } from '../fight/add-fighters.js';
import { type ActionInput, defineAction, type Interpreter } from '../framework/action.js';
import type { Call } from '../framework/call.js';
import { EXIT } from '../framework/io.js';
import { parseJobCount } from '../framework/workers.js';
import { buildComparisonTables, type ComparisonCell, formatOddsCsv, PERCENTILES_FLAG } from '../odds/cells.js';
import { renderOddsChart } from '../odds/chart.js';
import { formatAccuracyNote } from '../odds/format.js';
import { renderComparisonTable } from '../odds/odds-view.js';
import { TACTICS_NOTE } from './fight.js';
import { type SimulationPlan, TARGET_STRATEGIES } from './plan.js';
import { runTrials } from './run.js';
import { getAttackCommand, parseTactic } from './tactics.js';
import { createSimulation, type TrialBatch } from './trials.js';

/** A finished simulation: its plan, the number of trials run, and the observed odds for each `--vary` combination. */
export interface SimulationResult {
  readonly plan: SimulationPlan;
  readonly trials: number;
  readonly cells: readonly ComparisonCell[];
}

const FLAGS = {
  times: { short: '-n', placeholder: 'N', about: 'the number of trials (default: 1000)' },
  repeat: { placeholder: 'N', about: 'play the script this often in each trial (default: 1)' },
  until: { placeholder: 'FORMULA', about: "stop a trial as soon as this holds, such as 'mira.wounds <= 0'" },
  field: {
    placeholder: 'FORMULA',
    repeatable: true,
    about: 'a figure to chart, such as mira.insanity, days or rounds',
  },
  event: { placeholder: 'FORMULA', repeatable: true, about: 'the chance that this holds at the end' },
  given: { placeholder: 'FORMULA', about: 'count only the trials in which this holds' },
  vary: {
    placeholder: 'NAME.STAT=FROM..TO[:STEP]',
    repeatable: true,
    about: 'a row for each value; in a fight, ork=2..8 too; rule.ID compares the values of a ruling',
  },
  percentiles: PERCENTILES_FLAG,
  against: ADD_FIGHTERS_FLAGS.against,
  initiative: ADD_FIGHTERS_FLAGS.initiative,
  target: {
    placeholder: 'weakest|random|first',
    about: 'whom each attacks (default: weakest)',
    choices: () => TARGET_STRATEGIES,
  },
  tactic: {
    placeholder: "NAME='FLAGS'",
    namesCharacters: true,
    repeatable: true,
    about: "add these flags to the attacks of that character, or of its copies, as in jax='--with bolter'",
  },
  seed: {
    placeholder: 'TEXT',
    about: 'command L of repeat R of trial K uses SEED/K/R/L, and turn T of a fight SEED/K/T',
  },
  trial: { placeholder: 'K', about: 'print this one trial, roll by roll' },
  rows: { about: 'print a row of CSV for each trial' },
  from: { placeholder: 'K', about: 'start at trial K' },
  jobs: { placeholder: 'N', about: 'the number of threads; the answer is the same' },
} as const;

type Input = ActionInput<typeof FLAGS>;

/** Parses a flag's value as a whole number from 1 to `max`. */
const parseCountFlag = (flag: string, raw: string | number, max: number) =>
  withErrorPrefix(flag, () => parseInteger(raw, 1, max));

/** Returns the values of `--rule`, on top of any that `wyrd use` saved. Warns about the saved ones that it uses. */
async function readRules(call: Call): Promise<SimulationPlan['rules']> {
  const { settings } = await call.campaign();
  const typed = call.options.rules ?? {};
  const saved = Object.entries(call.usesDefaults && settings ? getRuleOverrides(settings.use) : {}).filter(
    ([id]) => !findChoice(id, Object.keys(typed)),
  );
  if (saved.length > 0)
    call.io.warn(`using ${saved.map(([id, value]) => `--rule ${id}=${value}`).join(' ')}, from wyrd use.`);
  return { ...Object.fromEntries(saved), ...typed };
}

/** Validates the arguments of `wyrd simulate`, reads the script if there is one, and returns the plan. */
async function createSimulationPlan(call: Call, input: Input, interpreter: Interpreter): Promise<SimulationPlan> {
  const {
    words,
    against,
    initiative,
    target,
    tactic = [],
    repeat,
    until,
    field = [],
    event = [],
    given,
    vary = [],
    rows = false,
    seed,
  } = input;
  const [first, ...others] = words;
  if (seed === undefined && (input.trial ?? input.from))
    refuse('--trial and --from pick among the trials of one --seed. Give that too.');
  const common = {
    rules: await readRules(call),
    seed: seed === undefined ? generateSeed() : withErrorPrefix('--seed', () => parseSeed(seed)),
    repeat: parseCountFlag('--repeat', repeat ?? 1, LIMITS.dueRolls.most),
    until,
    fields: field.flatMap(splitFormulaList),
    events: event,
    given,
    vary,
    rows,
  };
  if (first !== 'fight') {
    if (others[0] ?? against ?? initiative ?? target ?? tactic[0])
      refuse(
        'a script is one file. Names, --against, --initiative, --target and --tactic are for: wyrd simulate fight',
      );
    if (/^\d+$/.test(first ?? '') && !existsSync(resolve(call.io.cwd, first ?? '')))
      refuse(`give a script, or a fight.\nFor example: wyrd simulate day.txt -n ${first}`);
    return { ...common, script: await call.read(first) };
  }
  if (repeat) refuse('--repeat is for a script. For more fights, use -n.');
  if (!against || others.length === 0)
    refuse('a fight needs two sides.\nFor example: wyrd simulate fight party --against ork=6');
  const { campaign, rulebook } = await call.campaign();
  const { sheets } = campaign.read().state;
  const [party = [], foes = []] = [others, against].map((lists) => splitNameLists(lists, sheets));
  const attack = getAttackCommand(rulebook);
  return {
    ...common,
    fight: {
      party,
      foes,
      initiative,
      shortNames: call.shortNames,
      target: withErrorPrefix('--target', () => parseChoice(target ?? 'weakest', TARGET_STRATEGIES)),
      tactics: tactic.map((raw) => parseTactic(raw, attack, interpreter)),
    },
  };
}

/** Returns what `wyrd simulate --json` prints: one object for each `--vary` combination. */
export const simulationToJson = ({ plan, trials, cells }: SimulationResult) =>
  cells.map(({ vary, fields }) => ({
    seed: plan.seed,
    trials,
    vary: plan.vary.length > 0 ? vary : undefined,
    given: plan.given,
    ...createOddsReport(fields),
  }));

/** Builds the output of `wyrd simulate`: a chart of the results, or comparison tables with `--vary`. */
function simulationView(result: SimulationResult, percentiles: boolean): View {
  const { plan, trials, cells } = result;
  const all = cells.flatMap(({ fields }) => fields);
  const subject = plan.fight
    ? `${plan.fight.party.join(', ')} against ${plan.fight.foes.join(', ')}`
    : plan.script?.name;
  const charted = all.filter(({ holds, field }) => !holds && field.kind === 'amount' && plan.fields.length > 0);
  return {
    data: simulationToJson(result),
    csv: () => formatOddsCsv(cells),
    get document() {
      const compared = () => [
        ...buildComparisonTables(cells, percentiles).flatMap(renderComparisonTable),
        para(formatAccuracyNote(all, 'trials')),
      ];
      return [
        heading(`Simulation: ${subject}, ${pluralize(trials, 'trial')}${plan.given ? `, given ${plan.given}` : ''}`, {
          unwrapped: true,
        }),
        ...(all.length === 0
          ? [para('No stat changed in any trial.')]
          : plan.vary.length > 0
            ? compared()
            : renderOddsChart(all, charted, 'trials')),
        para(plan.fight && TACTICS_NOTE),
        ...(plan.fight?.tactics ?? []).map(({ name, line }) => para(toPrintable(`Tactic of ${name}: ${line}`))),
        para(styled('dim', `To see one trial, add: ${formatOption('--seed', plan.seed)} --trial K`)),
      ];
    },
  };
}

export default defineAction({
  operands: 'FILE|-|fight [NAMES...]',
  characterOperands: 'afterFirst',
  summary: 'Play a script, or a fight, many times on a copy of the campaign',
  notes:
    'Nothing is written. Formulas read NAME.STAT, NAME.down, NAME.dead and the other states, days and repeats; in a fight, won, lost and rounds too.',
  keywords: 'sim balance fair trials',
  example: 'evening.txt -n 100 --repeat 7',
  flags: FLAGS,
  shared: [RULE_FLAG, TABLES_FLAG, PROCEDURES_FLAG, USE_FLAG, ...FORMAT_FLAGS],
  async run(call, input, interpreter): Promise<SimulationResult | View | number> {
    const plan = await createSimulationPlan(call, input, interpreter);
    const simulation = await createSimulation(plan, await call.campaign(), interpreter);
    if (input.trial !== undefined) {
      const trace = await simulation.traceTrial(parseCountFlag('--trial', input.trial, 1e15));
      return { ...linesView(...trace), data: trace.map((line) => ({ line })) };
    }
    const { cells, measures, unchanged } = simulation;
    const run = {
      from: parseCountFlag('--from', input.from ?? 1, 1e15),
      times: parseCountFlag('-n', input.times ?? 1000, LIMITS.times.most),
      jobs: parseJobCount(input.jobs),
    };
    if (plan.rows && (call.output().format ?? 'csv') !== 'csv') refuse('--rows prints CSV, and no other format.');
    if (plan.rows && run.from === 1)
      await call.io.write(
        formatCsvRows([['trial', ...Object.keys(cells[0]?.vary ?? {}), ...measures.map(({ path }) => path)]]),
      );
    const { tallies, trials } = await runTrials(simulation, plan, run, call);
    if (plan.rows) return EXIT.resolved;
    if (tallies.some(({ size }) => size === 0))
      refuse(`--given: ${quoteValue(plan.given)} did not happen in ${pluralize(trials, 'trial')}.`);
    const isShown = (at: number) =>
      !unchanged || tallies.some(({ counts, size }, index) => counts[at]?.get(unchanged[index]?.[at] ?? null) !== size);
    const fieldsOf = ({ size, counts }: TrialBatch['cells'][number]) =>
      measures.flatMap((measure, at): FieldOdds[] => {
        const weights = new Map(Array.from(counts[at] ?? [], ([value, count]) => [value, BigInt(count)]));
        return isShown(at)
          ? [{ ...measure, wanted: true, exact: false, distribution: { weights, total: BigInt(size) } }]
          : [];
      });
    return {
      plan,
      trials,
      cells: tallies.map((tally, index) => ({ vary: cells[index]?.vary ?? {}, fields: fieldsOf(tally) })),
    };
  },
  view: (found, _, { percentiles = false }) =>
    typeof found === 'object' && 'plan' in found ? simulationView(found, percentiles) : found,
});
