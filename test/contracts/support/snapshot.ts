import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import hre from 'hardhat';

/** `describe` for gas and size, which mean nothing in a build instrumented for coverage. */
export const describeCosts = hre.__SOLIDITY_COVERAGE_RUNNING ? describe.skip : describe;

/** The gas that a call's own code uses: no transaction base cost and no charge for calldata. */
export async function executionGas(method, ...args) {
  const { to, data } = await method.populateTransaction(...args);
  const options = { disableMemory: true, disableStack: true, disableStorage: true };
  const { failed, structLogs } = await hre.network.provider.send('debug_traceCall', [{ to, data }, 'latest', options]);
  expect(failed).to.equal(false);
  const last = structLogs.at(-1);
  return structLogs[0].gas - last.gas + last.gasCost;
}

export async function bytecodeSize(contract) {
  return ((await hre.artifacts.readArtifact(contract)).deployedBytecode.length - 2) / 2;
}

/** Fails on any drift from test/contracts/snapshots/NAME.json. UPDATE_SNAPSHOTS=1 rewrites the file. */
export function expectSnapshot(name, figures) {
  const file = new URL(`../snapshots/${name}.json`, import.meta.url);
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(file, `${JSON.stringify(figures, null, 2)}\n`);
  const committed = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  expect(figures, 'if this change is meant, run the test with UPDATE_SNAPSHOTS=1').to.deep.equal(committed);
}
