// The forms in which a resolution is printed.
import type { Played } from '../campaign/play.js';
import type { Command } from '../engine/command.js';
import { allFields, findField, valueAt } from '../engine/fields.js';
import { toRecord } from '../engine/record.js';
import { refuse, within } from '../engine/refusal.js';
import type { Origin } from '../engine/replay-line.js';
import { readChoice } from '../engine/typed.js';
import { listed } from '../engine/words.js';
import { toBrief, toText } from '../render/text.js';
import { FORMATS, SHAPES } from './common-flags.js';
import type { Typed } from './flags.js';
import type { Io } from './io.js';

export type Format = (typeof FORMATS)[number];

export function formatIn(typed: Typed): Format {
  const format = typed.text('--format') ?? 'text';
  return within('--format', () => readChoice(format.toLowerCase() === 'md' ? 'markdown' : format, FORMATS));
}

interface Form {
  readonly header?: string;
  /** Between one result and the next. */
  readonly gap?: string;
  show(played: Played, origin: Origin): string;
}

async function formFor(command: Command, typed: Typed, io: Io): Promise<Form> {
  const path = typed.text('--field');
  if (path !== undefined) {
    const { keys } = findField(allFields(command.outcome), path);
    return {
      show({ resolution }) {
        const value = valueAt(resolution.outcome, keys);
        return `${typeof value === 'string' ? value : JSON.stringify(value)}\n`;
      },
    };
  }
  switch (formatIn(typed)) {
    case 'json':
      return { show: ({ resolution }, origin) => `${JSON.stringify(toRecord(resolution, origin))}\n` };
    case 'csv': {
      const { header, row } = (await import('../render/csv.js')).csvFor(command);
      return { header, show: ({ resolution }) => row(resolution) };
    }
    case 'markdown': {
      const { toMarkdown } = await import('../render/markdown.js');
      return { gap: '\n', show: ({ resolution, margin }, origin) => toMarkdown(resolution, origin, margin) };
    }
    case 'text': {
      const style = await io.style();
      if (typed.has('--brief')) return { show: ({ resolution, margin }) => toBrief(resolution, style, margin) };
      return { gap: '\n', show: ({ resolution, margin }, origin) => toText(resolution, style, origin, margin) };
    }
  }
}

export function checkShape(typed: Typed): void {
  const shapes = SHAPES.filter((flag) => typed.has(flag)).map((flag) =>
    flag === '--format' ? `--format ${typed.text(flag)}` : flag,
  );
  if (shapes.length > 1) refuse(`${listed(shapes)} each choose the whole output. Give just one.`);
  formatIn(typed);
}

/** One stream of results, which may come from several commands. */
export class Printer {
  private started = false;
  private tabled?: Command;

  constructor(private readonly io: Io) {}

  /** The stream goes on from a piece that another process printed. */
  resume(): void {
    this.started = true;
  }

  async open(command: Command, typed: Typed): Promise<(played: Played, origin: Origin) => string> {
    checkShape(typed);
    const { header, gap = '', show } = await formFor(command, typed, this.io);
    if (header && this.tabled && this.tabled !== command) {
      refuse(
        `CSV has one set of columns, so it cannot hold a mix of commands: ${command.name} after ${this.tabled.name}. Use --json.`,
      );
    }
    return (played, origin) => {
      const lead = this.started ? gap : (header ?? '');
      this.started = true;
      if (header) this.tabled = command;
      return lead + show(played, origin);
    };
  }
}
