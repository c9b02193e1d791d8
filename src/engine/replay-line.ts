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

function inputWords({ command, input }: Request): string[] {
  return Object.entries(command.inputs).flatMap(([key, { shape }]) => {
    const value = input[key];
    if (value === shape.fallback) return [];
    if (value === true) return flagOf(key);
    return (shape.write?.(value) ?? [String(value)]).map((word) =>
      shape.operand ? quote(word) : option(flagOf(key), word),
    );
  });
}

/** The command and all that bears on its chances, as it would be typed. */
export function requestWords(request: Request): string[] {
  return [
    request.command.name,
    ...inputWords(request),
    ...request.mods.map(({ value, label }) => option('--mod', label ? `${signed(value)}:${label}` : signed(value))),
    ...Object.entries(request.dice).map(([name, faces]) => option('--dice', `${name}=${faces.join(',')}`)),
    ...Object.entries(request.rules).map(([id, value]) => option('--rule', `${id}=${value}`)),
  ];
}

export function replayLine({ request, seed }: Resolution, origin: Origin): string {
  return [
    'wyrd',
    ...requestWords(request),
    ...(request.label === null ? [] : [option('--label', request.label)]),
    ...(origin.tablePaths ?? []).map((path) => option('--tables', path)),
    ...(origin.inCampaign ? ['--no-campaign'] : []),
    `--seed=${quote(seed)}`,
  ].join(' ');
}
