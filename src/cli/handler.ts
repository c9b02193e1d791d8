import type { View } from '../render/view.js';
import type { Call } from './call.js';
import type { Invocation } from './invocation.js';
import type { Io } from './io.js';
import type { Batch } from './rolling.js';

export type Execute = (invocation: Invocation, io: Io, batch?: Batch) => Promise<number>;

/** Gives what to show; or prints it by itself, and gives the exit status. `execute` runs a further command line. */
export type Handler = (call: Call, execute: Execute) => Promise<View | number | undefined>;
