// An evening as a page that reads as a story.

import { printable } from '../engine/read.js';
import { refuse } from '../engine/refusal.js';
import type { Rulebook } from '../engine/rulebook.js';
import type { Phrase } from '../engine/words.js';
import { paragraph, present } from '../engine/words.js';
import type { RollRecord } from '../narrative/record.js';
import type { Entry } from '../state/entry.js';
import { narrativeOf } from './log.js';
import { escaped } from './markdown.js';
import { blocks } from './style.js';
import type { View } from './view.js';

export interface Session {
  readonly number: number;
  readonly title: string;
  /** Each as it now stands, after any amendment. */
  readonly entries: readonly Entry[];
}

export function titleOfRecord({ command, label }: RollRecord, rulebook: Rulebook): string {
  return paragraph(rulebook.find(command)?.title ?? command, label && `(${label})`);
}

const text = (words: string) => escaped(printable(words));

function passage(entry: Entry, rulebook: Rulebook): Phrase[] {
  const { record, secret, told } = entry;
  const aside = (words: string) => `> ${text(words)}`;
  const hidden = secret && entry.gmSalt !== undefined && aside(told ? 'The players have only the story.' : 'Secret.');
  if (entry.kind === 'note') return [text(entry.text ?? ''), hidden];
  const story = narrativeOf(entry).map(text);
  if (!record) return story;
  const notes = [hidden, ...(record.notes ?? []).map((note) => aside(`GM: ${note}`))];
  if (!rulebook.find(record.command)?.plain)
    return [record.label && `**${text(record.label)}**`, ...story, present(notes).join('\n>\n')];
  // A bare roll has no story, so it gets one line, set off from those that have.
  const subject = present([
    entry.cast?.actor,
    record.label,
    typeof record.input.stat === 'string' && record.input.stat,
  ]).join(', ');
  return [`*${text(paragraph(subject && `${subject}:`, ...record.narrative))}*`, present(notes).join('\n>\n')];
}

export function recapView(sessions: readonly Session[], rulebook: Rulebook): View {
  const page = () =>
    blocks(
      ...sessions.flatMap(({ number, title, entries }) => [
        `# Session ${number}${title && `: ${text(title)}`}`,
        ...entries.flatMap((entry) => passage(entry, rulebook)),
      ]),
    );
  const data = sessions.map(({ entries, ...session }) => ({
    ...session,
    passages: entries.map((entry) => ({
      entry: entry.entry,
      kind: entry.kind,
      text: entry.text === undefined ? narrativeOf(entry) : [entry.text],
      notes: entry.record?.notes,
    })),
  }));
  return { text: page, markdown: page, csv: () => refuse('a recap is a page, and has no CSV. See wyrd log.'), data };
}
