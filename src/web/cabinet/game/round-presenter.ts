import type { Host } from '../../../bridge/host.ts';
import { isOpenRound, type PastRound, type Round } from '../../../bridge/round.ts';
import type { Bet } from '../../../sdk/replay/paytable.ts';
import type { Cue } from '../sound/speaker.ts';
import { paceOf } from './pacing.ts';
import type { LinkedPath } from './path-link.ts';
import { playBeats } from './playback.ts';
import { type CabinetStore, type Drawable, isDrawable, type Replay, type Slip } from './state.ts';

/** How long a verdict or a message keeps the board when another round is already waiting. */
const LINGER_MS = 2500;

const NOT_DRAWABLE = 'This board cannot draw a live round or a custom ticket.';

/** Puts rounds and paths on the board, and tells the host when a round's ending has been shown. */
export class RoundPresenter {
  readonly #store: CabinetStore;
  readonly #host: Host;
  readonly #cue: (cue: Cue) => void;
  #stopBeats = () => {};
  #linger: ReturnType<typeof setTimeout> | undefined;
  /** The key of the round whose ending is on the board or on its way. */
  #concludedKey: string | null = null;
  /** Which side was shown as the winner, so that a rewatch looks the same. */
  readonly #homeWon = new Map<string, boolean>();

  constructor(store: CabinetStore, host: Host, cue: (cue: Cue) => void) {
    this.#store = store;
    this.#host = host;
    this.#cue = cue;
  }

  /** Follows the host's running round, which may be one that this page never placed. */
  follow(): void {
    const { round } = this.#store.state.host;
    if (!round || round.key === this.#concludedKey || this.#linger !== undefined) return;
    this.#stopBeats();
    if (!isOpenRound(round)) this.#conclude(round);
    else if (isDrawable(round)) this.#showWaiting(round);
    else this.#store.set({ showing: null, notice: NOT_DRAWABLE });
  }

  /** Takes whatever is showing off the board. */
  clear(): void {
    this.#stopBeats();
    this.#stopLingering();
    this.#concludedKey = null;
    this.#cue({ kind: 'hush' });
    this.#store.set({ showing: null, notice: null });
  }

  rewatch(round: Drawable<PastRound>): void {
    this.clear();
    this.#store.set({ homeWon: this.#homeWon.get(round.key) ?? true, sheet: null });
    if (round.status === 'settled') this.#play(round.bet, round.pathId, round, false);
    else this.#store.set({ bet: round.bet, showing: { kind: 'refund', slip: round } });
  }

  watch({ bet, pathId, homeWon }: LinkedPath, slip: Slip | null = null): void {
    this.clear();
    this.#store.set({ homeWon, sheet: null });
    this.#play(bet, pathId, slip, false);
  }

  /** Ends the replay, early or on time. */
  finish(): void {
    const replay = this.#store.state.showing;
    if (replay?.kind !== 'replay' || replay.over) return;
    this.#stopBeats();
    this.#advance({ struck: replay.beats.length, over: true });
    this.#cue({ kind: 'verdict', won: replay.beats.at(-1)?.status === 'won' });
    if (replay.live && replay.slip) this.#reveal(replay.slip.key);
  }

  #showWaiting({ bet }: { bet: Bet }): void {
    const { showing, sheet } = this.#store.state;
    if (showing) this.clear();
    this.#store.set({ bet, notice: null, sheet: sheet?.kind === 'stake' ? null : sheet });
  }

  #conclude(round: Round): void {
    this.#concludedKey = round.key;
    this.#remember(round.key);
    // A sheet would hide the ending.
    this.#store.set({ sheet: null, notice: null });
    if (round.status === 'settled' && isDrawable(round)) {
      this.#play(round.bet, round.pathId, round, true);
      return;
    }
    if (round.status === 'refunded' && isDrawable(round))
      this.#store.set({ bet: round.bet, showing: { kind: 'refund', slip: round } });
    else this.#store.set({ showing: null, notice: 'message' in round ? round.message : NOT_DRAWABLE });
    this.#reveal(round.key);
  }

  #remember(key: string): void {
    const { host, homeWon } = this.#store.state;
    const listed = new Set(host.history.map((round) => round.key));
    for (const old of this.#homeWon.keys()) if (!listed.has(old)) this.#homeWon.delete(old);
    this.#homeWon.set(key, homeWon);
  }

  #reveal(key: string): void {
    this.#linger = setTimeout(() => {
      this.#stopLingering();
      this.follow();
    }, LINGER_MS);
    this.#host.reveal(key);
    this.#concludedKey = null;
    if (!this.#host.getState().round) this.#stopLingering();
  }

  #stopLingering(): void {
    clearTimeout(this.#linger);
    this.#linger = undefined;
  }

  #play(bet: Bet, pathId: number, slip: Slip | null, live: boolean): void {
    const beats = paceOf(bet, pathId);
    const showing = { kind: 'replay', live, slip, pathId, beats, struck: 0, over: false } as const;
    this.#store.set({ bet, showing });
    this.#stopBeats = playBeats(beats, {
      turbo: () => this.#store.state.turbo,
      finish: () => this.finish(),
      strike: ({ point, scorer, status, distance, silent }) => {
        this.#advance({ struck: point });
        const roar = status === 'won' ? 0 : distance;
        this.#cue(silent ? { kind: 'hush' } : { kind: 'point', scorer, distance: status === 'dead' ? null : roar });
      },
    });
  }

  #advance(patch: Partial<Replay>): void {
    const { showing } = this.#store.state;
    if (showing?.kind === 'replay')
      this.#store.set({ showing: { ...showing, ...patch }, changedAt: performance.now() });
  }
}
