import { dequal } from 'dequal/lite';
import { atom } from 'nanostores';
import { RuleError } from '../../../sdk/errors.ts';
import type { Cue } from '../sound/speaker.ts';
import { type CabinetDeps, createActions } from './actions.ts';
import { parsePathLink } from './path-link.ts';
import { loadPreferences } from './preferences.ts';
import { RoundPresenter } from './round-presenter.ts';
import { openingStake } from './stake.ts';
import type { CabinetState, CabinetStore } from './state.ts';

export type Cabinet = ReturnType<typeof createCabinet>;

/** The game behind the lamps. It lives outside React, so mounting twice cannot bet, play or reveal twice. */
export function createCabinet(deps: CabinetDeps) {
  const { host } = deps;
  const $state = atom<CabinetState>({
    ...loadPreferences(deps.storage),
    host: host.getState(),
    bet: { board: '8-5', ticket: 'four-down' },
    homeWon: true,
    stake: openingStake(host.getState()),
    showing: null,
    changedAt: Number.NEGATIVE_INFINITY,
    notice: null,
    sheet: null,
    framed: deps.framed,
  });
  const store: CabinetStore = {
    get state() {
      return $state.get();
    },
    set(patch) {
      const before = store.state;
      $state.set({ ...before, ...patch });
      if (!dequal(store.state.bet, before.bet)) host.select(store.state.bet);
    },
  };
  const cue = (sound: Cue) => {
    if (store.state.sound) deps.play(sound);
  };
  const presenter = new RoundPresenter(store, host, cue);

  let playedFree = false;
  function followHost() {
    const before = store.state.host;
    const now = host.getState();
    const arrived = now.source === 'casino' && before.source !== 'casino';
    playedFree ||= before.source === 'demo' && (before.round !== null || before.history.length > 0);
    const recounted = arrived || !now.demo !== !before.demo || now.token.decimals !== before.token.decimals;
    store.set({ host: now, ...(recounted && { stake: openingStake(now) }) });
    if (recounted && store.state.sheet?.kind !== 'arrival') store.set({ sheet: null });
    if (arrived || (before.demo && !now.demo)) presenter.clear();
    // Someone in the rhythm of free play must not stake real tokens with their next press.
    if (arrived && playedFree) store.set({ sheet: { kind: 'arrival' } });
    presenter.follow();
  }
  host.subscribe(followHost);
  host.select(store.state.bet);
  followHost();

  return {
    ...createActions(store, presenter, deps, cue),
    getState: $state.get,
    subscribe: $state.listen,
    /** Plays the path that a link's fragment names, unless a round is running. */
    openLink(fragment: string) {
      if (store.state.host.round) return;
      try {
        const path = parsePathLink(fragment);
        if (path) presenter.watch(path);
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        store.set({ notice: `This link is broken. ${error.message}` });
      }
    },
  };
}
