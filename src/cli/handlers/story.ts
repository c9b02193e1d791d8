import * as app from '../../app/story.js';
import { toChat } from '../../render/chat.js';
import { recapView } from '../../render/recap.js';
import { lines } from '../../render/view.js';
import type { Handler } from '../handler.js';

export const note: Handler = async (call) =>
  lines(
    `Entry ${(await app.note(await call.campaign(), call.args.operands.join(' '), call.args.has('--secret'))).entry}`,
  );

export const session: Handler = async (call) => {
  const started = await app.startSession(await call.campaign(), call.args.operands.join(' '));
  return lines(`Session ${started.session} begins, in entry ${started.entry}.`);
};

export const recap: Handler = async (call) => {
  const workspace = await call.campaign();
  return recapView(
    app.recap(workspace, { session: call.args.text('--session'), gm: call.args.has('--gm') }),
    workspace.rulebook,
  );
};

export const share: Handler = async (call) => {
  const shared = app.share(await call.campaign(), call.args.operands[0]);
  return { text: () => toChat(shared) };
};
