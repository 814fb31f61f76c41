import type { Host } from '../../../bridge/host.ts';
import { RuleError } from '../../../sdk/errors.ts';
import type { Cue } from '../sound/speaker.ts';
import { createActions } from './actions.ts';
import { parsePathLink } from './path-link.ts';
import { loadPreferences, type StorageSource } from './preferences.ts';
import { Projector } from './round-presenter.ts';
import { openingStake } from './stake.ts';
import type { CabinetState, Desk } from './state.ts';

/** What the game needs of the page. */
export interface Surroundings {
  readonly host: Host;
  readonly framed: boolean;
  readonly address: string;
  readonly storage: StorageSource;
  random(): number;
  play(cue: Cue): void;
  copy(text: string): Promise<void>;
}

export type Cabinet = ReturnType<typeof createCabinet>;

/** The game behind the lamps. It lives outside React, so mounting twice cannot bet, play or reveal twice. */
export function createCabinet(surroundings: Surroundings) {
  const { host } = surroundings;
  const listeners = new Set<() => void>();
  let state: CabinetState = {
    ...loadPreferences(surroundings.storage),
    host: host.getState(),
    bet: { board: '8-5', ticket: 'four-down' },
    homeWon: true,
    stake: openingStake(host.getState()),
    showing: null,
    changedAt: Number.NEGATIVE_INFINITY,
    notice: null,
    sheet: null,
    framed: surroundings.framed,
  };
  const desk: Desk = {
    get state() {
      return state;
    },
    set(patch) {
      const { bet } = state;
      state = { ...state, ...patch };
      if (state.bet.board !== bet.board || state.bet.ticket !== bet.ticket) host.select(state.bet);
      for (const listener of listeners) listener();
    },
  };
  const cue = (sound: Cue) => {
    if (state.sound) surroundings.play(sound);
  };
  const projector = new Projector(desk, host, cue);

  // Following a round can make the host publish again. The second change is taken up after the first.
  let following = false;
  function followHost() {
    const before = state.host;
    const now = host.getState();
    const arrived = now.source === 'casino' && before.source !== 'casino';
    const recounted = arrived || now.token.decimals !== before.token.decimals;
    desk.set({ host: now, ...(recounted && { stake: openingStake(now) }) });
    if (recounted && state.sheet?.kind !== 'arrival') desk.set({ sheet: null });
    if (arrived) projector.clear();
    // Someone in the rhythm of free play must not stake real tokens with their next press.
    if (arrived && (before.round || before.history.length > 0)) desk.set({ sheet: { kind: 'arrival' } });
    if (following) return;
    following = true;
    for (let seen: unknown; seen !== state.host.round; projector.follow()) seen = state.host.round;
    following = false;
  }
  host.subscribe(followHost);
  host.select(state.bet);
  followHost();

  return {
    ...createActions(desk, projector, surroundings, cue),
    getState: () => state,
    subscribe(listener: () => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    /** Plays the path that a link's fragment names, unless a round is running. */
    openLink(fragment: string) {
      if (state.host.round) return;
      try {
        const path = parsePathLink(fragment);
        if (path) projector.watch(path);
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        desk.set({ notice: `This link is broken. ${error.message}` });
      }
    },
  };
}
