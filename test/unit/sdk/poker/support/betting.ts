/**
 * The legal betting actions as text, worked out from the starting stacks and the public moves alone, without the
 * counters that the SDK keeps.
 */
export function legalByTheBook(stacks, { moves, phase, toAct }) {
  const paid = (seat, among) => among.reduce((total, move) => total + (move.seat === seat ? move.paid : 0), 0);
  const left = (seat) => stacks[seat] - 100 - paid(seat, moves);
  const round = moves.filter((move) => move.phase === phase);

  let [highest, step, fullRaises, reopenedAt] = [0, 0, 0, 0];
  round.forEach(({ seat, action }, index) => {
    const total = paid(seat, round.slice(0, index + 1));
    if (action.kind === 'bet') [step, reopenedAt] = [action.size * 100, index];
    if (action.kind === 'raise' && total - highest === step) [fullRaises, reopenedAt] = [fullRaises + 1, index];
    highest = Math.max(highest, total);
  });

  const owed = highest - paid(toAct, round);
  if (owed === 0) {
    const sizes = [1, 2, 4, 8].filter((size) => ![1, 2, 4].some((less) => less < size && less * 100 >= left(toAct)));
    return ['check', ...sizes.map((size) => `bet ${size}`), 'fold', 'away'];
  }
  const folded = (seat) => moves.some((move) => move.seat === seat && move.did === 'fold');
  const mayRaise =
    left(toAct) > owed &&
    fullRaises < 2 &&
    stacks.some((stack, seat) => stack !== null && seat !== toAct && !folded(seat) && left(seat) > 0) &&
    !round.slice(reopenedAt).some((move) => move.seat === toAct);
  return ['call', ...(mayRaise ? ['raise'] : []), 'fold', 'away'];
}
