import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { faultsAt, plant } from '../../../scripts/faults/fault.ts';
import { sample } from '../../../scripts/faults/select.ts';
import { soliditySites } from '../../../scripts/faults/solidity-sites.ts';
import { failure } from '../../../scripts/faults/trial.ts';
import { typescriptSites } from '../../../scripts/faults/typescript-sites.ts';
import { needsAttention, verdictOn } from '../../../scripts/faults/verdict.ts';

const summary = (faults) => faults.map(({ line, within, faulty }) => `${line} ${within}: ${faulty}`);

describe('fault sites', () => {
  it('are found in TypeScript, but not in comments, strings or type arguments', () => {
    const folder = mkdtempSync(join(tmpdir(), 'fault-sites-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'sample.ts');
    const source = `// a < b
      const label = (name: string, list: Array<number>) => name + ' - 1' + list.length;
      const share = (pot: bigint, ways: bigint) => pot / ways;
      const part = (cents: number) => Math.floor(cents / 4);
      function isShort(cents: number) { return Math.min(cents - 1, 9) < 100; }`;
    writeFileSync(file, source);
    expect(summary(faultsAt(file, source, typescriptSites([file])(file)))).toEqual([
      '3 share: ((pot + ways - 1n) / ways)',
      '4 part: Math.ceil(cents / 4)',
      '5 isShort: Math.min(cents - 1, 9) <= 100',
      '5 isShort: Math.min(cents - 1, 9) < 99',
      '5 isShort: Math.max(cents - 1, 9)',
      '5 isShort: cents + 1',
      '5 isShort: cents - 2',
    ]);
  });

  it('are found in Solidity, and planted in place', () => {
    const source = `pragma solidity >=0.8.0; // a < b
      library L { function f(uint a) internal { if (a >= 1) a += Math.max(a / 3, a << 2); } }`;
    const faults = faultsAt('L.sol', source, soliditySites(source));
    expect(summary(faults)).toEqual([
      '2 f: a > 1',
      '2 f: a >= 0',
      '2 f: a -= Math.max(a / 3, a << 2)',
      '2 f: Math.min(a / 3, a << 2)',
      '2 f: ((a + 3 - 1) / 3)',
    ]);
    expect(plant(source, faults[0])).toBe(source.replace('a >= 1', 'a > 1'));
  });

  it('are sampled by the seed alone', () => {
    const items = Array.from({ length: 100 }, (_, index) => index);
    expect(sample(items, 5, 1)).toHaveLength(5);
    expect(sample(items, 10, 1)).toEqual(expect.arrayContaining(sample(items, 5, 1)));
    expect(sample(items, 5, 2)).not.toEqual(sample(items, 5, 1));
  });
});

describe('a verdict', () => {
  it.each([
    ['failed', false, 'caught', false],
    ['hung', false, 'caught', false],
    ['uncompilable', false, 'uncompilable', false],
    ['timed out', false, 'undecided', true],
    ['passed', false, 'survived', true],
    ['passed', true, 'equivalent', false],
    ['failed', true, 'wrongly listed', true],
  ])('on a run that %s, listed as equivalent: %s, is %s', (outcome, listed, verdict, fails) => {
    expect(verdictOn(outcome, listed)).toBe(verdict);
    expect(needsAttention(verdict)).toBe(fails);
  });

  it("does not take either runner's timeout for a failure", () => {
    expect(failure('a test', 'Test timed out in 240000ms.').outcome).toBe('timed out');
    expect(failure('a test', 'Timeout of 300000ms exceeded.').outcome).toBe('timed out');
    expect(failure('a test', "expected 'timeout' to be 'fold'").outcome).toBe('failed');
  });
});
