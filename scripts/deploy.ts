// Deploys the Replay facet, or the escrow and its token, and prints the addresses as JSON.
import { Command, InvalidArgumentError } from 'commander';
import * as v from 'valibot';
import { type Address, BaseError, createClient, http } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { getChainId } from 'viem/actions';
import { hardhat } from 'viem/chains';
import { httpUrl, wholeNumber } from '../src/cli/options.ts';
import { deployArtifact } from '../src/devnet/artifacts.ts';
import { type DeployOptions, deployEscrow } from '../src/devnet/escrow/deploy.ts';
import { DeploymentError } from '../src/devnet/escrow/vrf-config.ts';
import { ACCOUNTS } from '../src/devnet/local-client.ts';
import { addressSchema } from '../src/sdk/poker/escrow.ts';
import { bigintSchema, parseWith, wordSchema } from '../src/sdk/schema.ts';

function parsedBy<Output>(schema: v.GenericSchema<unknown, Output>) {
  return (text: string) => {
    const result = v.safeParse(schema, text);
    if (result.success) return result.output;
    throw new InvalidArgumentError(`It ${result.issues[0].message}.`);
  };
}

/** The key comes from the environment, since other users of a machine can read a command line. */
async function deployerOn(rpc: string) {
  const key = process.env.DEPLOYER_KEY;
  if (key) return privateKeyToAccount(parseWith(wordSchema, key, 'DEPLOYER_KEY'));
  if ((await getChainId(createClient({ transport: http(rpc) }))) === hardhat.id) return ACCOUNTS.owner as Address;
  throw new DeploymentError('Set DEPLOYER_KEY to the private key of the account that pays for the deployment.');
}

async function signerOn(rpc: string) {
  return createClient({ account: await deployerOn(rpc), transport: http(rpc) });
}

const print = (addresses: object) => console.log(JSON.stringify(addresses, null, 2));

async function deployFacet({ rpc }: { rpc: string }): Promise<void> {
  const signer = await signerOn(rpc);
  print({ chainId: await getChainId(signer), facet: await deployArtifact(signer, 'Replay') });
}

async function deployEscrowAndToken({ rpc, ...options }: DeployOptions & { rpc: string }): Promise<void> {
  const { deployment, consumerAdded } = await deployEscrow(await signerOn(rpc), { ...options, onDeployed: print });
  if (!consumerAdded) {
    console.error(`Before the first deal, the subscription's owner must add ${deployment.escrow} as a consumer.`);
  }
}

const program = new Command('npm run deploy --')
  .description('Off the local chain, DEPLOYER_KEY holds the key that pays.')
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2));
const command = (name: string, description: string) =>
  program.command(name).description(description).requiredOption('--rpc <url>', "the chain's JSON-RPC address", httpUrl);

command('facet', 'deploy Replay').action(deployFacet);
command('escrow', 'deploy TableEscrow and Jbit')
  .requiredOption('--dealer <address>', "the table service's account", parsedBy(addressSchema))
  .requiredOption('--coordinator <address>', 'the VRF v2.5 coordinator', parsedBy(addressSchema))
  .requiredOption(
    '--subscription <id>',
    'the subscription that pays for words',
    parsedBy(v.pipe(bigintSchema, v.transform(String))),
  )
  .option('--key-hash <hash>', "the gas lane (default: the coordinator's only one)", parsedBy(wordSchema))
  .option(
    '--confirmations <blocks>',
    "how long the oracle waits (default: the coordinator's least)",
    wholeNumber(0, 65_535),
  )
  .option('--link', "pay for words in LINK instead of the chain's coin")
  .action(deployEscrowAndToken);

try {
  await program.parseAsync();
} catch (error) {
  // viem's full message repeats the RPC address, which often holds an access key.
  console.error(error instanceof BaseError ? `${error.shortMessage} ${error.details}` : (error as Error).message);
  process.exitCode = 1;
}
