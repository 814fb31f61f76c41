import { dequal } from 'dequal';
import { encodeActions } from '../../chain/escrow/actions.ts';
import type { SignedMove } from '../../chain/escrow/messages.ts';
import { actionsOf, cardsShown } from '../../chain/escrow/moves.ts';
import { RuleError } from '../../sdk/errors.ts';
import { parseAction } from '../../sdk/poker/action.ts';
import type { EscrowTable } from '../../sdk/poker/escrow.ts';
import { replayBetting } from '../../sdk/poker/hand.ts';
import { assertLegal } from '../../sdk/poker/legal.ts';
import { SEATS } from '../../sdk/poker/seats.ts';
import { type Betting, owedOnTurn, potOf } from '../../sdk/poker/state.ts';
import type { HandView } from '../../sdk/poker/view.ts';
import type { OwnRecord } from './own-record.ts';

/** What the table shows is not what happened, so nothing may be signed on top of it. */
export class FalseTableError extends RuleError {
  override name = 'FalseTableError';
}

function replay({ hand, players, riemann }: EscrowTable, view: HandView): Betting {
  const stackOf = (seat: number) => (seat === riemann?.seat ? riemann.stack : (players[seat]?.stack ?? null));
  const stacks = SEATS.map((seat) => (hand?.dealtIn.includes(seat) ? stackOf(seat) : null));
  try {
    return replayBetting({ button: hand?.button ?? -1, stacks }, actionsOf(view));
  } catch {
    throw new FalseTableError('The table shows actions that the rules do not allow.');
  }
}

/** All that a player weighs before acting, except the cards. */
function situation({ button, phase, toAct, step, players, moves }: Betting | HandView, pot: number, owed: number) {
  const chips = players.map((one) => one && [one.stack, one.put, one.bet, one.folded, one.thrown]);
  const actions = moves.map(({ seat, did, paid, to }) => [seat, did, paid, to]);
  return [button, phase, toAct, pot, owed, step, chips, actions];
}

/**
 * What to sign for the `move` that the player chose. `table` is the client's own reading of the chain during the hand,
 * and `record` has observed `view`.
 * @throws {FalseTableError}
 */
export function approveMove(table: EscrowTable, record: OwnRecord, view: HandView, move: string): SignedMove {
  const { seat, dealt, drawn, signed, seen, contradiction } = record;
  if (contradiction) throw new FalseTableError(contradiction);
  const before = actionsOf(view);
  if (encodeActions(before) !== seen) throw new RuleError('The hand has moved on since this was shown.');
  if (seat === undefined || !dealt) throw new RuleError('This browser did not see your cards as they were dealt.');

  const hand = replay(table, view);
  const expected = situation(hand, potOf(hand), owedOnTurn(hand));
  if (hand.toAct !== seat || !dequal(expected, situation(view, view.pot, view.owed))) {
    throw new FalseTableError('The turn or the chips that the table shows do not follow from the deal on chain.');
  }
  const forged = hand.moves.some(
    (made, index) =>
      made.seat === seat && made.action.kind !== 'away' && !signed.includes(encodeActions(before.slice(0, index + 1))),
  );
  if (forged) throw new FalseTableError('The table shows an action of yours that you did not choose.');

  const action = parseAction(move, drawn ?? dealt);
  assertLegal(hand, action);
  const actions = [...before, action];
  const list = encodeActions(actions);
  // With two signatures for one turn, the dealer would do the choosing.
  if (signed.some((earlier) => earlier.length === list.length && earlier !== list)) {
    throw new RuleError('You have already signed another action for this turn, and can only send that one again.');
  }
  return {
    hand: record.hand,
    seat,
    actions,
    cards: cardsShown(dealt, drawn ?? dealt, hand.players[seat]?.thrown ?? 0),
  };
}
