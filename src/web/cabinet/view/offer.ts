import type { Token } from '../../../bridge/host.ts';
import type { BreakRound } from '../../../bridge/round.ts';
import { beatsSoFar } from '../../../sdk/replay/beats.ts';
import { POINTS } from '../../../sdk/replay/board.ts';
import { FORFEIT_PERCENT } from '../../../sdk/replay/live.ts';
import { applyPrice } from '../../../sdk/replay/paytable.ts';
import { nextStop } from '../game/breaks.ts';
import type { Cabinet } from '../game/cabinet.ts';
import { isLadder } from '../game/ladders.ts';
import type { CabinetState } from '../game/state.ts';
import { command, onEnter, type Text, type View, wordsOf } from './command.ts';
import { outlookOf } from './ladder.ts';
import { amountWordings, briefAmount, hitsText, prizeOf, spokenAmount } from './words.ts';

/** What playing on may bring. Beside a ladder, the cash-out covers the line that counts the hits, so they are told here. */
function prospectOf({ bet, wager, position }: BreakRound, token: Token): string {
  const best = isLadder(bet) && outlookOf(bet, wager, position).best;
  const top = briefAmount(best ? applyPrice(best.price, wager) : prizeOf(bet, wager), token);
  if (!best) return `Play on for ${top} or nothing.`;
  return `${hitsText(beatsSoFar(bet, position)[position.played - 1].hits)}. Play on for up to ${top}.`;
}

/** The three choices at a break, and what each is worth. */
export function offerOf(round: BreakRound, { host }: CabinetState, cabinet: Cabinet): Pick<View, 'offer' | 'primary'> {
  const { bet, wager, position } = round;
  const { token } = host;
  const disabled = host.blocked !== null;
  const stop = nextStop(bet, position);
  const amounts = amountWordings(position.value, token);
  const labels = [...amounts.map((amount) => `CASH OUT ${amount}`), 'CASH OUT'];
  const cash = command('cash-out', labels, 'C', `Cash out ${spokenAmount(position.value, token)}`, cabinet.cashOut);
  const toEnd = ['PLAY TO THE END', 'TO THE END', 'TO END'];
  const end = command('to-the-end', toEnd, 'E', 'Play to the end', cabinet.playToEnd);
  const on =
    stop < POINTS
      ? onEnter('primary', ['PLAY ON', 'PLAY'], `Play on, with another break from point ${stop}`, cabinet.playOn)
      : onEnter('primary', ['PLAY TO THE END', 'PLAY ON', 'PLAY'], end.name, cabinet.playOn);
  const deadline: Text[] = host.demo ? [] : [[`Left for a day, it pays ${FORFEIT_PERCENT}%.`]];
  const text = wordsOf([
    [prospectOf(round, token), 'green'],
    ...deadline,
    [`You staked ${briefAmount(wager, token)}.`],
  ]);
  return {
    offer: { cash: { ...cash, disabled }, end: stop < POINTS ? { ...end, disabled } : null, ...text },
    primary: { ...on, disabled },
  };
}
