import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Abi, type Address, getAddress, type Hex } from 'viem';
import { deployContract, waitForTransactionReceipt } from 'viem/actions';
import { type Signer, TransactionFailedError } from '../chain/transaction.ts';

const ARTIFACTS = join(import.meta.dirname, '../../build/artifacts');

interface Artifact {
  readonly abi: Abi;
  readonly bytecode: Hex;
}

/** A compiled contract, by name. */
export function readArtifact(contract: string): Artifact {
  const files = readdirSync(ARTIFACTS, { recursive: true, encoding: 'utf8' });
  const file = files.find((path) => basename(path) === `${contract}.json`);
  if (!file) throw new Error(`${contract} has not been compiled. Run "npm run compile" first.`);
  return JSON.parse(readFileSync(join(ARTIFACTS, file), 'utf8'));
}

/** Deploys a compiled contract on any chain, and gives its address and block. */
export async function deployAndLocate(signer: Signer, contract: string, args: unknown[] = []) {
  const { abi, bytecode } = readArtifact(contract);
  const hash = await deployContract(signer, { abi, bytecode, args, chain: signer.chain ?? null });
  const { contractAddress, blockNumber, status } = await waitForTransactionReceipt(signer, { hash });
  if (status !== 'success' || !contractAddress) throw new TransactionFailedError(hash);
  return { address: getAddress(contractAddress), block: Number(blockNumber) };
}

export async function deployArtifact(signer: Signer, contract: string, args: unknown[] = []): Promise<Address> {
  return (await deployAndLocate(signer, contract, args)).address;
}
