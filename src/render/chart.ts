// Distributions as text: odds and summaries.

import type { Scalar } from '../engine/fields.js';
import { paragraph, present, rounded } from '../engine/words.js';
import { mapped, massOf, toNumber } from '../odds/distribution.js';
import type { FieldOdds } from '../odds/odds.js';
import { PERCENTILES } from '../odds/report.js';
import type { Share } from '../odds/statistics.js';
import { expectedOf, interval, leftOver, sharesOf, spreadOf } from '../odds/statistics.js';
import { grid } from './grid.js';
import { blocks, prose, type Style } from './style.js';

/** Only what is certain is 0% or 100%. */
export function percent(weight: bigint, total: bigint): string {
  if (weight === 0n || weight === total) return weight === 0n ? '0%' : '100%';
  return nearPercent(toNumber({ top: weight, bottom: total }));
}

export const percentOf = (chance: number): string =>
  chance === 0 || chance === 1 ? `${chance * 100}%` : nearPercent(chance);

function nearPercent(chance: number): string {
  const text = (chance * 100).toFixed(1);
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

export function bar(style: Style, share: number, width = Math.max(8, Math.min(30, style.columns - 55))): string {
  const eighths = Math.round(share * 8 * width);
  return style.good('█'.repeat(eighths >> 3) + (eighths % 8 > 0 ? '▏▎▍▌▋▊▉'.charAt((eighths % 8) - 1) : ''));
}

export function valueText(value: Scalar): string {
  if (value === null) return '(did not happen)';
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
function isIdle({ path, holds, distribution: { weights } }: FieldOdds): boolean {
  return !holds && path !== 'success' && weights.size === 1 && [...weights.keys()].every((value) => !value);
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

const MOST_VALUES = 60;
const BANDS = 30;

/** The values of a field, or where an amount has very many, bands of them. */
export function labelled(odds: FieldOdds): (Share & { label: string })[] {
  const { distribution, field } = odds;
  const shares = sharesOf(distribution);
  const spread = shares.length > MOST_VALUES && field.kind === 'amount' && spreadOf(odds, shares);
  if (!spread) return shares.map((share) => ({ ...share, label: valueText(share.value) }));
  // The bands cover all but the far tails, which get one each.
  const [low, high] = [spread.percentile(0.01), spread.percentile(99.99)];
  const rough = Math.max(1e-9, (high - low) / BANDS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5, 10].find((each) => each * power >= rough) ?? 10) * power;
  const band = (value: number) => Math.floor(Math.min(high + step, Math.max(low - step, value)) / step);
  const ends = new Map<Scalar, Scalar[]>();
  const banded = mapped(distribution, (value) => (typeof value === 'number' ? band(value) : value));
  for (const { value } of shares) {
    const key = typeof value === 'number' ? band(value) : value;
    ends.set(key, [ends.get(key)?.[0] ?? value, value]);
  }
  return sharesOf(banded).map((share) => ({
    ...share,
    label: [...new Set(ends.get(share.value))].map(valueText).join(' to '),
  }));
}

function triesText({ distribution: { weights, total } }: FieldOdds): string {
  const top = weights.get(true) ?? 0n;
  return top === 0n || top === total
    ? ''
    : `${Number(toNumber({ top: total, bottom: top }).toPrecision(3))} tries on average`;
}

function inFull(style: Style, odds: FieldOdds): string {
  const { total } = odds.distribution;
  const shares = labelled(odds);
  const amount = odds.field.kind === 'amount';
  const tallest = shares.reduce((most, { probability }) => Math.max(most, probability), 0);
  let atLeast = massOf(shares.filter(({ value }) => value !== null).map(({ weight }) => weight));
  const rows = shares.map(({ value, label, weight, probability }) => {
    const row = [
      label,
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
  const cut = fields.find(({ distribution }) => leftOver(distribution) > 0n);
  return paragraph(
    sampled.length > 0 &&
      `Not exact: ${[...new Set(sampled.map(({ path }) => path))].join(', ')}. Sampled from ${sampled[0]?.distribution.total} rolls, with 95% intervals.`,
    cut &&
      `A die is followed through ${cut.depth} explosions; the chance left over is ${toNumber({ top: leftOver(cut.distribution), bottom: cut.distribution.total }).toPrecision(2)}.`,
  );
}

/** `full` are the fields to show value by value. */
export function oddsText(style: Style, heading: string, all: readonly FieldOdds[], full: readonly FieldOdds[]): string {
  const others = all
    .filter((odds) => !odds.holds && (!full.includes(odds) || odds.field.kind === 'amount'))
    .map(shortened);
  const amounts = (odds: FieldOdds) => paragraph(spreadText(odds), !odds.exact && '(sampled)');
  const events = all
    .filter(({ holds }) => holds)
    .map((odds) => {
      const figures = [
        chanceText(odds, odds.distribution.weights.get(true) ?? 0n),
        bar(style, expectedOf(odds)),
        style.dim(triesText(odds)),
      ];
      return `${prose(style, style.bold(odds.path), '  ')}\n    ${present(figures).join('  ')}`;
    });
  return blocks(
    style.bold(heading),
    ...events,
    ...overview(style, others, (odds, weight) => [chanceText(odds, weight)], true, amounts),
    ...full.map((odds) => inFull(style, odds)),
    prose(
      style,
      paragraph(caveats(all), full.length + events.length === 0 && 'See any one in full with --field NAME.'),
    ),
  );
}

export function summaryText(style: Style, heading: string, fields: readonly FieldOdds[]): string {
  const figures: Figures = ({ distribution }, weight) => [String(weight), percent(weight, distribution.total)];
  return blocks(
    style.bold(heading),
    ...overview(style, fields, figures, style.terminal, (counts) => spreadText(counts, true)),
  );
}
