import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { formatTable } from '../src/cli/output.ts';
import { addressesOf } from '../src/devnet/addresses.ts';
import { choosePorts, startStack } from '../src/devnet/stack.ts';
import { stopOnSignal } from './support/command.ts';
import { buildPrivateSite } from './support/private-site.ts';

const root = join(import.meta.dirname, '..');
const addressesFile = resolve(process.env.ADDRESSES_FILE ?? join(root, 'build/addresses.json'));
const gameUrl = process.env.GAME_URL || undefined;

async function start() {
  if (gameUrl && !(URL.canParse(gameUrl) && /^https?:\/\//i.test(gameUrl))) {
    throw new Error(`GAME_URL must be an address that starts with http:// or https://, not "${gameUrl}".`);
  }
  const ports = await choosePorts(process.env);
  console.log('Building the site and the contracts. The first time takes about a minute.');
  const siteFolder = await buildPrivateSite();
  const storage = process.env.TABLE_STORAGE ?? join(root, '.wrangler/tables');
  const stack = await startStack({ ports, siteFolder, storage, gameUrl });
  const addresses = addressesOf(stack);
  try {
    mkdirSync(dirname(addressesFile), { recursive: true });
    writeFileSync(addressesFile, `${JSON.stringify(addresses, null, 2)}\n`);
  } catch (error) {
    await stack.stop();
    throw new Error(
      `The addresses cannot be written: ${(error as Error).message}. Set ADDRESSES_FILE to another path.`,
    );
  }
  // The chain ends with this process, so a file that outlived it would name contracts that are gone.
  process.once('exit', () => rmSync(addressesFile, { force: true }));
  return { ...addresses, stop: stack.stop };
}

const { site, hostPage, tableService, rpc, casino, vrfCoordinator, escrow, stop } = await start().catch(
  (error: Error) => {
    console.error(`error: ${error.message}`);
    process.exit(1);
  },
);

const rows = [
  ['Replay, free play', `${site}/`],
  ['Replay in the local casino', `${hostPage}/`],
  ...(gameUrl ? [['Game that it frames', gameUrl]] : []),
  ['Poker 51', `${site}/poker/`],
  ['Blackjack 51', `${site}/blackjack/`],
  ['Bank', `${site}/bank/`],
  ['Verifier', `${site}/verify/`],
  ['Table service', tableService],
  ['Chain (JSON-RPC)', rpc],
  ['Casino', casino.casino],
  ['Casino vault', casino.vault],
  ['Casino token (chUSD)', casino.token],
  ['Replay facet', casino.game],
  ['VRF coordinator', vrfCoordinator],
  ['Table escrow', escrow.escrow],
  ['Jbit token', escrow.token],
  ['Dealer', escrow.dealer],
];
console.log(`\n${formatTable(rows, 2)}\n\nPrograms can read these from ${addressesFile}.\nCtrl-C stops everything.`);

stopOnSignal(stop);
