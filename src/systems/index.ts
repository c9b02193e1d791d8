import { Rulebook } from '../engine/rulebook.js';
import { antirad } from './antirad/index.js';
import { astral } from './astral/index.js';
import { astropath } from './astropath/index.js';
import { daemon } from './daemon/index.js';
import { general } from './general/index.js';

const SYSTEMS = [astropath, daemon, astral, antirad, general] as const;

export type BuiltInCommand = (typeof SYSTEMS)[number]['commands'][number];

/** wyrd's own rules, with nothing of the GM's. */
export const BUILT_IN = new Rulebook(SYSTEMS);
