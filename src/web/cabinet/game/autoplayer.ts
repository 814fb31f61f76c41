import type { Host, HostState } from '../../../bridge/host.ts';
import { refusalOf } from '../../../bridge/refusal.ts';
import type { FinalRound } from '../../../bridge/round.ts';
import { afterRound, type StopReason, startAutoplay, stopAutoplay } from './autoplay.ts';
import { type PlanChoices, planOf, stepChoice } from './plan-choices.ts';
import { type CabinetStore, isAutoplaying, isBusy } from './state.ts';

/** How long a verdict stays up before the next bet. */
const PAUSE_MS = { normal: 1200, turbo: 400 };

/** Places the bets of a run, one after each verdict, and stops for good at the first thing that goes wrong. */
export function createAutoplayer(store: CabinetStore, host: Host, clearBoard: () => void) {
  let pause: ReturnType<typeof setTimeout> | undefined;
  /** The run's latest round. A round that was resumed from an earlier visit is not the run's to count. */
  let roundKey: string | undefined;

  function stop(reason: StopReason) {
    const { autoplay } = store.state;
    clearTimeout(pause);
    if (autoplay && !autoplay.stopped) store.set({ autoplay: stopAutoplay(autoplay, reason) });
  }

  function bet(stake: bigint) {
    if (!store.state.host.round) clearBoard();
    roundKey = undefined;
    if (host.bet(store.state.bet, stake)) stop('refused');
    else roundKey = host.getState().round?.key;
  }

  return {
    stop,
    step: (name: keyof PlanChoices) => store.set({ planChoices: stepChoice(store.state.planChoices, name) }),
    start() {
      const { planChoices, stake } = store.state;
      const run = startAutoplay(planOf(planChoices, stake), stake);
      if (!run || isBusy(store.state) || refusalOf(store.state.host, stake)) return;
      store.set({ autoplay: run, sheet: null });
      bet(stake);
    },
    /** Hears of every change in the host. */
    watchHost(before: HostState) {
      const { round, blocked, notice, account, token } = store.state.host;
      if (round?.status === 'stuck') stop('late');
      else if (blocked) stop('blocked');
      else if (notice && notice !== before.notice) stop('failed');
      else if (account !== before.account || token.symbol !== before.token.symbol) stop('account');
      // Such a round selects its own ticket, which the run's next bet would then be placed on.
      else if (round && roundKey && round.key !== roundKey) stop('other-round');
    },
    /** Hears of every round once its ending is on the board. */
    count(round: FinalRound) {
      const { autoplay, turbo } = store.state;
      // A bet that was in doubt may land under another key, and the run's totals would then contradict the board.
      if (autoplay?.stopped === 'failed' && round.key !== roundKey) store.set({ autoplay: null });
      if (!autoplay || round.key !== roundKey) return;
      store.set({ autoplay: afterRound(autoplay, round) });
      if (isAutoplaying(store.state)) pause = setTimeout(bet, PAUSE_MS[turbo ? 'turbo' : 'normal'], autoplay.stake);
    },
  };
}
