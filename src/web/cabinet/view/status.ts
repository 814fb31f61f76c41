import type { BreakRound, PendingRound } from '../../../bridge/round.ts';
import type { Beat } from '../../../sdk/replay/beats.ts';
import { isMenuBet, oddsOf } from '../../../sdk/replay/paytable.ts';
import { grouped, percentText } from '../game/amounts.ts';
import { isLadder, type Ladder, presetOf } from '../game/ladders.ts';
import { breakOf, type CabinetState, phaseOf, type Replay, wagerOf } from '../game/state.ts';
import { pointsOf } from '../render/routes.ts';
import { outlookOf } from './ladder.ts';
import { type Status, verdictOf } from './verdict.ts';
import {
  breaksText,
  briefAmount,
  claimOf,
  countText,
  hitsText,
  labelled,
  priceText,
  prizeOf,
  sentenceOf,
  sidesOf,
  spokenAmount,
  timesText,
} from './words.ts';

const STEPS: Record<PendingRound['step'], string> = {
  opening: 'Placing your bet',
  drawing: 'Waiting for the draw',
  'playing-on': 'Playing on',
  'cashing-out': 'Cashing out',
};

const OPEN = { claim: 'green', verdict: null, gain: 0 } as const;

function ladderStatus(state: CabinetState, bet: Ladder): Status {
  const { homeWon, touch } = state;
  const { best, paying, enough } = outlookOf(bet, wagerOf(state));
  const preset = presetOf(bet) ?? 'marks';
  const top = `${hitsText(best?.hits ?? 0)} ${best?.hits === 1 ? 'pays' : 'pay'} ${priceText(bet)}`;
  const most = priceText(bet);
  const rings = [
    `Hit ${enough}+ rings, win up to ${most}`,
    `${enough}+ rings win up to ${most}`,
    `${enough}+ rings win, to ${most}`,
  ];
  const caption = {
    line: touch
      ? ['DRAG ON THE CHART TO REDRAW', 'DRAG TO REDRAW']
      : ['DRAG OR USE ARROWS TO REDRAW', 'DRAG TO REDRAW'],
    ties: ['EACH TIED SCORE IS A HIT', 'EACH TIE IS A HIT'],
    behind: [`A HIT EACH TIME ${sidesOf(homeWon).winner.toUpperCase()} TRAILS`, 'EACH RING IS A HIT'],
    marks: ['EACH RING REACHED IS A HIT', 'EACH RING IS A HIT'],
  }[preset];
  const spoken = `${top}, and the chance of any prize is ${percentText(paying)}. ${sentenceOf(bet, homeWon)}`;
  const headline = [...(preset === 'line' && enough ? rings : []), top].map((text) => text.toUpperCase());
  return { ...OPEN, headline, caption, spoken };
}

/** The ticket before its first point. */
function ticketStatus(state: CabinetState): Status {
  const { bet, homeWon } = state;
  if (isLadder(bet)) return ladderStatus(state, bet);
  const { count, paths } = oddsOf(bet);
  const [odds, chance, price] = [countText(count, paths), percentText(count / paths), priceText(bet)];
  const claim = isMenuBet(bet) ? claimOf(bet.ticket, homeWon) : null;
  const headline = [`${odds} paths · ${chance} · ${price}`, `${odds} · ${chance} · ${price}`, `${odds} · ${chance}`];
  return {
    ...OPEN,
    headline: headline.map((text) => text.toUpperCase()),
    caption: claim
      ? [`WINS IF ${claim.toUpperCase()}`, `IF ${claim.toUpperCase()}`]
      : ['WINS ON THE GREEN PATHS', 'THE GREEN ONES WIN'],
    spoken: `${odds} paths · ${price}. Chance ${chance}. ${claim ? `Wins if ${claim}.` : sentenceOf(bet, homeWon)}`,
  };
}

/** A ladder after these points: its hits, the best prize that is left, and the chance of a gain. */
function climbStatus(bet: Ladder, wager: bigint, beats: readonly Beat[]): Status {
  const { hits, status } = beats[beats.length - 1];
  const { best, gaining } = outlookOf(bet, wager, pointsOf(beats));
  const made = hitsText(hits).toUpperCase();
  if (!best) {
    return {
      ...OPEN,
      claim: 'red',
      headline: `✗ ${made}`,
      caption: 'NO PRIZE IS IN REACH',
      spoken: 'No prize is in reach.',
    };
  }
  const price = timesText(best.price);
  const claim = gaining > 0 ? 'green' : 'amber';
  if (status === 'won') {
    return {
      ...OPEN,
      claim,
      headline: `${made} · ${price}`,
      caption: 'THE PRIZE IS DECIDED',
      spoken: `The prize is ${price}.`,
    };
  }
  const chance = percentText(gaining);
  return {
    ...OPEN,
    claim,
    headline: [`${made} · ${price} IN REACH`, `${made} · TO ${price}`],
    caption: [`${chance} TO BEAT THE STAKE`, `${chance} TO GAIN`],
    spoken: `Up to ${price} is in reach.`,
  };
}

function breakStatus({ bet, wager, position }: BreakRound, { host: { token } }: CabinetState) {
  const { played, winning, remaining, value } = position;
  const cash = `you may cash out ${spokenAmount(value, token)}`;
  if (isLadder(bet)) return { spoken: `Break after point ${played}: ${cash}.` };
  const prize = prizeOf(bet, wager);
  const share = `${grouped(winning)}/${grouped(remaining)}`;
  const sum = `${briefAmount(prize, token)} × ${share}`;
  const offer = `so ${cash} of the ${spokenAmount(prize, token)} that a win pays`;
  const spoken = `Break after point ${played}. ${countText(winning, remaining)} paths still win, ${offer}.`;
  return { caption: [`CASH OUT = ${sum}`, `CASH = ${sum}`, `${share} OF THE PRIZE`], spoken };
}

/** The ticket after the points that have been struck. */
function pointStatus(state: CabinetState, { beats, struck }: Replay): Status {
  const beat = beats.slice(0, struck).at(-1);
  if (isLadder(state.bet) && beat) return climbStatus(state.bet, wagerOf(state), beats.slice(0, struck));
  const open = ticketStatus(state);
  if (!beat) return isLadder(state.bet) ? { ...open, caption: '' } : open;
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
  if (showing?.over && showing.ending.kind !== 'break') return verdictOf(state, showing);

  const status = showing ? pointStatus(state, showing) : ticketStatus(state);
  const offered = breakOf(state);
  if (offered) return { ...status, ...breakStatus(offered, state) };
  const phase = phaseOf(state);
  if (phase === 'choosing' && host.limit.kind === 'asking') return { ...status, caption: 'ASKING FOR THE LIMIT…' };
  if (phase === 'choosing' && state.live) return { ...status, spoken: `${status.spoken} ${breaksText(state.bet)}` };
  if (phase !== 'waiting') return status;
  const doing = STEPS[round?.status === 'pending' ? round.step : 'drawing'];
  return { ...status, caption: `${doing.toUpperCase()}…`, spoken: `${doing}.` };
}

/** The round so far, a sentence for each point and one for the verdict. */
export function commentaryOf(state: CabinetState): string[] {
  const { bet, showing, homeWon } = state;
  if (!showing) return [];
  if (showing.kind === 'refund') return [statusOf(state).spoken];
  const sides = sidesOf(homeWon);
  const points = showing.beats.slice(0, showing.struck).map((beat, index, beats) => {
    const score = homeWon ? [beat.winnerPoints, beat.loserPoints] : [beat.loserPoints, beat.winnerPoints];
    const point = `${sides[beat.scorer]} scores, ${score.join(' to ')}.`;
    if (isLadder(bet)) {
      const before = beats[index - 1];
      const hit = beat.hits > (before?.hits ?? 0) ? ` Hit ${beat.hits}.` : '';
      const isNews = beat.status === 'open' ? !hit : before?.status !== beat.status;
      return `${point}${hit}${isNews ? ` ${climbStatus(bet, wagerOf(state), beats.slice(0, index + 1)).spoken}` : ''}`;
    }
    if (beat.status === 'open') return `${point} ${countText(beat.winning, beat.remaining)} paths still win.`;
    if (beats[index - 1]?.status === beat.status) return point;
    return `${point} The ticket is ${beat.status === 'won' ? 'in' : 'dead'}.`;
  });
  return showing.over && phaseOf(state) !== 'waiting' ? [...points, statusOf(state).spoken] : points;
}
