// For the libraries. The program is built with cli/native/random-bytes.ts in this file's place.

export const randomBytes = (count: number): Uint8Array => crypto.getRandomValues(new Uint8Array(count));
