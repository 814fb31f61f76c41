import { beforeEach, expect, it, vi } from 'vitest';
import { createDemoHost } from '../../../../src/bridge/demo.ts';
import { phaseOf } from '../../../../src/web/cabinet/game/state.ts';
import { HOODED } from '../../../../src/web/cabinet/render/inks.ts';
import { composePoster } from '../../../../src/web/cabinet/render/poster.ts';
import { composeScene } from '../../../../src/web/cabinet/render/scene.ts';
import { statusOf } from '../../../../src/web/cabinet/view/status.ts';
import { layoutAt } from './support/picture.ts';
import { liveRound, scriptedCasino, seat } from './support/table.ts';

beforeEach(() => void vi.useFakeTimers());

/** Plays free rounds of 50 until one ends as wanted, and copies its link. */
async function shared(choose, atBreak, isWanted) {
  const table = seat(createDemoHost(() => new Uint8Array(32).fill(7)));
  const { cabinet, page, state } = table;
  cabinet.setStake(50n);
  do {
    choose(cabinet);
    for (const press of ['bet', 'skip', atBreak, 'skip']) cabinet[press]();
  } while (!isWanted(state().host.history[0]));
  cabinet.share();
  await cabinet.copyLink();
  return { ...table, round: state().host.history[0], link: new URL(page.copy.mock.lastCall[0]).hash };
}

const line = (cabinet) => cabinet.ladder.open('line');
const menu = (cabinet) => cabinet.select('came-back');

it.each([
  ['a menu win', menu, 'playToEnd', ({ payout }) => payout > 0n],
  ['a lost line', line, 'playToEnd', ({ payout }) => payout === 0n],
  ['a low rung', line, 'playToEnd', ({ payout }) => payout > 0n && payout < 50n],
  ['a cash-out', line, 'cashOut', ({ status }) => status === 'cashed-out'],
])('shares %s as a picture, and as a link that replays it unconfirmed and offers the bet', async (_, ...how) => {
  const { view, round, link } = await shared(...how);
  const picture = composePoster(view(), view().sheet.poster);
  expect([picture.misprints, picture.lamps.includes(HOODED)]).toEqual([[], round.payout > 50n]);
  expect(view().sheet.poster.facts.map(({ text }) => [text].flat()[0])).toEqual(
    expect.arrayContaining(['50 CHIPS', `${round.payout} CHIPS`]),
  );

  const friend = seat(scriptedCasino());
  friend.cabinet.openLink(link);
  vi.runAllTimers();
  expect(friend.view()).toMatchObject({ bet: round.bet, beats: view().beats, verdict: view().verdict, results: [] });
  expect(statusOf(friend.state()).spoken).toBe(
    `This link says that a free bet of 50 chips paid ${round.payout} chips. That is unconfirmed until you check it.`,
  );
  const { href } = friend.view().tools.at(-1);
  const [checked, own] = [href, round.receiptLink].map((text) =>
    JSON.parse(Buffer.from(text.split('=')[1], 'base64url')),
  );
  expect(checked).toEqual(own);
  for (const size of [
    [768, 456],
    [320, 400],
  ])
    expect(composeScene(friend.view(), layoutAt(...size), 0, true).frame.misprints).toEqual([]);
  expect([friend.state().visit.rounds, friend.host.reveal.mock.calls]).toEqual([0, []]);
  friend.view().again.run();
  expect(friend.host.bet.mock.lastCall.slice(0, 2)).toEqual([round.bet, 1_000_000n]);
});

it('refuses a link that is cut short or does not add up, and lets no stranger speak through its token', async () => {
  const { link } = await shared(menu, 'skip', ({ payout }) => payout > 0n);
  const receipt = JSON.parse(Buffer.from(/=([^&]+)/.exec(link)[1], 'base64url'));
  const edited = (fields) => `#round=${Buffer.from(JSON.stringify({ ...receipt, ...fields })).toString('base64url')}`;
  for (const [fragment, cause] of [
    [link.slice(0, 200), 'Part of it is missing'],
    [edited({ payout: '9000' }), 'Its payout does not follow'],
    [edited({ wager: '0', payout: '0' }), 'Its payout does not follow'],
    [edited({ mask: 1 }), 'starts no game'],
    [edited({ version: 9 }), 'missing or changed'],
  ]) {
    const { cabinet, state } = seat();
    cabinet.openLink(fragment);
    expect([phaseOf(state()), state().notice]).toEqual(['choosing', expect.stringContaining(cause)]);
  }
  const { cabinet, state } = seat();
  cabinet.openLink(edited({ token: { symbol: 'send us your secret words', decimals: 0 } }));
  cabinet.skip();
  expect(statusOf(state()).spoken).toContain('bet of 50 tokens');
});

it('pictures a forfeit as one, with no stars, and cuts an amount that has 18 decimals', () => {
  const round = liveRound('LL', { status: 'forfeited', payout: 5_762_160_000_000_000_123n }, 10n ** 18n);
  const { cabinet, view } = seat(scriptedCasino({ round, token: { symbol: 'T', decimals: 18 } }));
  cabinet.skip();
  cabinet.share();
  expect(view().sheet.poster.headline[0]).toBe('A BET OF 1 FORFEITED FOR ~5.762 T');
  expect(view().sheet.spoken).toContain('paid 5.762160000000000123 T');
});

it('says what the clipboard did with the picture', async () => {
  const { cabinet, page, view } = await shared(menu, 'skip', () => true);
  await cabinet.copyPicture();
  expect(view().sheet.prose).toEqual(['Picture copied.']);
  page.copyPicture.mockRejectedValue(new Error('denied'));
  await cabinet.copyPicture();
  expect(view().sheet.prose).toEqual(['The browser refused. Right-click the picture to copy it.']);
});
