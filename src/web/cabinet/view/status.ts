import { dequal } from 'dequal/lite';
import { refusalOf } from '../../../bridge/refusal.ts';
import type { PendingRound } from '../../../bridge/round.ts';
import { FORFEIT_PERCENT } from '../../../sdk/replay/live.ts';
import { isMenuBet, oddsOf } from '../../../sdk/replay/paytable.ts';
import { grouped } from '../game/amounts.ts';
import { breaksOf } from '../game/breaks.ts';
import { breakOf, type CabinetState, phaseOf, type Replay, type Slip } from '../game/state.ts';
import type { Face } from '../render/face.ts';
import { needsRefill } from './controls.ts';
import {
  amountWordings,
  betName,
  breaksText,
  briefAmount,
  claimOf,
  countText,
  labelled,
  priceText,
  prizeOf,
  sentenceOf,
  sidesOf,
  spokenAmount,
} from './words.ts';

/** What a player must be told now, as a sentence: what went wrong, why no bet can be placed, or why it would be a poor one. */
export function noticeOf(state: CabinetState): string | null {
  const phase = phaseOf(state);
  if (phase === 'replaying' || phase === 'verdict') return state.notice;
  const said = [state.notice, obstacleOf(state), ...(phase === 'choosing' ? warningsOf(state) : [])];
  return [...new Set(said)].filter(Boolean).join(' ') || null;
}

function obstacleOf(state: CabinetState): string | null {
  const { host, stake } = state;
  const { round, blocked } = host;
  if (round?.status === 'stuck') {
    if (round.cancelling) return 'Asking for your stake back.';
    const loss = round.position ? ', and no more' : '';
    return round.message ?? `The draw is late. Wait, or cancel to get your stake back${loss}.`;
  }
  if (round?.status === 'break' && !blocked) return round.message;
  const refusal = round ? blocked : refusalOf(host, stake);
  if (!refusal || refusal.code === 'limit-pending' || host.source === 'connecting') return null;
  if (!host.demo || refusal.code !== 'over-balance') return refusal.message;
  return `The stake is more than your purse. Lower it${needsRefill(state) ? ', or refill the purse' : ''}.`;
}

function warningsOf({ bet, wanted, homeWon, stake, live }: CabinetState): (string | false)[] {
  const isSwapped = !dequal(bet, wanted);
  const why = isMenuBet(wanted) ? `is not sold on ${bet.board}` : `is for ${wanted.board}`;
  return [
    isSwapped && `${betName(wanted, homeWon)} ${why}, so this is ${betName(bet, homeWon)}.`,
    prizeOf(bet, stake) <= stake && 'At this stake a win only pays it back. Raise the stake to gain.',
    live && breaksOf(bet).length === 0 && 'The first point decides this ticket, so it has no break.',
  ];
}

type Status = Pick<Face, 'headline' | 'caption' | 'claim' | 'verdict' | 'gain'> & {
  /** The same in a sentence, for a screen reader. */
  readonly spoken: string;
};

function verdictOf({ bet, host }: CabinetState, { slip, beats }: Replay, pathId: number): Status {
  const won = beats.at(-1)?.status === 'won';
  const { count, paths } = oddsOf(bet);
  const ending = {
    caption: [`PATH ID ${pathId} ON THE ${bet.board} BOARD`, `PATH ID ${pathId} · ${bet.board}`],
    claim: won ? 'green' : 'red',
    verdict: won ? 'won' : 'lost',
    gain: won ? paths / count : 0,
  } as const;
  const path = `Path ID ${pathId}.`;
  if (!slip) {
    const headline = won ? `✓ WINS AT ${priceText(bet)}` : '✗ THIS TICKET LOSES';
    return { ...ending, headline, spoken: `This ticket ${won ? 'wins' : 'loses'}. No bet was placed. ${path}` };
  }
  const amount = won ? slip.payout : slip.wager;
  const headline = amountWordings(amount, host.token).flatMap((text) =>
    won ? [`★ YOU WON ${text} ★`, `YOU WON ${text}`] : [`✗ YOU LOST ${text}`],
  );
  return { ...ending, headline, spoken: `You ${won ? 'won' : 'lost'} ${spokenAmount(amount, host.token)}. ${path}` };
}

/** A round that ended at a break. Only a cash-out above the stake is shown as a win. */
function stopOf({ host: { token } }: CabinetState, { ending, struck }: Replay, { wager, payout }: Slip): Status {
  const stopped = { verdict: 'stopped', claim: 'amber', gain: 0 } as const;
  const paid = spokenAmount(payout, token);
  if (ending.kind === 'forfeited') {
    const caption = [`LEFT TOO LONG: ${FORFEIT_PERCENT}% OF ITS VALUE`, `LEFT TOO LONG: ${FORFEIT_PERCENT}% PAID`];
    const spoken = `The break after point ${struck} was left too long. The casino paid ${paid}, ${FORFEIT_PERCENT}% of its value.`;
    return { ...stopped, headline: labelled('FORFEITED: PAID', payout, token), caption, spoken };
  }
  const plain = labelled('CASHED OUT', payout, token);
  const cashed = {
    ...stopped,
    headline: plain,
    caption: ['THE REST IS NEVER DRAWN', 'NO MORE IS DRAWN'],
    spoken: `You cashed out ${paid} after point ${struck}. The rest of the game is never drawn.`,
  };
  if (payout <= wager) return cashed;
  return {
    ...cashed,
    headline: [`★ ${plain[0]} ★`, `★ ${plain[1]} ★`, ...plain],
    claim: 'green',
    gain: Number(payout) / Number(wager),
  };
}

const STEPS: Record<PendingRound['step'], string> = {
  opening: 'Placing your bet',
  drawing: 'Waiting for the draw',
  'playing-on': 'Playing on',
  'cashing-out': 'Cashing out',
};

/** The ticket before its first point. */
function ticketStatus(state: CabinetState): Status {
  const { bet, homeWon, live } = state;
  const { count, paths } = oddsOf(bet);
  const odds = countText(count, paths);
  const claim = isMenuBet(bet) ? claimOf(bet.ticket, homeWon) : null;
  const stops = live && breaksOf(bet).length > 0 ? ` You may cash out after ${breaksText(bet)}.` : '';
  return {
    headline: [`${odds} paths · ${priceText(bet)}`, `${odds} paths win`].map((text) => text.toUpperCase()),
    caption: claim
      ? [`WINS IF ${claim.toUpperCase()}`, `IF ${claim.toUpperCase()}`]
      : ['WINS ON THE GREEN PATHS', 'THE GREEN ONES WIN'],
    claim: 'green',
    verdict: null,
    gain: 0,
    spoken: `${odds} paths · ${priceText(bet)}. ${claim ? `Wins if ${claim}.` : sentenceOf(bet, homeWon)}${stops}`,
  };
}

/** The ticket after the points that have been struck. */
function pointStatus(state: CabinetState, { beats, struck }: Replay): Status {
  const open = ticketStatus(state);
  const beat = beats.slice(0, struck).at(-1);
  if (!beat) return open;
  const count = countText(beat.winning, beat.remaining);
  const live = count.toUpperCase();
  const spoken = `${count} paths still win.`;
  const unit = beat.remaining === 1 ? 'PATH' : 'PATHS';
  if (beat.status === 'dead')
    return { ...open, headline: [`✗ ${live} ${unit} · DEAD`, `✗ ${live} · DEAD`], claim: 'red', spoken };
  if (beat.status === 'won')
    return { ...open, headline: [`✓ ${live} ${unit} · IT'S IN`, `✓ ${live} · IT'S IN`], spoken };
  return { ...open, headline: [`${live} PATHS STILL WIN`, `${live} PATHS WIN`], spoken };
}

/** The two lines under the chart. They read only the points that have been struck. */
export function statusOf(state: CabinetState): Status {
  const { showing, host } = state;
  const { token, round } = host;
  if (showing?.kind === 'refund') {
    const { payout } = showing.slip;
    const spoken = `Refunded ${spokenAmount(payout, token)}. The draw never came.`;
    const headline = labelled('REFUNDED', payout, token);
    return { headline, caption: 'THE DRAW NEVER CAME', claim: 'amber', verdict: null, gain: 0, spoken };
  }
  if (showing?.over) {
    const { ending, slip } = showing;
    if (ending.kind === 'path') return verdictOf(state, showing, ending.pathId);
    if (ending.kind !== 'break' && slip) return stopOf(state, showing, slip);
  }

  const status = showing ? pointStatus(state, showing) : ticketStatus(state);
  const offered = breakOf(state);
  if (offered) {
    const { played, winning, remaining, value } = offered.position;
    const prize = prizeOf(offered.bet, offered.wager);
    const share = `${grouped(winning)}/${grouped(remaining)}`;
    const sum = `${briefAmount(prize, token)} × ${share}`;
    const offer = `so you may cash out ${spokenAmount(value, token)} of the ${spokenAmount(prize, token)} that a win pays`;
    const spoken = `Break after point ${played}. ${countText(winning, remaining)} paths still win, ${offer}.`;
    return { ...status, caption: [`CASH OUT = ${sum}`, `CASH = ${sum}`, `${share} OF THE PRIZE`], spoken };
  }
  const phase = phaseOf(state);
  if (phase === 'choosing' && host.limit.kind === 'asking') return { ...status, caption: 'ASKING FOR THE LIMIT…' };
  if (phase !== 'waiting') return status;
  const doing = STEPS[round?.status === 'pending' ? round.step : 'drawing'];
  return { ...status, caption: `${doing.toUpperCase()}…`, spoken: `${doing}.` };
}

/** The round so far, a sentence for each point and one for the verdict. */
export function commentaryOf(state: CabinetState): string[] {
  const { showing, homeWon } = state;
  if (!showing) return [];
  if (showing.kind === 'refund') return [statusOf(state).spoken];
  const sides = sidesOf(homeWon);
  const points = showing.beats.slice(0, showing.struck).map((beat, index, beats) => {
    const score = homeWon ? [beat.winnerPoints, beat.loserPoints] : [beat.loserPoints, beat.winnerPoints];
    const point = `${sides[beat.scorer]} scores, ${score.join(' to ')}.`;
    if (beat.status === 'open') return `${point} ${countText(beat.winning, beat.remaining)} paths still win.`;
    if (beats[index - 1]?.status === beat.status) return point;
    return `${point} The ticket is ${beat.status === 'won' ? 'in' : 'dead'}.`;
  });
  return showing.over && phaseOf(state) !== 'waiting' ? [...points, statusOf(state).spoken] : points;
}
