import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readArtifact } from '../../src/devnet/artifacts.ts';

const ROOT = join(import.meta.dirname, '../..');

const SHIPPED = readdirSync(join(ROOT, 'contracts'))
  .filter((file) => file.endsWith('.sol'))
  .map((file) => basename(file, '.sol'));

/** Each generated module: its path from the root, and the contract that it describes. */
const MODULES = [
  ...SHIPPED.map((contract) => ({ folder: 'src/chain/abi', contract })),
  ...['LocalCasinoHost', 'ChosenWordProvider', 'TestToken', 'VRFCoordinatorV2_5'].map((contract) => ({
    folder: 'src/devnet/abi',
    contract,
  })),
];

/** The text that each ABI module must have, given the present build. */
export function abiModules(): { path: string; text: string }[] {
  return MODULES.map(({ folder, contract }) => {
    const words = contract.replace('V2_5', '').split(/(?=[A-Z][a-z])/);
    const name = [words[0].toLowerCase(), ...words.slice(1), 'Abi'].join('');
    const items = readArtifact(contract).abi.map((item) => `  ${JSON.stringify(item)},\n`);
    return {
      path: join(ROOT, folder, `${words.join('-').toLowerCase()}.ts`),
      text: `// Generated from ${contract}.sol by "npm run compile".\nexport const ${name} = [\n${items.join('')}] as const;\n`,
    };
  });
}
