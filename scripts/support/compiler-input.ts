import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const ARTIFACTS = join(import.meta.dirname, '../../build/artifacts');

/** The parts of Hardhat's record of a compiler run that are used here. */
interface BuildInfo {
  input: {
    language: string;
    sources: Record<string, { content: string }>;
    settings: { viaIR: boolean; optimizer: { enabled: boolean; runs: number }; evmVersion: string };
  };
  output: { contracts: Record<string, Record<string, { metadata: string }>> };
}

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

/** The compiler run that last built a shipped contract. */
function buildInfoOf(contract: string): BuildInfo {
  const folder = join(ARTIFACTS, `contracts/${contract}.sol`);
  return readJson(join(folder, readJson(join(folder, `${contract}.dbg.json`)).buildInfo));
}

/** What rebuilds one shipped contract: the compiler's full version, and a standard JSON input with only its sources. */
export function compilerInputOf(contract: string) {
  const path = `contracts/${contract}.sol`;
  const { input, output } = buildInfoOf(contract);
  const metadata: { compiler: { version: string }; sources: object } = JSON.parse(
    output.contracts[path][contract].metadata,
  );
  const sources = Object.fromEntries(Object.keys(metadata.sources).map((name) => [name, input.sources[name]]));
  const outputSelection = { [path]: { [contract]: ['abi', 'evm.bytecode', 'evm.deployedBytecode', 'metadata'] } };
  return {
    name: `${path}:${contract}`,
    compiler: `v${metadata.compiler.version}`,
    input: { language: input.language, sources, settings: { ...input.settings, outputSelection } },
  };
}
