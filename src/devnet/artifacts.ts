import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Abi, type Address, getAddress, type Hex } from 'viem';
import { type LocalClient, mined } from './local-client.ts';

const ARTIFACTS = join(import.meta.dirname, '../../build/artifacts');

export interface Artifact {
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

export async function deployArtifact(client: LocalClient, contract: string, args: unknown[] = []): Promise<Address> {
  const { abi, bytecode } = readArtifact(contract);
  const { contractAddress } = await mined(client, client.deployContract({ abi, bytecode, args }));
  return getAddress(String(contractAddress));
}
