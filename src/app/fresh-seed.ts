/** 32 characters, so that a byte picks evenly; i, l, o and u are left out as easily misread. */
const LETTERS = '0123456789abcdefghjkmnpqrstvwxyz';

/** Ten characters from the system's secure generator: the one source of chance in wyrd. */
export function freshSeed(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => LETTERS[byte % LETTERS.length]).join('');
}
