import { describe } from '../../campaign/consequences.js';
import { type Entry, forPlayers } from '../../campaign/entry.js';
import { folded } from '../../campaign/sheets.js';
import { LIMITS } from '../../engine/limits.js';
import { quoted, refuse, within } from '../../engine/refusal.js';
import { printable, readChoice, readWhole } from '../../engine/typed.js';
import { paragraph, present } from '../../engine/words.js';
import { csvLines } from '../../render/csv.js';
import { escaped } from '../../render/markdown.js';
import { blocks, type Style } from '../../render/style.js';
import { COMMANDS, commandNamed } from '../../systems/index.js';
import type { Action } from '../catalogue.js';
import { needCampaign } from '../place.js';
import { type Format, formatIn } from '../printer.js';

type Filter = (entry: Entry) => boolean;

const charactersIn = ({ cast = {}, changes = [] }: Entry) => [
  ...Object.values(cast),
  ...changes.map(({ character }) => character),
];

function sinceFilter(since: string): Filter {
  if (/^\d+$/.test(since)) return ({ entry }) => entry >= Number(since);
  const start = /^\d{4}-\d\d-\d\d/.test(since)
    ? Date.parse(since.length === 10 ? `${since}T00:00` : since)
    : Number.NaN;
  if (Number.isNaN(start))
    refuse(`--since: ${quoted(since)} is neither an entry's number nor a day such as 2026-03-14.`);
  return ({ time }) => Date.parse(time) >= start;
}

function commandFilter(typed: string): Filter {
  const names = new Set(COMMANDS.flatMap(({ name }) => [name, ...name.split(' ')]));
  const wanted = within('--command', () => readChoice(typed, [...names]));
  return ({ record }) => ` ${record?.command} `.includes(` ${wanted} `);
}

const FILTERS: Record<string, (value: string) => Filter> = {
  '--since': sinceFilter,
  '--command': commandFilter,
  '--as': (name) => (entry) => charactersIn(entry).some((each) => folded(each) === folded(name)),
  '--search': (text) => (entry) =>
    folded(paragraph(gistOf(entry), ...(entry.record?.narrative ?? []))).includes(folded(text)),
};

function gistOf(entry: Entry): string {
  const { kind, record, seal, salt, cast } = entry;
  if (salt === undefined)
    return kind === 'roll' || kind === 'amend' ? 'A secret roll was made' : 'The GM kept a private note';
  if (kind === 'seal') return `Dice sealed: ${seal?.digest}`;
  if (kind === 'salt') return `Phrase added: ${seal?.phrase.split('\n').at(-1)}`;
  if (kind === 'unseal')
    return entry.revealed ? `Dice unsealed: the secret was ${entry.revealed}` : 'Seal given up, with its secret lost';
  if (!record) return kind === 'undo' ? `Undid entry ${entry.undoes}` : 'Sheets';
  const who = present([cast?.actor, record.label]).join(', ');
  const marks = present([entry.amends && `amends ${entry.amends}`, entry.secret && 'secret']).join(', ');
  return paragraph(
    `${paragraph(commandNamed(record.command)?.title ?? record.command, who && `(${who})`)}: ${record.verdict}`,
    marks && `[${marks}]`,
  );
}

const changesOf = ({ changes = [] }: Entry) => changes.map((change) => printable(describe(change)));

/** The time on the reader's clock. */
function clock(time: string): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime())
    ? 'no time'
    : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

const FORMS: Record<Format, { head?: string; show(entry: Entry, style: Style): string }> = {
  json: { show: (entry) => `${JSON.stringify(entry)}\n` },
  csv: {
    head: csvLines([['entry', 'time', 'kind', 'command', 'seed', 'achieved', 'summary', 'changes']]),
    show({ record, ...entry }) {
      const cells = [
        entry.entry,
        entry.time,
        entry.kind,
        record?.command,
        record?.seed,
        record?.achieved,
        gistOf({ ...entry, record }),
        changesOf(entry).join('; '),
      ];
      return csvLines([cells.map((cell) => (typeof cell === 'string' ? printable(cell) : cell))]);
    },
  },
  markdown: {
    head: '# Recap\n',
    show: (entry) =>
      `\n${blocks(
        `### ${entry.entry}. ${escaped(printable(gistOf(entry)))}`,
        `*${clock(entry.time)}*`,
        ...(entry.record?.narrative ?? []).map((words) => escaped(printable(words))),
        changesOf(entry)
          .map((change) => `- ${escaped(change)}`)
          .join('\n'),
      )}`,
  },
  text: {
    show(entry, style) {
      const lead = `${String(entry.entry).padStart(4)}  ${clock(entry.time)}  `;
      const words = style.wrap(
        [printable(gistOf(entry)), ...changesOf(entry)].join('; '),
        Math.max(20, style.columns - lead.length),
      );
      return `${style.dim(lead)}${words.replaceAll('\n', `\n${' '.repeat(lead.length)}`)}\n`;
    },
  },
};

async function* lastOf(entries: AsyncIterable<Entry>, count: number): AsyncGenerator<Entry> {
  let kept: Entry[] = [];
  for await (const entry of entries) if (kept.push(entry) > 2 * count) kept = kept.slice(-count);
  yield* kept.slice(-count);
}

export const log: Action = async (typed, io) => {
  const { head = '', show } = FORMS[formatIn(typed)];
  const filters = Object.entries(FILTERS).flatMap(([flag, filterFor]) =>
    typed.has(flag) ? filterFor(typed.text(flag) ?? '') : [],
  );
  const last = typed.has('--last') && within('--last', () => readWhole(typed.text('--last'), 1, LIMITS.times.most));
  const campaign = await needCampaign(typed, io);
  const style = await io.style();

  // What is secret is taken out before any filter sees it, or a filter could be used to probe it.
  async function* matching(): AsyncGenerator<Entry> {
    for await (const whole of campaign.entries()) {
      const entry = typed.has('--players') ? forPlayers(whole) : whole;
      if (filters.every((filter) => filter(entry))) yield entry;
    }
  }

  let text = head;
  let any = false;
  for await (const entry of last ? lastOf(matching(), last) : matching()) {
    any = true;
    text += show(entry, style);
    if (text.length < 64_000) continue;
    await io.write(text);
    text = '';
  }
  await io.write(text);
  if (!any) io.warn(filters.length > 0 ? 'no entry matches.' : 'the journal is empty.');
};
