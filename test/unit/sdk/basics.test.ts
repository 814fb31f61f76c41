import { keccak256 as viemKeccak } from 'viem';
import { describe, expect, it } from 'vitest';
import { keccak256, toBytes, toHex, toWord } from '../../../src/sdk/bytes.ts';
import { formatJbits } from '../../../src/sdk/cents.ts';
import { MalformedInputError, RefusedActionError, RuleError } from '../../../src/sdk/errors.ts';
import { makeReport } from '../../../src/sdk/verify/report.ts';

describe('bytes', () => {
  it('go to hex and back', () => {
    expect(toHex(toBytes('0x00Ff10'))).toBe('0x00ff10');
    expect(toWord(258)).toBe(`0x${'0'.repeat(61)}102`);
  });

  it('are hashed joined end to end', () => {
    expect(keccak256('0x01', '0x0203')).toBe(viemKeccak('0x010203'));
  });

  it.each(['0x1', '12', '0xzz'])('refuse %s', (hex) => {
    expect(() => toBytes(hex)).toThrow(MalformedInputError);
  });
});

it('writes cents as jbits', () => {
  expect([0, 5, 1250, -5, -100].map(formatJbits)).toEqual(['0.00', '0.05', '12.50', '-0.05', '-1.00']);
});

it('keeps the index and the cause of a refused action', () => {
  const cause = new RuleError('Nothing is owed.');
  expect(new RefusedActionError(3, cause)).toMatchObject({
    refusedAt: 3,
    cause,
    message: 'Action 3 is refused: Nothing is owed.',
  });
});

it('ends a report at the first check that fails', () => {
  const [pass, fail] = [true, false].map((ok) => ({ name: 'Step', ok, detail: '' }));
  expect(makeReport('Log', [pass, pass])).toMatchObject({ subject: 'Log', ok: true, checks: [pass, pass] });
  expect(makeReport('Log', [pass, fail, pass])).toMatchObject({ subject: 'Log', ok: false, checks: [pass, fail] });
});
