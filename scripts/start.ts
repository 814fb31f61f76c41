import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { formatTable } from '../src/cli/output.ts';
import { choosePorts, startStack } from '../src/devnet/stack.ts';

const root = join(import.meta.dirname, '..');

async function start() {
  const ports = await choosePorts(process.env);
  console.log('Building the site and the contracts. The first time takes about a minute.');
  // A build of its own, so that "npm run build" cannot pull the files from under a running site.
  const siteFolder = mkdtempSync(join(tmpdir(), 'replay-site-'));
  process.once('exit', () => rmSync(siteFolder, { recursive: true }));
  await build({ configFile: join(root, 'vite.config.ts'), logLevel: 'warn', build: { outDir: siteFolder } });
  return startStack({ ports, siteFolder, storage: process.env.TABLE_STORAGE ?? join(root, '.wrangler/tables') });
}

const { devnet, escrow, service, site, host, stop } = await start().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exit(1);
});

const addresses = [
  ['Replay, free play', `${site.url}/`],
  ['Replay in the local casino', `${host.url}/`],
  ['Poker 51', `${site.url}/poker/`],
  ['Blackjack 51', `${site.url}/blackjack/`],
  ['Bank', `${site.url}/bank/`],
  ['Verifier', `${site.url}/verify/`],
  ['Table service', service.url],
  ['Chain (JSON-RPC)', devnet.url],
  ['Replay facet', devnet.deployment.game],
  ['VRF coordinator', devnet.deployment.vrf.coordinator],
  ['Table escrow', escrow.deployment.escrow],
  ['Jbit token', escrow.deployment.token],
  ['Dealer', escrow.deployment.dealer],
];
console.log(`\n${formatTable(addresses, 2)}\n\nCtrl-C stops everything.`);

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop().finally(() => process.exit()));
