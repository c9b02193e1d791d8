// By path, since Node's first URL costs a fiftieth of a roll's time.

import { join } from 'node:path';

export const packageFile = (path: string): string => join(__filename, '../../..', path);
