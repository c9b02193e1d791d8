import { FileError } from '../campaign/file-error.js';
import { Refusal } from '../engine/refusal.js';
import { EXIT, type Io, Stopped } from './io.js';

export function statusFor(error: unknown): number {
  return error instanceof Refusal ? EXIT.badInput : error instanceof FileError ? EXIT.file : EXIT.bug;
}

/** Says what went wrong, never as a stack trace, and gives the exit status. */
export function report(error: unknown, io: Io): number {
  if (error instanceof Stopped) return EXIT.resolved;
  const status = statusFor(error);
  const message = error instanceof Error ? error.message : String(error);
  io.warn(status === EXIT.bug ? `this is a fault in wyrd, not in what you typed: ${message}` : message);
  return status;
}
