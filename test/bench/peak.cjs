// Loaded ahead of the program, to report its peak memory in kilobytes on descriptor 3.
process.on('exit', () => require('node:fs').writeSync(3, `${process.resourceUsage().maxRSS}`));
