/**
 * What stands in front of stored bytecode: all that it depends on, the source included. V8's own check is not enough:
 * it accepts bytecode from another release of Node 20, and then crashes (https://github.com/nodejs/node/issues/62781).
 */
export function stampFor(source: Uint8Array): Buffer {
  const { version, versions, platform, arch } = process;
  return Buffer.concat([Buffer.from(`${version} ${versions.v8} ${platform} ${arch} ${source.length}\n`), source]);
}
