import { relative, resolve } from 'node:path';
import { procedureFilesIn } from '../../app/own-procedures.js';
import * as app from '../../app/procedures.js';
import { printable } from '../../engine/read.js';
import { option } from '../../engine/replay-line.js';
import { paragraph } from '../../engine/words.js';
import { checkReport, lines } from '../../render/view.js';
import type { Handler } from '../handler.js';

export const create: Handler = async (call) => {
  const [workspace, { cwd, shell }] = [await call.workspace(), call.io];
  const { name, path } = await app.newProcedure(workspace, call.args.operands.join(' '), cwd);
  const file = relative(cwd, path);
  return lines(
    `Wrote ${file}`,
    paragraph(`Next: wyrd ${name} --score 40`, !workspace.campaign && option('--procedures', file, shell)),
  );
};

export const list: Handler = async (call) => {
  const data = app.listProcedures(await call.workspace());
  const cells = data.map(({ name, file, summary }) =>
    [name, relative(call.io.cwd, file), summary ?? 'It does not load. See: wyrd procedure check'].map(printable),
  );
  if (data.length > 0) return { header: ['name', 'file', 'summary'], cells, data };
  call.io.warn('there are no procedures yet. Start one with: wyrd procedure new house fear');
};

export const check: Handler = async (call) => {
  const { operands } = call.args;
  const workspace = await call.workspace({ procedures: [...call.args.all('--procedures'), ...operands] });
  const named = operands.length > 0 ? procedureFilesIn(operands.map((word) => resolve(call.io.cwd, word))) : undefined;
  return checkReport(app.checkProcedures(workspace, named), 'procedure');
};
