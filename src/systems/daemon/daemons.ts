// What the powers that deal with a Daemon have in common.
import type { Game } from '../../engine/dice.js';
import { oneOf, score } from '../../engine/inputs.js';
import { half } from './margin-test.js';

export const daemonWp = score("the Daemon's Willpower")
  .of('other', 'wp')
  .with({ aliases: ['daemon-willpower'] });

export const rank = oneOf("the Daemon's rank", ['lesser', 'beast', 'swarm', 'greater', 'prince']).or('lesser');

export function isMighty(input: { rank: string }): boolean {
  return input.rank === 'greater' || input.rank === 'prince';
}

export function halfItsWillpower(input: { daemonWp: number }, game: Game): number {
  return half(game, input.daemonWp);
}

export const CASTER_AND_DAEMON = { actor: 'actor', other: 'other' } as const;
