import { quote } from 'shlex';
import { flagOf } from './inputs.js';
import type { Request } from './request.js';
import type { Resolution } from './resolution.js';
import { signed } from './words.js';

/** Where a roll was made, as far as that bears on repeating it elsewhere. */
export interface Origin {
  /** Absolute paths of the folders and files from which the GM's tables came. */
  readonly tablePaths?: readonly string[];
  readonly inCampaign?: boolean;
}

/** A value that could be taken for a flag is joined to its own. */
export function option(flag: string, value: string): string {
  return /^-(?!\d)/.test(value) ? `${flag}=${quote(value)}` : `${flag} ${quote(value)}`;
}

/** The command and its inputs, as they would be typed. */
export function inputWords({ command, input }: Pick<Request, 'command' | 'input'>): string[] {
  const words = Object.entries(command.inputs).flatMap(([key, { shape }]) => {
    const value = input[key];
    if (value === shape.fallback) return [];
    if (value === true) return flagOf(key);
    return (shape.write?.(value) ?? [String(value)]).map((word) =>
      shape.operand ? quote(word) : option(flagOf(key), word),
    );
  });
  return [command.name, ...words];
}

export function replayLine({ request, seed }: Resolution, origin: Origin): string {
  return [
    'wyrd',
    ...inputWords(request),
    ...request.mods.map(({ value, label }) => option('--mod', label ? `${signed(value)}:${label}` : signed(value))),
    ...Object.entries(request.dice).map(([name, faces]) => option('--dice', `${name}=${faces.join(',')}`)),
    ...Object.entries(request.rules).map(([id, value]) => option('--rule', `${id}=${value}`)),
    ...(request.label === null ? [] : [option('--label', request.label)]),
    ...(origin.tablePaths ?? []).map((path) => option('--tables', path)),
    ...(origin.inCampaign ? ['--no-campaign'] : []),
    `--seed=${quote(seed)}`,
  ].join(' ');
}
