import { expect, it } from 'vitest';
import { toWord } from '../../src/sdk/bytes.ts';
import { cardName } from '../../src/sdk/cards/card.ts';
import { replayEntry } from '../../src/sdk/poker/log.ts';
import { parsePokerLog } from '../../src/sdk/poker/verify.ts';
import type { HandView } from '../../src/sdk/poker/view.ts';
import { keyOf } from '../../src/service/room/commands.ts';
import { seededRandom } from '../../src/studies/random.ts';
import { legalMoves } from '../support/poker-moves.ts';
import { fetchLog, type TableClient } from '../support/table-client.ts';
import { onTurn, playHand, runService, SEEDED_WORKER } from './support/service.ts';

const HANDS = 60;
const service = runService({ main: SEEDED_WORKER });

function chooser(seed: number) {
  const random = seededRandom(seed, 'moves');
  return (hand: HandView) => {
    const moves = legalMoves(hand).filter((move) => !['bet 4', 'bet 8'].includes(move));
    return moves[random.below(moves.length)];
  };
}

/** Makes the table speak about a hand in every way it can: a first sync, and each kind of refusal. */
async function provoke(table: string, actor: TableClient, other: TableClient): Promise<TableClient[]> {
  const extras = [await service.connect(table).watch(), await service.connect(table, actor.token).resume()];
  await extras[1].move('draw As Ah');
  await extras[1].command({ type: 'move', at: 0, move: 'fold' });
  await extras[1].ask('{"type":"move"}', 'error');
  await other.move('draw As');
  await extras[0].sit('Late', 0);
  const stranger = service.connect(table);
  await stranger.ask({ type: 'hello', token: stranger.token }, 'error');
  for (const extra of extras) extra.socket.close();
  return [...extras, stranger];
}

it(`sends no socket a card, salt or token that it may not see, over ${HANDS} seeded hands`, async () => {
  const table = await service.open();
  const players = [0, 1, 2, 3].map((seat) => Object.assign(service.connect(table), { secret: toWord(seat) }));
  const sockets = [...players, await service.connect(table).watch()];
  for (const [seat, player] of players.entries()) {
    player.contributes = false;
    await player.sit(`Player ${seat}`, 10_000);
  }
  await players[0].move('add-riemann');
  for (const player of players) await Object.assign(player, { contributes: true }).resume();

  const choose = chooser(1);
  for (let turn = 0; players.every(({ view }) => view.logged < HANDS); turn++) {
    const actor = await onTurn(players);
    if (turn % 23 === 0) sockets.push(...(await provoke(table, actor, players[players[0] === actor ? 1 : 0])));
    expect(await actor.move(choose(actor.view.play.hand as HandView))).toMatchObject({ ok: true });
    if (turn % 23 === 0) expect((await fetchLog(service.url, table)).entries.length).toBe(actor.view.logged);
  }
  await onTurn(players);
  for (const player of players) await player.command({ type: 'leave' });
  await players[0].first('cash-out');

  const entries = parsePokerLog(await fetchLog(service.url, table));
  const histories = entries.map(replayEntry);
  const tokens = sockets.flatMap(({ token }) => [token, keyOf(token)]);
  expect(entries.filter(({ riemann }) => riemann).length).toBeGreaterThan(HANDS / 2);
  let ownCards = 0;

  for (const { messages, token } of sockets) {
    const seat = players.findIndex((player) => player.token === token);
    let finished = 0;
    for (const message of messages) {
      // A finished hand is public, provided that it is sent only once it is finished.
      if (message.type === 'entry') {
        expect(message.entry).toEqual(entries[message.index]);
        finished = message.index + 1;
        continue;
      }
      const view = message.type === 'view' ? message.view : null;
      if (view) {
        expect(view.logged).toBe(finished);
        expect(view.round).toBe(finished + (view.turn ? 1 : 0));
      }
      const text = JSON.stringify(message);
      const hashes = [entries[finished]?.deck.saltHash, view?.deck?.saltHash, view?.deck?.deckHash, view?.nextSaltHash];
      const { salt, word, contributions } = entries[finished]?.deck ?? { contributions: [] };
      const secrets = [...tokens, salt, word, ...contributions];
      const leaked = (text.match(/[0-9a-f]{40,}/g) ?? [])
        .map((digits) => `0x${digits}` as const)
        .filter((hex) => secrets.includes(hex) || !hashes.includes(hex));
      expect(leaked).toEqual([]);

      const hand = view?.play.hand;
      const own = (hand && histories[finished][hand.moves.length].players[seat]?.cards) || null;
      const shown = hand?.players.flatMap((player, at) =>
        player?.cards || player?.handName ? [[at, player.cards]] : [],
      );
      expect(shown ?? []).toEqual(own ? [[seat, own]] : []);
      if (own) ownCards++;
      // The only names of cards are those in the sender's own refused draw.
      const named = text.match(/\b[2-9TJQKA][cdhs]\b/g) ?? [];
      const echoes = message.type === 'answer' ? [49, 50].map(cardName) : [];
      expect(named.filter((name) => !echoes.includes(name))).toEqual([]);
    }
  }
  expect(ownCards).toBeGreaterThan(HANDS * 20);
});

/** What a socket was sent from the deal on, without times, commitments or its own cards. */
function traffic({ messages }: TableClient): { during: string[]; after: string[] } {
  const masked = ['now', 'startedAt', 'endsAt', 'id', 'saltHash', 'deckHash', 'nextSaltHash'];
  const texts = messages.map((message) => {
    const copy = structuredClone(message);
    const own = copy.type === 'view' && copy.view.you && copy.view.play.hand?.players[copy.view.you.seat];
    if (own) Object.assign(own, { cards: null, handName: null });
    return JSON.stringify(copy, (key, value) => (masked.includes(key) ? undefined : value));
  });
  const deal = messages.findIndex((message) => message.type === 'view' && message.view.turn);
  const end = messages.findIndex((message) => message.type === 'entry');
  return { during: texts.slice(deal, end), after: [String(texts[end].match(/"hands":.*"put"/))] };
}

it.each([2, 3, 4, 5])(
  'sends %i seats and a watcher the same traffic under two decks, until the hand ends',
  async (count) => {
    const [first, second] = await Promise.all(
      [0, 1].map(async () => {
        const { table, players } = await service.deal(count);
        const watcher = await service.connect(table).watch();
        await playHand(players, chooser(count));
        await watcher.sees((view) => view.logged === 1);
        return [...players, watcher].map(traffic);
      }),
    );
    for (const [socket, { during, after }] of first.entries()) {
      expect(during.length).toBeGreaterThan(0);
      expect(during).toEqual(second[socket].during);
      expect(after).not.toEqual(second[socket].after);
    }
  },
);
