import { writeFileSync } from 'node:fs';
import { abiModules } from './support/abis.ts';

for (const { path, text } of abiModules()) writeFileSync(path, text);
