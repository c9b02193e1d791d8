// Distributions as text: odds and summaries.
import type { Scalar } from '../engine/fields.js';
import { paragraph, rounded } from '../engine/words.js';
import { EXPLOSION_DEPTH } from '../odds/budget.js';
import { massOf, toNumber } from '../odds/distribution.js';
import type { FieldOdds } from '../odds/odds.js';
import { PERCENTILES } from '../odds/report.js';
import { interval, leftOver, sharesOf, spreadOf } from '../odds/statistics.js';
import { grid } from './grid.js';
import { blocks, prose, type Style } from './style.js';

/** Only what is certain is 0% or 100%. */
export function percent(weight: bigint, total: bigint): string {
  if (weight === 0n || weight === total) return weight === 0n ? '0%' : '100%';
  const text = (toNumber({ top: weight, bottom: total }) * 100).toFixed(1);
  return text === '0.0' ? '<0.1%' : text === '100.0' ? '>99.9%' : `${text}%`;
}

/** A sample proves nothing certain, so its shares carry their interval. */
export function chanceText({ exact, distribution: { total } }: FieldOdds, weight: bigint): string {
  if (exact) return percent(weight, total);
  const [low, high] = interval(toNumber({ top: weight, bottom: total }), total);
  const bound = (share: number) =>
    percent(BigInt(Math.min(99_999, Math.max(1, Math.round(share * 100_000)))), 100_000n);
  return `~${bound((low + high) / 2)} (${bound(low)} to ${bound(high)})`;
}

function bar(style: Style, share: number): string {
  const eighths = Math.round(share * 8 * Math.max(8, Math.min(30, style.columns - 55)));
  return style.good('█'.repeat(eighths >> 3) + (eighths % 8 > 0 ? '▏▎▍▌▋▊▉'.charAt((eighths % 8) - 1) : ''));
}

export function valueText(value: Scalar): string {
  if (value === null) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  const text = String(typeof value === 'number' ? Number(value.toPrecision(12)) : value);
  return text.length > 40 ? `${[...text].slice(0, 37).join('')}...` : text;
}

/** "mean 3.5, from 1 to 6". */
export function spreadText(odds: FieldOdds, withPercentiles = false): string {
  const { weights, total } = odds.distribution;
  const spread = spreadOf(odds, sharesOf(odds.distribution));
  if (!spread) return 'none';
  const none = weights.get(null);
  const range =
    spread.min === spread.max
      ? `${rounded(spread.min)}`
      : `mean ${rounded(spread.mean)}, from ${rounded(spread.min)} to ${rounded(spread.max)}`;
  return [
    range,
    ...(withPercentiles && spread.min < spread.max
      ? [PERCENTILES.map((each) => `p${each} ${rounded(spread.percentile(each))}`).join(', ')]
      : []),
    ...(none ? [`none in ${percent(none, total)}`] : []),
  ].join('; ');
}

/** A field that can only come out as nothing at all is not worth a line. */
function isIdle({ path, distribution: { weights } }: FieldOdds): boolean {
  return path !== 'success' && weights.size === 1 && [...weights.keys()].every((value) => !value);
}

type Figures = (odds: FieldOdds, weight: bigint) => string[];

function overview(
  style: Style,
  fields: readonly FieldOdds[],
  figures: Figures,
  bars: boolean,
  amounts: (odds: FieldOdds) => string,
): string[] {
  const shown = fields.filter((odds) => !isIdle(odds));
  const chances = shown
    .filter(({ field }) => field.kind !== 'amount')
    .flatMap((odds) => {
      const { weights, total } = odds.distribution;
      const row = (name: string, weight: bigint) => [
        name,
        ...figures(odds, weight),
        bars ? bar(style, toNumber({ top: weight, bottom: total })) : '',
      ];
      if (odds.field.kind === 'flag') return [row(style.bold(odds.path), weights.get(true) ?? 0n)];
      return [
        [style.bold(odds.path)],
        ...sharesOf(odds.distribution).map(({ value, weight }) => row(`  ${valueText(value)}`, weight)),
      ];
    });
  const spreads = shown
    .filter(({ field }) => field.kind === 'amount')
    .map((odds) => [style.bold(odds.path), amounts(odds)]);
  return [grid(style, chances, [1, 2].slice(0, (chances[0]?.length ?? 2) - 2)), grid(style, spreads)];
}

/** The few likeliest values of a long choice, such as a table of a hundred rows, and the rest as one. */
function shortened(odds: FieldOdds): FieldOdds {
  const { weights, total } = odds.distribution;
  if (odds.field.kind !== 'choice' || weights.size <= 13) return odds;
  const shares = sharesOf(odds.distribution).filter(({ value }) => value !== null);
  const any = massOf(shares.map(({ weight }) => weight));
  const kept = new Map<Scalar, bigint>([[`any of ${shares.length}`, any]]);
  return {
    ...odds,
    distribution: { weights: weights.has(null) ? kept.set(null, weights.get(null) ?? 0n) : kept, total },
  };
}

function inFull(style: Style, odds: FieldOdds): string {
  const { total } = odds.distribution;
  const shares = sharesOf(odds.distribution);
  const amount = odds.field.kind === 'amount';
  const tallest = shares.reduce((most, { probability }) => Math.max(most, probability), 0);
  let atLeast = massOf(shares.filter(({ value }) => value !== null).map(({ weight }) => weight));
  const rows = shares.map(({ value, weight, probability }) => {
    const row = [
      valueText(value),
      chanceText(odds, weight),
      amount && value !== null ? `${odds.exact ? '' : '~'}${percent(atLeast, total)}` : '',
      bar(style, probability / tallest),
    ];
    atLeast -= weight;
    return row;
  });
  return grid(
    style,
    [[odds.path, 'chance', amount ? 'at least' : ''].map((cell) => cell && style.bold(cell)), ...rows],
    amount ? [0, 1, 2] : [1],
  );
}

export function caveats(fields: readonly FieldOdds[]): string {
  const sampled = fields.filter(({ exact }) => !exact);
  const cut = fields.find(({ distribution }) => leftOver(distribution) > 0n)?.distribution;
  return paragraph(
    sampled.length > 0 &&
      `Not exact: ${[...new Set(sampled.map(({ path }) => path))].join(', ')}. Sampled from ${sampled[0]?.distribution.total} rolls, with 95% intervals.`,
    cut &&
      `A die is followed through ${EXPLOSION_DEPTH} explosions; the chance left over is ${toNumber({ top: leftOver(cut), bottom: cut.total }).toPrecision(2)}.`,
  );
}

/** `full` is the field to show value by value. */
export function oddsText(style: Style, heading: string, fields: readonly FieldOdds[], full?: FieldOdds): string {
  const others = fields.filter((odds) => odds !== full || odds.field.kind === 'amount').map(shortened);
  const amounts = (odds: FieldOdds) => paragraph(spreadText(odds), !odds.exact && '(sampled)');
  return blocks(
    style.bold(heading),
    ...overview(style, others, (odds, weight) => [chanceText(odds, weight)], true, amounts),
    full && inFull(style, full),
    prose(style, paragraph(caveats(fields), !full && 'See any one in full with --field NAME.')),
  );
}

export function summaryText(style: Style, heading: string, fields: readonly FieldOdds[]): string {
  const figures: Figures = ({ distribution }, weight) => [String(weight), percent(weight, distribution.total)];
  return blocks(
    style.bold(heading),
    ...overview(style, fields, figures, style.terminal, (counts) => spreadText(counts, true)),
  );
}
