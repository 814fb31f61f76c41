// Rehearses escrowed tables on a development chain that is already running.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { httpUrl } from '../src/cli/options.ts';
import { formatTable } from '../src/cli/output.ts';
import { deployRehearsal } from '../src/devnet/rehearsal.ts';
import { describeError, runScript, scriptCommand, stopOnSignal } from './support/command.ts';

async function rehearse({ rpc, settings: file }: { rpc: string; settings: string }): Promise<void> {
  mkdirSync(dirname(file), { recursive: true });
  const { vrf, oracle, settings } = await deployRehearsal(rpc);
  writeFileSync(file, `${JSON.stringify(settings, null, 2)}\n`);

  let lastReport = '';
  oracle.start((error) => {
    // The oracle asks many times a second, so a chain that has stopped would fill the terminal.
    const report = `The oracle could not answer: ${describeError(error)}`;
    if (report !== lastReport) console.error(report);
    lastReport = report;
  });
  stopOnSignal(() => oracle.stop());

  const { escrow, token, dealer } = settings.escrow.deployment;
  const rows = [
    ['VRF coordinator', vrf.coordinator],
    ['Subscription', vrf.subscription],
    ['Table escrow', escrow],
    ['Jbit token', token],
    ['Dealer', dealer],
  ];
  console.log(`${formatTable(rows, 2)}\n\nTo play, run this in another terminal:`);
  console.log(`  npm run serve -- --settings ${file} --storage build/rehearsal-storage`);
  console.log('The oracle answers until you press Ctrl-C.');
}

await runScript(
  scriptCommand('rehearse', 'Deploys a VRF coordinator, a subscription and the escrow, and runs the oracle.')
    .requiredOption('--rpc <url>', "a development chain's JSON-RPC address", httpUrl)
    .option('--settings <file>', 'where to write the settings for "npm run serve"', 'build/rehearsal.json')
    .action(rehearse),
);
