import { TICK_MS } from '../../sdk/bank/feed.ts';
import { closePosition, openPosition } from '../../sdk/bank/market.ts';
import { post } from '../../sdk/bank/post.ts';
import { towerMultiplier, valueAfter } from '../../sdk/bank/tower.ts';
import type { Player } from './player.ts';

export interface Trade {
  readonly player: Player;
  readonly side: 'long' | 'short';
  readonly stake: number;
}

/** Opens the trades at `time` and closes them one tick later, when the index has made `move`. */
type Clearing = (trades: readonly Trade[], time: number, move: number) => void;

const id = 'position';

/** The bank's own market under the reserve regime: a loss is deleted, and a gain is printed, a quarter into reserve. */
export const clearWithReserve: Clearing = (trades, time) => {
  for (const { player, side, stake } of trades) {
    player.act((books, feed) => openPosition(books, { id, side, stake, reserved: true }, feed));
    player.waitUntil(time + TICK_MS);
    if (player.account.positions.length > 0) player.act((books, feed) => closePosition(books, id, feed));
  }
};

/** An ordinary market: losers lose what the tower takes, and winners share exactly that, in proportion to their stakes. */
export const clearZeroSum: Clearing = (trades, time, move) => {
  const wins = ({ side }: Trade) => (side === 'long' ? move : -move) > 0;
  let winningStakes = trades.reduce((sum, trade) => sum + (wins(trade) ? trade.stake : 0), 0);
  // With nobody on the other side there is no trade, and the stakes come back.
  const against = towerMultiplier(winningStakes > 0 ? -Math.abs(move) : 0);
  let pot = trades.reduce((sum, trade) => sum + (wins(trade) ? 0 : trade.stake - valueAfter(trade.stake, against)), 0);

  for (const trade of trades) {
    const { player, stake } = trade;
    let amount = valueAfter(stake, against);
    if (wins(trade)) {
      // Each share is taken from what is left, so the last winner's takes the odd cents.
      const share = Math.floor(pot * (stake / winningStakes));
      pot -= share;
      winningStakes -= stake;
      amount = stake + share;
    }
    player.act((books) => post(books, { type: 'stake', id: 'open', source: 'market', pocket: id, amount: stake }));
    player.waitUntil(time + TICK_MS);
    player.act((books) => post(books, { type: 'settle', id: 'close', source: 'market', pocket: id, amount }));
  }
};
