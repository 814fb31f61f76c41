import type { FinalRound } from '../../../bridge/round.ts';

/** The longest run that can be asked for. */
export const MOST_ROUNDS = 1000;

/** What the player sets before a run. Amounts are in base units, and null switches an optional stop off. */
export interface AutoplayPlan {
  readonly rounds: number;
  /** The most that the run may lose, counted from its start. */
  readonly lossLimit: bigint;
  /** Stops once the run is ahead by this much. */
  readonly profitStop: bigint | null;
  /** Stops after a round that pays this much, stake included. */
  readonly winStop: bigint | null;
}

/** Why a run stopped: a sentence for the player, and a short form for a narrow slot. */
export const STOP_WORDS = {
  done: ['Autoplay stopped: all its rounds are played.', 'All rounds played'],
  'loss-limit': ['Autoplay stopped: one more loss would pass your loss limit.', 'Loss limit reached'],
  profit: ['Autoplay stopped: you reached your profit target.', 'Profit target reached'],
  'big-win': ['Autoplay stopped: you had a big win.', 'Stopped on a big win'],
  key: ['Autoplay stopped: you pressed a key.', 'Stopped by a key'],
  tap: ['Autoplay stopped: you tapped or clicked.', 'Stopped by a tap'],
  hidden: ['Autoplay stopped: the tab was hidden.', 'Stopped: tab hidden'],
  refused: ['Autoplay stopped: the bet was refused.', 'Stopped: bet refused'],
  blocked: ['Autoplay stopped: your wallet or the casino is not ready.', 'Stopped: not connected'],
  failed: ['Autoplay stopped: a bet did not go through as usual.', 'Stopped: not confirmed'],
  late: ['Autoplay stopped: the draw was late.', 'Stopped: draw late'],
  account: ['Autoplay stopped: the account or the token changed.', 'Stopped: new account'],
  'other-round': ['Autoplay stopped: another of your rounds came in.', 'Stopped: other round'],
  'no-result': ['Autoplay stopped: a round ended with no result.', 'Stopped: no result'],
} as const;

export type StopReason = keyof typeof STOP_WORDS;

/** A run of bets at one stake. The next bet may be placed only while `stopped` is null. */
export interface AutoplayRun {
  readonly plan: AutoplayPlan;
  readonly stake: bigint;
  readonly played: number;
  readonly net: bigint;
  readonly stopped: StopReason | null;
}

/** Why a plan cannot be run at this stake, as a sentence, or null if it can. */
export function planProblem({ rounds, lossLimit, profitStop, winStop }: AutoplayPlan, stake: bigint): string | null {
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MOST_ROUNDS) return `Choose from 1 to ${MOST_ROUNDS} rounds.`;
  if (lossLimit <= 0n) return 'Set a loss limit first.';
  if (lossLimit < stake) return 'The loss limit is below the stake. Raise the limit or lower the stake.';
  if (profitStop !== null && profitStop <= 0n) return 'The profit target must be above 0.';
  return winStop !== null && winStop <= 0n ? 'The big win must be above 0.' : null;
}

/** A run whose first bet is due, or null for a plan that `planProblem` refuses. */
export function startAutoplay(plan: AutoplayPlan, stake: bigint): AutoplayRun | null {
  return planProblem(plan, stake) ? null : { plan, stake, played: 0, net: 0n, stopped: null };
}

/** Ends a run. The first reason stands, so that a later key does not rewrite what the player is told. */
export function stopAutoplay(run: AutoplayRun, reason: StopReason): AutoplayRun {
  return run.stopped ? run : { ...run, stopped: reason };
}

/** Counts one of the run's rounds once its ending has been shown, even if the run was stopped while it played. */
export function afterRound(run: AutoplayRun, round: FinalRound): AutoplayRun {
  if (round.status === 'failed') return stopAutoplay(run, 'failed');
  if (round.status === 'refunded') return stopAutoplay(run, 'late');
  if (!('payout' in round)) return stopAutoplay(run, 'no-result');
  const counted = { ...run, played: run.played + 1, net: run.net + round.payout - round.wager };
  const reason = reasonToStop(counted, round.payout);
  return reason ? stopAutoplay(counted, reason) : counted;
}

function reasonToStop({ plan, stake, played, net }: AutoplayRun, payout: bigint): StopReason | null {
  if (plan.winStop !== null && payout >= plan.winStop) return 'big-win';
  if (plan.profitStop !== null && net >= plan.profitStop) return 'profit';
  if (played >= plan.rounds) return 'done';
  // The limit is tested against the loss of the next stake, so it is never passed.
  return stake - net > plan.lossLimit ? 'loss-limit' : null;
}
