import type { System } from '../../engine/command.js';
import { SHARED_STATS } from '../stats.js';
import { banish } from './banish.js';
import { bind } from './bind.js';
import { circle } from './circle.js';
import { control } from './control.js';
import { familiar } from './familiar.js';
import { familiarDeath } from './familiar-death.js';
import { familiarStrain } from './familiar-strain.js';
import { instability } from './instability.js';
import { invoke } from './invoke.js';
import { test } from './margin-test.js';
import { precognition } from './precognition.js';
import { puppet } from './puppet.js';
import { release } from './release.js';
import { resurrect } from './resurrect.js';
import { RULINGS } from './rulings.js';
import { sanctuary } from './sanctuary.js';
import { seance } from './seance.js';
import { stasis } from './stasis.js';
import { summon } from './summon.js';
import { TABLES } from './tables.js';
import { teleport } from './teleport.js';
import { bareTest, TEST_FIELDS } from './test.js';
import { timeJump } from './time-jump.js';
import { trueName } from './true-name.js';
import { unravel } from './unravel.js';
import { vortex } from './vortex.js';

const POWERS = [
  summon,
  control,
  trueName,
  bind,
  banish,
  circle,
  sanctuary,
  familiar,
  resurrect,
  seance,
  unravel,
  puppet,
  precognition,
  instability,
  stasis,
  teleport,
  timeJump,
  vortex,
] as const;

export const daemon = {
  name: 'daemon',
  summary: 'The Daemonology powers of Imperium',
  commands: [...POWERS, invoke, release, familiarStrain, familiarDeath, bareTest],
  tables: Object.values(TABLES),
  stats: {
    wp: SHARED_STATS.wp,
    ws: { about: 'Weapon Skill', aliases: ['weapon skill'] },
    bs: { about: 'Ballistic Skill', aliases: ['ballistic skill'] },
    strength: { about: 'Strength, d100' },
    toughness: SHARED_STATS.toughness,
    initiative: { about: 'Initiative' },
    sagacity: { about: 'Sagacity' },
    nerve: { about: 'Nerve' },
    leadership: { about: 'Leadership' },
    hp: SHARED_STATS.hp,
    insanity: SHARED_STATS.insanity,
  },
  test: { dice: '1d100', fields: TEST_FIELDS, roll: test },
  rulings: Object.values(RULINGS),
  figures: POWERS.map(({ name }) => name.replace('daemon ', 'difficulty.')),
} as const satisfies System;
