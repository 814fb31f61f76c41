// A sitting at each kind of table that uses every message of the first release, and none that came later.
import { buySeats, claimSeats, playHand, type Venue } from '../../../support/escrow-player.ts';
import { quietMove } from '../../../support/poker-moves.ts';
import { openTable, TableClient } from '../../../support/table-client.ts';

function hangUp(clients) {
  for (const client of clients) client.socket.terminate();
  return clients.flatMap(({ messages }) => messages);
}

/** Returns all that the table sent. */
export async function playSitting({ url }: Venue, game: string) {
  const table = await openTable(url, game);
  const [ann, bo, watcher] = [0, 1, 2].map(() => new TableClient(url, table));
  await watcher.watch();
  await watcher.ask({ type: 'sit-out', id: 'a' }, 'error');
  await ann.sit('Ann', 1000, { seat: 0 });
  for (const amount of [100, 0]) await ann.command({ type: 'top-up', amount });
  for (const type of ['sit-out', 'sit-in']) await ann.command({ type });
  await bo.sit('Bo');
  if (game === 'blackjack') for (const player of [ann, bo]) await player.move({ stake: 100 });
  await ann.sees(({ round }) => round > 0);
  await ann.command({ type: 'close' });
  await Promise.all(
    [ann, bo].map(async (player) => {
      while ((await player.sees(({ status }) => status === 'closed' || player.isOnTurn)).status !== 'closed') {
        const answer = await player.move(game === 'poker' ? quietMove(player.view.play.hand) : 'stand');
        if (!answer.ok) throw new Error(answer.message);
      }
    }),
  );
  await ann.first('cash-out');
  await ann.ask({ type: 'collected' }, 'cash-out');
  await ann.resume();
  await ann.command({ type: 'leave' });
  return hangUp([ann, bo, watcher]);
}

/** Returns all that the table sent. */
export async function escrowedSitting(venue: Venue) {
  const players = await buySeats(venue);
  const [ann, bo] = players;
  await ann.client.send({ type: 'sync' });
  await ann.invite(3);
  await claimSeats([ann]);
  await ann.command({ type: 'sit-out' });
  for (const seat of [4, null]) {
    await ann.changeRiemann(seat);
    await ann.sees(({ chain }) => Boolean(chain.riemann) === Boolean(seat));
  }
  await ann.signIn();
  await claimSeats([bo]);
  await ann.sees(({ hand }) => hand?.stage === 'playing');
  await ann.command({ type: 'close' });
  await playHand(players, 1);
  await ann.cashOut();
  await ann.client.resume();
  await ann.command({ type: 'leave' });
  return hangUp(players.map(({ client }) => client));
}
