import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { toWord } from '../../../../src/sdk/bytes.ts';
import { verifyDocument } from '../../../../src/sdk/index.ts';
import { alsoTrusting, headlineOf, makeReport } from '../../../../src/sdk/verify/report.ts';

const read = (file) => JSON.parse(readFileSync(`test/${file}.json`, 'utf8'));
const demo = read('fixtures/receipt-v1');
const chosenWord = { ...demo, source: { ...demo.source, seed: undefined }, word: toWord(0), pathId: 0, mask: 31 };

it.each([
  ['a made-up receipt', read('vectors/made-up-receipt'), /ever played.*no chain was asked/],
  ['a demo receipt with a chosen word', chosenWord, /seed is still secret, so they could have been chosen/],
  ['a revealed reel', demo, /was on show before the bet: the seed proves .* anyone can make up a reel/],
  ['a demo receipt with another stake', { ...demo, wager: '40', payout: '640' }, /this ticket and this stake/],
  ['a demo receipt with another ticket', { ...demo, ticket: 'came-back', payout: '34' }, /this ticket and this stake/],
  ['a receipt that names its transaction', read('fixtures/receipt-v1-transaction'), /no chain was asked/],
  ['a poker log', read('fixtures/poker-log-v1'), /names, times and moves.*shown before play/],
  ['a Blackjack log', read('fixtures/blackjack-log-v1'), /names, times and moves.*shown before play/],
  ['a bank statement', read('fixtures/bank-statement-v1'), /nobody signed it/],
])('finds %s no more than consistent, and says what it trusted', (_, document, trusted) => {
  const report = verifyDocument(document);
  expect(report).toMatchObject({ ok: true, standing: 'consistent' });
  expect(report.trusted.join(' ')).toMatch(trusted);
  expect(headlineOf(report)).toMatch(/^Consistent, but not confirmed\./);
});

it("marks the steps that prove nothing, such as a receipt's own word on its VRF proof", () => {
  const { checks } = verifyDocument(read('vectors/made-up-receipt'));
  expect(checks.filter(({ assumed }) => assumed).map(({ name }) => name)).toEqual([
    'Word (taken as given)',
    "Host's VRF verdict",
  ]);
});

it.each(['poker', 'blackjack'])('says that it checked nothing in an empty %s log', (game) => {
  const report = verifyDocument({ ...read('vectors/log-with-no-hands'), format: `replay-casino/${game}-log` });
  expect([report.ok, report.trusted, headlineOf(report)]).toEqual([
    true,
    [],
    expect.stringMatching(/^Nothing was checked/),
  ]);
});

it('gives a failed report no standing and no trust', () => {
  const report = alsoTrusting(verifyDocument({ ...demo, payout: '1' }), 'that the node is honest');
  expect([report.standing, report.trusted, headlineOf(report)]).toEqual([
    'failed',
    [],
    'Not verified. Step 7 fails: Payout.',
  ]);
});

it('heads a confirmed report as such', () => {
  const pass = { name: 'Word', ok: true, detail: '' };
  const report = alsoTrusting(makeReport('Round', [pass, pass], { standing: 'confirmed', trusted: ['a'] }), 'b');
  expect([headlineOf(report), report.trusted]).toEqual([
    'Confirmed on chain. All 2 checks pass. It was taken on trust:',
    ['a', 'b'],
  ]);
});

it('counts no step that was taken as given among those that agree', () => {
  expect(headlineOf(verifyDocument(read('vectors/made-up-receipt')))).toContain(
    '5 steps agree, and 2 could not be checked.',
  );
});

it('heads a proven fault with the fault, and an unproven one without it', () => {
  const basis = { standing: 'confirmed', trusted: [], finding: 'The dealer cheated.' };
  const headline = (ok) => headlineOf(makeReport('Charge', [{ name: 'Signature', ok, detail: '' }], basis));
  expect([headline(true), headline(false)]).toEqual([
    'Confirmed on chain. The dealer cheated.',
    'Not verified. Step 1 fails: Signature.',
  ]);
});

it('can still be given to map, which passes an index too', () => {
  expect([demo, demo].map(verifyDocument).map(({ ok }) => ok)).toEqual([true, true]);
});
