// Questions put to the odds.

import type { FieldPath } from '../engine/fields.js';
import type { Ask, Request } from '../engine/request.js';
import { oddsOf } from '../odds/odds.js';
import type { OddsCell } from '../render/chart-tables.js';
import { prepare } from './prepare.js';
import type { AskOptions } from './rows.js';
import { rowsOf } from './rows.js';
import { varied } from './vary.js';
import { inCampaign, type Workspace } from './workspace.js';

export interface OddsOptions extends AskOptions {
  readonly vary?: readonly string[];
  fields(request: Request): FieldPath[];
}

export async function odds(
  workspace: Workspace,
  ask: Ask,
  options: OddsOptions,
): Promise<(OddsCell & { request: Request })[]> {
  const { rulebook, campaign } = workspace;
  const { rows } =
    campaign || options.after !== undefined
      ? await (await import('./campaign-ask.js')).campaignRows(inCampaign(workspace, '--after'), ask, options)
      : { rows: await rowsOf(workspace, ask, options) };
  const state = campaign?.read().state;
  const asked = rows
    .flatMap((row) => varied(row.ask, options.vary ?? [], rulebook))
    .map(({ vary, ask: each }) => ({
      vary,
      request: prepare(each, rulebook, state, { shortNames: options.shortNames }),
    }));
  const cells = asked.map((cell) => ({ ...cell, ...oddsOf(cell.request, options.fields(cell.request)) }));
  for (const warning of new Set(cells.flatMap(({ warnings }) => warnings))) workspace.warn(warning);
  return cells;
}
