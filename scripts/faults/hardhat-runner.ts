// One compiler, chain and Mocha for all trials.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { CompilerOutput, HardhatRuntimeEnvironment } from 'hardhat/types';
import Mocha from 'mocha';
import type { Suite } from './suites.ts';
import { type Finding, failure, serveTrials } from './trial.ts';

const require = createRequire(import.meta.url);
require('hardhat/register');
const hre: HardhatRuntimeEnvironment = require('hardhat');
const { getArtifactFromContractOutput } = require('hardhat/internal/artifacts');
const { clearSnapshots } = require('@nomicfoundation/hardhat-network-helpers');
const solc = require('solc');

// As under coverage: the build is not the shipped one, so the tests leave out sweeps, gas and size.
Object.assign(hre, { __SOLIDITY_COVERAGE_RUNNING: true });
hre.config.networks.hardhat.allowUnlimitedContractSize = true;

const [{ version, settings }] = hre.config.solidity.compilers;
const PARTS = ['object', 'opcodes', 'sourceMap', 'linkReferences', 'immutableReferences'];
const CODE = PARTS.flatMap((part) => [`evm.bytecode.${part}`, `evm.deployedBytecode.${part}`]);
const outputSelection = { '*': { '': ['ast'], '*': ['abi', 'evm.methodIdentifiers', ...CODE] } };

/** Rebuilds a suite's artifacts, or gives the compiler's complaint. */
async function build({ builds: files = [], viaIR = false, optimized = false }: Suite): Promise<string | undefined> {
  const sources: Record<string, { content: string }> = {};
  const read = (file: string) => {
    sources[file] = { content: readFileSync(existsSync(file) ? file : require.resolve(file), 'utf8') };
    return { contents: sources[file].content };
  };
  for (const file of files) read(file);
  const input = {
    language: 'Solidity',
    sources,
    settings: { ...settings, viaIR, optimizer: { enabled: optimized }, outputSelection },
  };
  const output: CompilerOutput & { errors?: { severity: string; formattedMessage: string }[] } = JSON.parse(
    solc.compile(JSON.stringify(input), { import: read }),
  );
  const error = output.errors?.find(({ severity }) => severity === 'error');
  if (error) return error.formattedMessage;

  for (const file of files) {
    for (const [name, contract] of Object.entries(output.contracts[file])) {
      await hre.artifacts.saveArtifactAndDebugFile(getArtifactFromContractOutput(file, name, contract));
    }
  }
  await hre.network.provider.send('hardhat_reset');
  await clearSnapshots();
  // Lets the chain name the new code's custom errors.
  await hre.network.provider.send('hardhat_addCompilationResult', [version, input, output]);
  return undefined;
}

/** A module loads once, so each file's Mocha is kept and run again. */
const loaded = new Map<string, Mocha>();

async function runFile(file: string): Promise<Finding | undefined> {
  let mocha = loaded.get(file);
  if (!mocha) {
    mocha = new Mocha({ ...hre.config.mocha, bail: true, reporter: Mocha.reporters.Base });
    await mocha.cleanReferencesAfterRun(false).addFile(resolve(file)).loadFilesAsync();
    loaded.set(file, mocha);
  }
  let finding: Finding | undefined;
  await new Promise((done) => {
    // The chain's traces are freed only with their small JavaScript handles, which the collector is in no hurry about.
    const sweeper = setInterval(() => process.memoryUsage.rss() > 1e9 && gc?.(), 1000);
    const runner = mocha.run(() => done(clearInterval(sweeper)));
    runner.on('fail', (test, error) => {
      finding ??= failure(`${file} > ${test.title}`, error.message);
    });
  });
  return finding;
}

serveTrials(async (suite) => {
  const complaint = await build(suite);
  if (complaint) return { outcome: 'uncompilable', detail: complaint };
  for (const file of suite.tests) {
    const finding = await runFile(file);
    if (finding) return finding;
  }
  return { outcome: 'passed' };
});
