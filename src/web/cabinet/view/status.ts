import { refusalOf } from '../../../bridge/refusal.ts';
import { listingOf } from '../../../sdk/replay/paytable.ts';
import { grouped } from '../game/amounts.ts';
import type { CabinetState, Replay } from '../game/state.ts';
import type { Face } from '../render/face.ts';
import { amountWordings, claimOf, labelled, priceText, sidesOf, spokenAmount } from './words.ts';

/** What a player must be told now, as a sentence: what went wrong, or why no bet can be placed. */
export function noticeOf(state: CabinetState): string | null {
  if (state.showing) return state.notice;
  return [state.notice, obstacleOf(state)].filter(Boolean).join(' ') || null;
}

function obstacleOf({ host, stake }: CabinetState): string | null {
  const { round, blocked } = host;
  if (round?.status === 'stuck') {
    if (round.cancelling) return 'Asking for your stake back.';
    return round.message ?? 'The draw is late. Wait, or cancel to get your stake back.';
  }
  const refusal = round ? blocked : refusalOf(host, stake);
  if (!refusal || refusal.code === 'limit-pending' || host.source === 'connecting') return null;
  if (!host.demo || refusal.code !== 'over-balance') return refusal.message;
  return `The stake is more than your purse.${host.demo.canRefill ? ' Press F to refill.' : ''}`;
}

type Status = Pick<Face, 'headline' | 'caption' | 'claim' | 'verdict'> & {
  /** The same in a sentence, for a screen reader. */
  readonly spoken: string;
};

function verdictOf({ bet, host }: CabinetState, { slip, pathId, beats }: Replay): Status {
  const won = beats.at(-1)?.status === 'won';
  const ending = {
    caption: [`PATH ID ${pathId} ON THE ${bet.board} BOARD`, `PATH ID ${pathId} · ${bet.board}`],
    claim: won ? 'green' : 'red',
    verdict: won ? 'won' : 'lost',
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

/** The two lines under the chart. They read only the points that have been struck. */
export function statusOf(state: CabinetState): Status {
  const { bet, homeWon, showing, host } = state;
  const { count, paths } = listingOf(bet);
  const claim = claimOf(bet.ticket, homeWon);
  const open = {
    headline: `${grouped(count)} OF ${grouped(paths)} · ${priceText(bet)}`,
    caption: [`WINS IF ${claim.toUpperCase()}`, `IF ${claim.toUpperCase()}`],
    claim: 'green',
    verdict: null,
    spoken: `${grouped(count)} of ${grouped(paths)} · ${priceText(bet)}. Wins if ${claim}.`,
  } as const;

  if (showing?.kind === 'refund') {
    const { payout } = showing.slip;
    const spoken = `Refunded ${spokenAmount(payout, host.token)}. The draw never came.`;
    const headline = labelled('REFUNDED', payout, host.token);
    return { headline, caption: 'THE DRAW NEVER CAME', claim: 'amber', verdict: null, spoken };
  }
  if (!showing) {
    if (!host.round) return host.limit.kind === 'asking' ? { ...open, caption: 'ASKING FOR THE LIMIT…' } : open;
    const opening = host.round.status === 'pending' && host.round.step === 'opening';
    const doing = opening ? 'Placing your bet' : 'Waiting for the draw';
    return { ...open, caption: `${doing.toUpperCase()}…`, spoken: `${doing}.` };
  }
  if (showing.over) return verdictOf(state, showing);

  const beat = showing.beats.slice(0, showing.struck).at(-1);
  if (!beat) return open;
  const live = `${grouped(beat.winning)} OF ${grouped(beat.remaining)}`;
  const spoken = `${live.toLowerCase()} paths still win.`;
  if (beat.status === 'dead') return { ...open, headline: `✗ ${live} · DEAD`, claim: 'red', spoken };
  return { ...open, headline: beat.status === 'won' ? `✓ ${live} · IT'S IN` : `${live} STILL WIN`, spoken };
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
    if (beat.status === 'open') return `${point} ${grouped(beat.winning)} of ${grouped(beat.remaining)} still win.`;
    if (beats[index - 1]?.status === beat.status) return point;
    return `${point} The ticket is ${beat.status === 'won' ? 'in' : 'dead'}.`;
  });
  return showing.over ? [...points, statusOf(state).spoken] : points;
}
