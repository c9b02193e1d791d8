import { cure } from './cure.js';
import { expose } from './expose.js';
import { talent } from './talent.js';
import { track } from './track.js';

export const commands = () => [expose, cure, talent, track] as const;
