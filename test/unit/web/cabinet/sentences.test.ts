import { beforeEach, expect, it, vi } from 'vitest';
import { loserPoints } from '../../../../src/sdk/replay/board.ts';
import { BOARDS, PAYTABLE } from '../../../../src/sdk/replay/index.ts';
import { phaseOf } from '../../../../src/web/cabinet/game/state.ts';
import { noticeOf } from '../../../../src/web/cabinet/view/notice.ts';
import { statusOf } from '../../../../src/web/cabinet/view/status.ts';
import { naiveLeads, naiveMasks, naiveWins } from '../../../support/paths.ts';
import { seat } from './support/table.ts';

beforeEach(() => void vi.useFakeTimers());

const number = (text) => Number(text.replaceAll(',', ''));

/** Every wording on the screen, lit or spoken, in capitals. */
function sentencesOf({ view, state }) {
  const { title, headline, caption, pays, purse, primary, again, offer, card, sheet, rows } = view();
  const board = [title, headline, caption, pays, purse, primary.name, again?.name, offer?.prose, card?.prose];
  const shown = sheet ? [sheet.prose, sheet.spoken, sheet.rows.map(({ name }) => name)] : board;
  const selected = rows.filter((row) => row.selected && !sheet).map(({ name }) => name);
  return [...shown, selected, statusOf(state()).spoken, noticeOf(state())]
    .flat()
    .filter(Boolean)
    .map((text) => text.toUpperCase());
}

/** What each kind of sentence says, worked out from the state by counting paths one by one. */
function claimsOf({ bet, homeWon, host, stake, showing }, wanted) {
  const lost = loserPoints(bet.board);
  const score = homeWon ? `${13 - lost}-${lost}` : `${lost}-${13 - lost}`;
  const [winner, loser] = homeWon ? ['HOME', 'AWAY'] : ['AWAY', 'HOME'];
  const beats = showing?.beats.slice(0, showing.struck) ?? [];
  const all = naiveMasks(lost);
  const left = all.filter((mask) => beats.every(({ scorer }, at) => ((mask >> at) & 1) === Number(scorer === 'loser')));
  const wins = (masks) => masks.filter((mask) => naiveWins(bet.ticket, mask)).length;
  const price = (0.97 * all.length) / wins(all);
  const worth = (Number(stake) * price * wins(left)) / left.length;
  const isSold = PAYTABLE.some(({ board, ticket }) => board === bet.board && ticket === wanted);
  const last = host.history[0];
  return [
    [/(\w+) WIN (\d+-\d+)\?/, (side, said) => side === winner && said === score],
    [/(?:ON THE|ON|\d ·|\d+:) (\d+-\d+)\b/, (said) => said === score],
    [/IS NOT SOLD ON/, () => !isSold],
    [
      /([\d,]+) OF ([\d,]+) (?:PATHS )?· [\d.]+[%×]/,
      (count, paths) => number(count) === wins(all) && number(paths) === all.length,
    ],
    [
      /([\d,]+) OF ([\d,]+) PATHS (?:STILL )?WIN/,
      (count, paths) => number(count) === wins(left) && number(paths) === left.length,
    ],
    [/(?:·|CHANCE) ([\d.]+)%/, (said) => Math.abs(said - (100 * wins(all)) / all.length) < 0.051],
    [/ ([\d.]+)×/, (said) => Math.abs(said - price) < 0.0051],
    [/IF (\w+) SCORED FIRST/, (side) => side === loser && bet.ticket === 'struck-first'],
    [/IF (\w+) (?:NEVER|EVER|WAS)/, (side) => side === winner],
    [
      /(?:^PAYS|, PAYS|^PLAY ON FOR|STAKE OF 20 PAYS) ([1-9][\d,]*)\b/,
      (said, text) => text.startsWith('STAKE') || number(said) === Math.floor(20 * price + 1e-9),
    ],
    [/^PAYS 0$/, () => wins(left) === 0],
    [/(?:YOU WON|^PAID|CASHED OUT|MAY CASH OUT) ([\d,]+)/, (said) => number(said) === Math.floor(worth + 1e-9)],
    [/YOU WON|★/, () => last.payout > last.wager],
    [/YOU LOST ([\d,]+)/, (said) => worth === 0 && number(said) === Number(stake)],
    [/([\d,.]+),? ROUNDED DOWN/, (said) => Math.abs(number(said) - (showing ? worth : 20 * price)) < 0.011],
    [/^PURSE ([\d,]+)/, (said) => BigInt(number(said)) === host.balance],
    [/HAS NO BREAK/, () => ['came-back', 'struck-first'].includes(bet.ticket) || lost < 4],
  ];
}

it.each(['home', 'away'])('holds every sentence against the state, on each board and screen, when %s won', (winner) => {
  const used = new Set();
  for (const [index, board] of BOARDS.entries()) {
    const table = seat();
    const { cabinet, state } = table;
    const check = (wanted) => {
      const claims = claimsOf(state(), wanted);
      const sentences = sentencesOf(table);
      for (const text of sentences) {
        for (const [kind, [pattern, holds]] of claims.entries()) {
          const found = pattern.exec(text);
          if (found) expect(holds(...found.slice(1), text), `${board}: ${text}`).toBe(true);
          if (found) used.add(kind);
        }
      }
      expect(sentences.some((text) => text.includes('SO THIS IS'))).toBe(
        phaseOf(state()) === 'choosing' && state().bet.ticket !== wanted,
      );
    };
    for (const { ticket } of PAYTABLE.filter((listing) => listing.board === BOARDS.at(index - 1))) {
      cabinet.openLink(`#ticket=${BOARDS.at(index - 1)}.${ticket}&winner=${winner}`);
      for (const act of [
        cabinet.stepBoard,
        cabinet.editStake,
        cabinet.editor.open,
        () => cabinet.openSheet(null),
        cabinet.bet,
        () => vi.advanceTimersByTime(400),
        cabinet.skip,
        index % 2 ? cabinet.cashOut : cabinet.playToEnd,
        cabinet.skip,
        cabinet.share,
        () => cabinet.openSheet(null),
        cabinet.nextBoard,
      ]) {
        act();
        check(ticket);
      }
    }
  }
  // A pattern that no longer meets its sentence would check nothing.
  expect(used.size).toBe(claimsOf(seat().state()).length);
});

/** The same for a ladder, from the hits and the prize of each path. */
function ladderClaimsOf({ bet, stake, showing }) {
  const beats = showing?.beats.slice(0, showing.struck) ?? [];
  const hitsOf = (mask, played = 13) =>
    naiveLeads(mask).filter((lead, at) => at < played && (bet.touch >> BigInt(8 * (at + 1) + (at + 1 - lead) / 2)) & 1n)
      .length;
  const all = naiveMasks(loserPoints(bet.board));
  const left = all.filter((mask) => beats.every(({ scorer }, at) => ((mask >> at) & 1) === Number(scorer === 'loser')));
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const unit = 0.97 / mean(all.map((mask) => bet.prizes[hitsOf(mask)]));
  const priceOf = (mask) => unit * bet.prizes[hitsOf(mask)];
  const chips = (price) => Math.floor(Number(stake) * price + 1e-9);
  const gains = (mask) => chips(priceOf(mask)) > stake;
  const [best, worth] = [Math.max(...left.map(priceOf)), mean(left.map(priceOf))];
  const isShare = (said, holds) => Math.abs(said - (100 * left.filter(holds).length) / left.length) < 0.051;
  return [
    [/(\d+)\+ RINGS/, (least) => all.every((mask) => gains(mask) === hitsOf(mask) >= least)],
    [/^(?:✗ )?(\d+) HITS?(?: ·|\.|$)/, (said) => Number(said) === hitsOf(left[0], beats.length)],
    [/(\d+) HITS? PAYS? /, (said) => all.some((mask) => hitsOf(mask) === Number(said) && priceOf(mask) === best)],
    [/ ([\d.]+)×/, (said) => Math.abs(said - best) < 0.0051],
    [/UP TO ([\d,]+)(?:\.?$| CHIPS)/, (said) => number(said) === chips(best)],
    [/^PAYS ([\d,]+)/, (said) => left.every((mask) => chips(priceOf(mask)) === number(said))],
    [/ANY PRIZE IS ([\d.]+)%/, (said) => isShare(said, (mask) => priceOf(mask) > 0)],
    [/^([\d.]+)% TO (?:BEAT|GAIN)/, (said) => isShare(said, gains)],
    [/NO PRIZE IS IN REACH|YOU LOST/, () => best === 0],
    [/PRIZE IS DECIDED/, () => left.every((mask) => priceOf(mask) === best)],
    [/(?:YOU WON|GOT BACK|^PAID|CASHED OUT|MAY CASH OUT) ([\d,]+)/, (said) => number(said) === chips(worth)],
    [/YOU WON|★/, () => chips(worth) > stake],
  ];
}

it('holds every sentence of a ladder against the state, at each point of its rounds on each board', () => {
  const used = new Set();
  const table = seat(undefined, { random: () => (table.state().host.history.length * 0.37) % 1 });
  const { cabinet, state } = table;
  const check = () => {
    const claims = ladderClaimsOf(state());
    for (const text of sentencesOf(table)) {
      for (const [kind, [pattern, holds]] of claims.entries()) {
        const found = pattern.exec(text);
        if (found) expect(holds(...found.slice(1)), `${state().bet.board}: ${text}`).toBe(true);
        if (found) used.add(kind);
      }
    }
  };
  for (const _ of BOARDS) {
    for (const [index, open] of [
      () => cabinet.ladder.open('ties'),
      cabinet.ladder.random,
      cabinet.ladder.random,
    ].entries()) {
      for (const act of [open, cabinet.ladder.stepRisk, check, cabinet.bet]) act();
      while (phaseOf(state()) !== 'verdict') {
        if (phaseOf(state()) !== 'break') vi.advanceTimersToNextTimer();
        else (index === 1 ? cabinet.cashOut : cabinet.playOn)();
        check();
      }
    }
    cabinet.stepBoard();
  }
  expect(used.size).toBe(ladderClaimsOf(state()).length);
});
