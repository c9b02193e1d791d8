import type { Command } from '../engine/command.js';
import { counted } from '../engine/words.js';
import type { Census } from '../odds/odds.js';
import { summaryReport } from '../odds/report.js';
import { summaryText } from './chart.js';
import { summaryCsv, summaryMarkdown } from './chart-tables.js';
import type { View } from './view.js';

export function summaryView({ name, title }: Command, census: Census): View {
  const fields = census.results();
  const heading = `${title}: ${counted(census.size, 'roll')}, from the seed ${census.firstSeed}`;
  return {
    text: (style) => summaryText(style, heading, fields),
    markdown: () => summaryMarkdown(heading, fields),
    csv: () => summaryCsv(fields),
    data: [{ command: name, times: census.size, firstSeed: census.firstSeed, fields: summaryReport(fields) }],
  };
}
