import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RecordSplitter } from '../../../src/cli/record-splitter.ts';
import { playRecord as playBlackjack } from '../../../src/sdk/blackjack/record.ts';
import { cardName, parseCard } from '../../../src/sdk/cards/card.ts';
import { RuleError } from '../../../src/sdk/errors.ts';
import { parseStrictJson } from '../../../src/sdk/json.ts';
import { playRecord as playPoker } from '../../../src/sdk/poker/record.ts';
import { settleRecord } from '../../../src/sdk/replay/record.ts';
import { verifyDocument } from '../../../src/sdk/verify/document.ts';
import { readVectors } from '../../support/vectors.ts';
import { verifyText } from '../../support/verify-text.ts';

const AWKWARD = [
  null,
  true,
  -1,
  0,
  0.5,
  5,
  255,
  2 ** 31,
  2 ** 53 - 1,
  1e308,
  '',
  '0',
  '0x',
  'constructor',
  '__proto__',
  '2c',
  'As',
  'draw',
  [],
  [null],
  {},
];
const sum = (amounts) => amounts.reduce((total, amount) => total + (amount ?? 0), 0);

function pathsIn(value, path = []) {
  const keys = value !== null && typeof value === 'object' ? Object.keys(value) : [];
  return keys.flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

/** A sample with one value, anywhere in it, removed, doubled, nudged or replaced. */
function damaged(samples) {
  const paths = samples.map((sample) => pathsIn(sample));
  const replacement = fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...AWKWARD) }, fc.jsonValue({ maxDepth: 1 }));
  const choices = [
    fc.nat(samples.length - 1),
    fc.noBias(fc.nat()),
    fc.constantFrom('remove', 'double', 'nudge', 'replace', 'replace'),
    replacement,
  ];
  return fc.tuple(...choices).map(([index, place, how, value]) => {
    const copy = structuredClone(samples[index]);
    const path = paths[index][place % paths[index].length];
    const [parent, key] = [path.slice(0, -1).reduce((at, step) => at[step], copy), path.at(-1)];
    if (how === 'nudge') parent[key] += 1;
    else if (how === 'replace') parent[key] = value;
    else if (!Array.isArray(parent)) delete parent[key];
    else parent.splice(Number(key), 1, ...(how === 'double' ? [parent[key], parent[key]] : []));
    return copy;
  });
}

/** Every input must give a typed error or an answer that `check` accepts, and the run must see both. */
function fuzz(inputs, work, check, numRuns = 1500) {
  const seen = new Set();
  const property = fc.property(inputs, (input) => {
    let answer;
    try {
      answer = work(input);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      seen.add('refused');
      return;
    }
    check(answer, input);
    seen.add('answered');
  });
  fc.assert(property, { seed: 51, numRuns, endOnFailure: true });
  expect(seen).toEqual(new Set(['refused', 'answered']));
}

const recordsOf = (name) =>
  readVectors(name)
    .slice(0, 60)
    .map(({ record }) => record);

describe('damaged input gets a typed error or a right answer', () => {
  it('as a card', () => {
    const text = fc.string({ unit: fc.constantFrom(...'0129TtjAaCcdhSx ♠'), maxLength: 3 });
    fuzz(text, parseCard, (card, name) => {
      expect(cardName(card).toLowerCase()).toBe(name.trim().toLowerCase().replace('10', 't').replace('♠', 's'));
    });
  });

  it('as the text of records', () => {
    const text = fc.string({
      unit: fc.constantFrom('{', '}', '"a"', ':', '1', '[', ']', ',', '"', '\\', '\n', '{"a":1}'),
      maxLength: 12,
    });
    const read = (input) => {
      const splitter = new RecordSplitter();
      return [...splitter.push(input), ...splitter.end()]
        .filter((piece) => piece.text)
        .map((piece) => [piece.text, parseStrictJson(piece.text, 'record')]);
    };
    fuzz(text, read, (records, input) => {
      for (const [piece, record] of records) expect([input.includes(piece), record]).toEqual([true, JSON.parse(piece)]);
    });
  });

  it('as a Replay record', () => {
    fuzz(damaged(recordsOf('settle')), settleRecord, ({ won, payout }, { wager }) => {
      if (won) expect(payout >= BigInt(wager) && payout * 100n <= BigInt(wager) * 9603n).toBe(true);
      else expect(payout).toBe(0n);
    });
  });

  it('as a poker record', () => {
    fuzz(damaged(recordsOf('poker')), playPoker, (result, record) => {
      expect(result.stacks.every((stack) => stack === null || (Number.isSafeInteger(stack) && stack >= 0))).toBe(true);
      expect(sum(result.stacks) + sum(result.abits ?? [])).toBe(
        sum(record.stacks) + sum(result.abits ? record.abits : []),
      );
    });
  });

  it('as a Blackjack record', () => {
    fuzz(damaged(recordsOf('blackjack')), playBlackjack, ({ dealer, spots }) => {
      const cards = [...dealer, ...spots.flat().flatMap((hand) => hand.cards)];
      expect(new Set(cards).size).toBe(cards.length);
      for (const { stake, returned } of spots.flat()) expect([0, 1, 2, 2.5]).toContain(returned / stake);
    });
  });

  const documents = readdirSync('test/fixtures').filter((file) =>
    /^(receipt|.*-log|.*statement)-v\d+\.json$/.test(file),
  );

  it.each(documents)('as %s', (file) => {
    const text = readFileSync(`test/fixtures/${file}`, 'utf8');
    const check = ({ ok, checks }) =>
      expect(checks.map((step) => step.ok)).toEqual([...checks.slice(1).map(() => true), ok]);
    fuzz(damaged([JSON.parse(text)]), verifyDocument, check, 400);
    fuzz(
      fc.nat(text.length).map((length) => text.slice(0, text.length - length)),
      verifyText,
      check,
      100,
    );
  });
});
