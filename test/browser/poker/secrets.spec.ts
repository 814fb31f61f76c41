import type { WebSocketRoute } from '@playwright/test';
import { toWord } from '../../../src/sdk/bytes.ts';
import { cardName } from '../../../src/sdk/cards/card.ts';
import { pokerGame } from '../../../src/sdk/poker/table-game.ts';
import { makeDeck } from '../../../src/sdk/table/deal.ts';
import { TIMING } from '../../../src/sdk/table/limits.ts';
import { TableMachine } from '../../../src/sdk/table/machine.ts';
import { emptyTable } from '../../../src/sdk/table/state.ts';
import { viewTable } from '../../../src/sdk/table/view.ts';
import { stackedDeck } from '../../support/poker.ts';
import { expect, test } from '../support/tables.ts';
import { botPlays, deal, felt, options, panel, press, spoken, tableAt } from './support.ts';

const NOW = Date.UTC(2026, 0, 1);

/** What seat 0 is sent at each step of one hand. A live service cannot be given a deck, so its machine runs here. */
function trafficOf(theirs: string, theirDraws: string, seed: number) {
  const machine = new TableMachine(pokerGame, emptyTable(pokerGame, NOW), NOW, TIMING);
  for (const [seat, name] of ['Ada', 'Bo'].entries()) machine.sit(seat, { name, key: name, buyIn: name, paidIn: 800 });
  const cards = stackedDeck(0, ['As Kd 9h 5c 3s', theirs], `${theirDraws} Ah`).map(cardName).join(' ');
  machine.startRound([0, 1], () => ({ ...makeDeck(toWord(seed), toWord(seed)), cards }));
  const sent = () => [
    ...machine.log.map((entry, index) => JSON.stringify({ type: 'entry', index, entry })),
    JSON.stringify({ type: 'view', now: NOW, view: viewTable(pokerGame, machine.table, 0, TIMING) }),
  ];
  const steps = [sent()];
  for (const move of ['bet 2', 'call', `draw ${theirs.slice(0, 5)}`, 'draw 3s', 'check', 'check']) {
    machine.move(machine.table.turn.seat, machine.table.at, move);
    steps.push(sent());
  }
  return steps;
}

test('two deals that differ in the other seat’s cards look alike until the end, and differ after it', async ({
  casino,
  profile,
}) => {
  const deals = [trafficOf('2d 7h Qs Qc Qd', 'Js Jd', 1), trafficOf('Tc 8d 6s 4h 2h', 'Ac Ad', 2)];
  const markups: string[][] = [];
  for (const steps of deals) {
    const { page } = await profile();
    await page.clock.setFixedTime(NOW);
    let socket: WebSocketRoute;
    await page.routeWebSocket(/\/socket\b/, (route) =>
      route.onMessage(() => {
        socket = route;
      }),
    );
    await page.goto(`${casino.site}/poker/#table=${'a'.repeat(32)}`);
    await expect.poll(() => Boolean(socket)).toBe(true);
    const markup: string[] = [];
    for (const [moves, messages] of steps.entries()) {
      for (const message of messages) socket.send(message);
      await expect(spoken(page).getByText(/^(Hand 1\.|(Ada|Bo) (bets|calls|draws|checks))/)).toHaveCount(moves + 1);
      markup.push(await page.getByRole('main').innerHTML());
    }
    markups.push(markup);
  }

  const traffic = deals.map((steps) =>
    steps.map((messages) => messages.join().replace(/"(salt|deck)Hash":"\w+"/g, '')),
  );
  for (const [one, other] of [traffic, markups]) {
    expect(one.slice(0, -1)).toEqual(other.slice(0, -1));
    expect(new Set(one).size).toBe(7);
    expect(one.at(-1)).not.toEqual(other.at(-1));
  }
  expect(markups.map((markup) => markup.at(-1).includes('aria-label="queen of spades"'))).toEqual([true, false]);
  expect(markups[1].at(-1)).toContain('Ada wins the pot of 6.00 (pair of aces; the kicker decides, king over six).');
});

test('the browser catches a table that logs another deck than it committed to', async ({ casino, profile }) => {
  const table = await tableAt(casino);
  const ada = await profile();
  const { page, wire } = ada;
  await table.join(ada, 'Ada', '8');
  const bo = await table.bot('Bo', 800);
  wire.tamper = (message) => {
    if (message.view?.round === 1 && message.view.deck) message.view.deck.deckHash = toWord(51);
    return message;
  };
  await deal(1, ada);
  await botPlays(bo, 'fold');
  await expect(options(page).getByRole('alert')).toContainText('Hand 1 failed this browser’s check.');

  await deal(2, ada);
  await press(page, 'Fold');
  await expect(felt(page)).toContainText('Hand 2 · Hand over');
  await expect(panel(page, 'Last hand').getByRole('alert')).toHaveText(
    `✗ Check failed. Hand 1: commitment: The commitment shown to you was ${toWord(51)}.`,
  );
  await expect(panel(page, 'Hand history').getByRole('listitem')).toHaveText([
    /^Hand 2.*✓ checked/,
    /^Hand 1.*✗ check failed/,
  ]);
  bo.socket.close();
});
