import { roleWords } from '../engine/flags.js';
import type { Resolution } from '../engine/resolution.js';
import { factsOf } from '../engine/resolution.js';
import { ROLE_FLAGS, type Role } from '../engine/roles.js';
import { capitalised, present } from '../engine/words.js';
import { voiceOf } from './voice.js';

/** A resolution in words. */
export interface Telling {
  readonly verdict: string;
  readonly gist?: string;
  readonly prose: readonly string[];
  readonly notes: readonly string[];
  readonly alarms: readonly string[];
  readonly changes: readonly string[];
}

function whoIsDown({ request: { down, names, command } }: Resolution): { who: string; stat?: string }[] {
  return down.map((pair) => {
    const [role = '', stat] = pair.split(':');
    const who = role in ROLE_FLAGS ? roleWords(command, role as Role) : role;
    return { who: names[role] ?? capitalised(who), stat };
  });
}

export function tell(resolution: Resolution): Telling {
  const story = resolution.request.command.narrate({ ...factsOf(resolution), ...voiceOf(resolution) });
  const down = whoIsDown(resolution);
  return {
    verdict: story.verdict,
    gist: story.gist,
    prose: present(story.prose),
    notes: [
      ...present(story.notes ?? []),
      ...down.map(({ who, stat }) => `${who} is down, with ${stat} at 0 or below.`),
    ],
    alarms: [...present(story.alarms ?? []), ...down.map(({ who }) => `${who} is down`)],
    changes: present(story.changes ?? []),
  };
}
