// The program's entry.

import { join } from 'node:path';
import { Parts } from './parts.js';

new Parts(join(__dirname, 'parts'), require).load('./main.js');
