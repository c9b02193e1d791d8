import type { Command } from '../../engine/command.js';
import { countableFields, findField, type Located } from '../../engine/fields.js';
import { refuse } from '../../engine/refusal.js';
import { requestWords } from '../../engine/replay-line.js';
import type { Request } from '../../engine/request.js';
import { paragraph } from '../../engine/words.js';
import { type FieldOdds, oddsOf } from '../../odds/odds.js';
import { oddsReport } from '../../odds/report.js';
import { caveats, oddsText } from '../../render/chart.js';
import { grid } from '../../render/grid.js';
import { blocks, prose } from '../../render/style.js';
import { COMMANDS } from '../../systems/index.js';
import { castIn, requester, withSheets } from '../asking.js';
import { type Action, VARY } from '../catalogue.js';
import { APPLY, CAMPAIGN, hintFor, JOURNAL, OUTPUT, requestFlags, SECRET, SEED, TABLES } from '../common-flags.js';
import { FlagReader, type Typed } from '../flags.js';
import { aliasesFor, expanded, plainInvocation, withRoll } from '../invocation.js';
import type { Io } from '../io.js';
import { named } from '../naming.js';
import { placeFor } from '../place.js';
import { formatIn } from '../printer.js';
import { tableOperand } from '../rolling.js';
import { fieldsIn } from '../summary.js';
import { settingsIn } from './vary.js';

async function commandIn(typedWords: readonly string[], io: Io): Promise<[Command, Typed]> {
  const words = expanded(typedWords, await aliasesFor(typedWords, io));
  const [command, rest = []] = named(COMMANDS, withRoll(words)) ?? [];
  if (!command) {
    plainInvocation(words.slice(0, 2));
    refuse('odds goes before a command that rolls.\nFor example: wyrd odds roll 4d6kh3');
  }
  // These change no chance, and are let through so that `odds` can go before a replay line or an alias.
  const idle = [SEED, JOURNAL, SECRET, APPLY];
  const flags = [...requestFlags(command), VARY, ...OUTPUT, TABLES, CAMPAIGN, ...idle];
  return [command, new FlagReader(`odds ${command.name}`, flags, hintFor).read(rest)];
}

/** What a player most wants to know: whether it works, or for a roll without a test, how much. */
function headlineOf({ command, input }: Request): Located {
  const fields = countableFields(command.outcome);
  const tested = command.charted ? (input.vs ?? input.dc ?? null) !== null : command.mainTest !== undefined;
  const path = tested ? (command.achieved ?? 'success') : (command.charted ?? fields[1]?.path ?? 'success');
  return findField(fields, path);
}

export const odds: Action = async ({ operands }, io) => {
  const [command, typed] = await commandIn(operands, io);
  const format = formatIn(typed);
  if (typed.has('--brief') && typed.has('--format'))
    refuse('--brief and a format each choose the whole output. Give just one.');
  const place = await placeFor(typed, io, tableOperand(command, typed));
  const cast = castIn(command, typed, place);
  const requestOf = await withSheets(place);
  const asked = settingsIn(command, typed, place.tables).map(({ vary, typed: flags }) => ({
    vary,
    request: requestOf({ request: requester(command, flags, place), cast }),
  }));

  const varies = typed.has('--vary');
  const [{ request }] = asked as [(typeof asked)[number]];
  const headline = headlineOf(request);
  const terse =
    (varies || typed.has('--brief')) && !typed.has('--field') && (format === 'text' || format === 'markdown');
  const wanted = terse ? [headline] : fieldsIn(command, typed);
  const settings = asked.map((setting) => ({ ...setting, ...oddsOf(setting.request, wanted) }));
  for (const warning of new Set(settings.flatMap(({ warnings }) => warnings))) io.warn(warning);

  if (format === 'json') {
    for (const { vary, request: each, fields } of settings) {
      await io.write(
        `${JSON.stringify({ command: command.name, input: each.input, vary: varies ? vary : undefined, fields: oddsReport(fields) })}\n`,
      );
    }
    return;
  }
  const all = settings.flatMap(({ fields }) => fields);
  const heading = paragraph(
    'Odds:',
    ...(varies ? [command.name] : requestWords(request)),
    request.label && `(${request.label})`,
  );
  const full = typed.has('--field') ? all[0] : all.find(({ path }) => path === command.charted);
  const leading = (a: FieldOdds, b: FieldOdds) => Number(b.path === headline.path) - Number(a.path === headline.path);
  const shown = all
    .filter(({ path }) => path !== 'success' || typed.has('--field') || headline.path === path || command.achieved)
    .toSorted(leading);
  const style = await io.style();
  if (format === 'text' && !varies && !typed.has('--brief')) return io.write(oddsText(style, heading, shown, full));

  const { comparisons, measuresOf, oddsCsv, oddsMarkdown } = await import('../../render/chart-tables.js');
  if (format === 'csv') return io.write(oddsCsv(settings));
  if (!varies) {
    const brief = () =>
      `${heading}: ${measuresOf(all)
        .flatMap(({ name, of }) => all.map((each) => `${name} ${of(each)}`))
        .join(', ')}\n`;
    return io.write(format === 'markdown' ? oddsMarkdown(heading, shown, full) : brief());
  }
  const { escaped, markdownTable } = await import('../../render/markdown.js');
  const tables = comparisons(settings).flatMap(({ caption, header, rows }) =>
    format === 'markdown'
      ? [escaped(caption), markdownTable(header, rows)]
      : [
          caption,
          grid({ ...style, columns: Infinity }, [header.map((cell) => style.bold(cell)), ...rows], [...header.keys()]),
        ],
  );
  return io.write(
    blocks(
      format === 'markdown' ? `### ${escaped(heading)}` : style.bold(heading),
      ...tables,
      prose(style, caveats(all)),
    ),
  );
};
