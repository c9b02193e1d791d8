// seedrandom publishes types for its index alone, which loads all seven of its generators.
declare module 'seedrandom/lib/tychei.js' {
  export default function tychei(seed: string): { double(): number };
}
