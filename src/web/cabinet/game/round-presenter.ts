import type { Host, PastRound, Round } from '../../../bridge/host.ts';
import type { Bet } from '../../../sdk/replay/paytable.ts';
import type { Cue } from '../sound/speaker.ts';
import { paceOf } from './pacing.ts';
import type { LinkedPath } from './path-link.ts';
import { playBeats } from './playback.ts';
import type { Desk, Replay, Slip } from './state.ts';

/** How long a verdict or a message keeps the board when another round is already waiting. */
const LINGER_MS = 2500;

/** Puts rounds and paths on the board, and tells the host when a round's ending has been shown. */
export class Projector {
  readonly #desk: Desk;
  readonly #host: Host;
  readonly #cue: (cue: Cue) => void;
  #stopBeats = () => {};
  #linger: ReturnType<typeof setTimeout> | undefined;
  /** The key of the round whose ending is on the board or on its way. */
  #taken: string | null = null;
  /** Which side was shown as the winner, so that a rewatch looks the same. */
  readonly #homeWon = new Map<string, boolean>();

  constructor(desk: Desk, host: Host, cue: (cue: Cue) => void) {
    this.#desk = desk;
    this.#host = host;
    this.#cue = cue;
  }

  /** Follows the host's running round, which may be one that this page never placed. */
  follow(): void {
    const { round } = this.#desk.state.host;
    if (!round || round.key === this.#taken || this.#linger !== undefined) return;
    this.#stopBeats();
    if (round.status === 'pending' || round.status === 'stuck') this.#await(round);
    else this.#conclude(round);
  }

  /** Takes whatever is showing off the board. */
  clear(): void {
    this.#stopBeats();
    this.#stopLingering();
    this.#taken = null;
    this.#cue({ kind: 'hush' });
    this.#desk.set({ showing: null, notice: null });
  }

  rewatch(round: PastRound): void {
    this.clear();
    this.#desk.set({ homeWon: this.#homeWon.get(round.key) ?? true, sheet: null });
    if (round.status === 'settled') this.#play(round.bet, round.pathId, round, false);
    else this.#desk.set({ bet: round.bet, showing: { kind: 'refund', slip: round } });
  }

  watch({ bet, pathId, homeWon }: LinkedPath, slip: Slip | null = null): void {
    this.clear();
    this.#desk.set({ homeWon, sheet: null });
    this.#play(bet, pathId, slip, false);
  }

  /** Ends the replay, early or on time. */
  finish(): void {
    const replay = this.#desk.state.showing;
    if (replay?.kind !== 'replay' || replay.over) return;
    this.#stopBeats();
    this.#advance({ struck: replay.beats.length, over: true });
    this.#cue({ kind: 'verdict', won: replay.beats.at(-1)?.status === 'won' });
    if (replay.live && replay.slip) this.#reveal(replay.slip.key);
  }

  #await({ bet }: { bet: Bet }): void {
    const { showing, sheet } = this.#desk.state;
    if (showing) this.clear();
    this.#desk.set({ bet, notice: null, sheet: sheet?.kind === 'stake' ? null : sheet });
  }

  #conclude(round: Exclude<Round, { status: 'pending' | 'stuck' }>): void {
    this.#taken = round.key;
    this.#remember(round.key);
    // A sheet would hide the ending.
    this.#desk.set({ sheet: null, notice: null });
    if (round.status === 'settled') {
      this.#play(round.bet, round.pathId, round, true);
      return;
    }
    if (round.status === 'refunded') this.#desk.set({ bet: round.bet, showing: { kind: 'refund', slip: round } });
    else this.#desk.set({ showing: null, notice: round.message });
    this.#reveal(round.key);
  }

  #remember(key: string): void {
    const { host, homeWon } = this.#desk.state;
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
    this.#taken = null;
    if (!this.#desk.state.host.round) this.#stopLingering();
  }

  #stopLingering(): void {
    clearTimeout(this.#linger);
    this.#linger = undefined;
  }

  #play(bet: Bet, pathId: number, slip: Slip | null, live: boolean): void {
    const beats = paceOf(bet, pathId);
    const showing = { kind: 'replay', live, slip, pathId, beats, struck: 0, over: false } as const;
    this.#desk.set({ bet, showing });
    this.#stopBeats = playBeats(beats, {
      turbo: () => this.#desk.state.turbo,
      finish: () => this.finish(),
      strike: ({ point, scorer, status, distance, silent }) => {
        this.#advance({ struck: point });
        const roar = status === 'won' ? 0 : distance;
        this.#cue(silent ? { kind: 'hush' } : { kind: 'point', scorer, distance: status === 'dead' ? null : roar });
      },
    });
  }

  #advance(patch: Partial<Replay>): void {
    const { showing } = this.#desk.state;
    if (showing?.kind === 'replay') this.#desk.set({ showing: { ...showing, ...patch }, changedAt: performance.now() });
  }
}
