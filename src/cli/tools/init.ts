import { resolve } from 'node:path';
import { FILES } from '../../campaign/folder.js';
import { initCampaign } from '../../campaign/init.js';
import { printable } from '../../engine/typed.js';
import { grid } from '../../render/grid.js';
import { blocks } from '../../render/style.js';
import type { Action } from '../catalogue.js';
import { houseRules } from './rules.js';

export const init: Action = async (typed, io) => {
  const folder = resolve(io.cwd, typed.operands[0] ?? typed.text('--campaign') ?? '.');
  initCampaign(folder, houseRules(typed));
  const files = [
    [FILES.settings, 'house rules and aliases'],
    [`${FILES.tables}/`, 'your own tables'],
    [FILES.journal, 'every roll made in this folder or below it'],
  ];
  await io.write(
    blocks(
      `Made a campaign in ${printable(folder)}`,
      grid(await io.style(), files),
      'Next: wyrd character set Mira wp=48 psy=4',
    ),
  );
};
