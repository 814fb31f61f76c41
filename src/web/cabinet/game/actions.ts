import type { Host } from '../../../bridge/host.ts';
import { type Board, POINTS } from '../../../sdk/replay/board.ts';
import type { LiveAction } from '../../../sdk/replay/live.ts';
import { type AnyBet, formatPrice, isMenuBet, menuOf, priceOf } from '../../../sdk/replay/paytable.ts';
import { formatAmount } from '../../../sdk/replay/receipt/amount.ts';
import type { Ticket } from '../../../sdk/replay/ticket.ts';
import type { TextStorage } from '../../../sdk/storage.ts';
import type { Cue } from '../sound/speaker.ts';
import { nextStop } from './breaks.ts';
import { betOn, boardAfter, carryTo, dealBoard } from './deal.ts';
import { createEditor } from './editor.ts';
import { createLadderActions } from './ladder-actions.ts';
import { type Preferences, savePreferences } from './preferences.ts';
import type { RoundPresenter } from './round-presenter.ts';
import { createSharing, type SharingDeps } from './sharing.ts';
import { presetsOf, readStake, stepStake } from './stake.ts';
import {
  breakOf,
  type CabinetState,
  type CabinetStore,
  isAutoplaying,
  isBusy,
  type OpenSheet,
  phaseOf,
} from './state.ts';

/** What the game needs of the page. */
export interface CabinetDeps extends SharingDeps {
  readonly host: Host;
  readonly framed: boolean;
  readonly touch?: boolean;
  readonly storage: TextStorage;
  random(): number;
  play(cue: Cue): void;
}

/** Where the next bet's first stretch ends. Autoplay has nobody to ask at a break, so it makes none. */
export function firstStopOf(state: CabinetState): number {
  return state.live && state.sheet?.kind !== 'autoplay' && !isAutoplaying(state) ? nextStop(state.bet) : POINTS;
}

/** Everything that a player can do. An action that is not allowed at this moment does nothing. */
export function createActions(
  store: CabinetStore,
  presenter: RoundPresenter,
  deps: CabinetDeps,
  cue: (cue: Cue) => void,
) {
  const { host } = deps;
  const tick = (bet: AnyBet) => cue({ kind: 'menu', price: Number(formatPrice(priceOf(bet))) });

  /** Goes back to the menu with a change, unless a round or a replay has the board. */
  function choose(patch: Partial<CabinetState>) {
    if (isBusy(store.state)) return;
    presenter.clear();
    store.set({ autoplay: null, cursor: null, ...patch });
    tick(store.state.bet);
  }

  function select(ticket: Ticket) {
    const bet = betOn(store.state.bet.board, ticket);
    choose({ bet, wanted: bet, drawing: null });
  }

  function bet() {
    if (phaseOf(store.state) !== 'choosing' || isBusy(store.state)) return;
    store.set({ notice: null, autoplay: null, cursor: null });
    // This also wakes the audio inside the gesture, which Safari insists on.
    tick(store.state.bet);
    // A refusal needs no handling here: the board shows its reason before the press.
    host.bet(store.state.bet, store.state.stake, firstStopOf(store.state));
  }

  function answer(actionAt: (stop: number) => LiveAction) {
    const round = breakOf(store.state);
    if (!round) return;
    cue({ kind: 'hush' });
    host.act(round, actionAt(nextStop(round.bet, round.position)));
  }

  function toggle(name: keyof Preferences) {
    cue({ kind: 'hush' });
    store.set({ [name]: !store.state[name] });
    savePreferences(deps.storage, store.state);
    tick(store.state.bet);
  }

  function stakeSheet(stake: bigint): OpenSheet {
    const text = formatAmount(stake, store.state.host.token.decimals);
    return { kind: 'stake', text, caret: text.length, selected: true };
  }

  async function openReceipt(key: string) {
    const sheet = { kind: 'receipt', key, verification: null } as const;
    store.set({ sheet });
    const verification = await host.verify(key);
    if (store.state.sheet === sheet) store.set({ sheet: { ...sheet, verification } });
  }

  const onBoard = (board: Board) => ({ bet: carryTo(board, store.state.wanted, store.state) });

  return {
    choose,
    select,
    editor: createEditor(store, cue, choose, deps.storage),
    ladder: createLadderActions(store, choose, deps.random),
    ...createSharing(store, deps),
    openLog: () => store.set({ sheet: { kind: 'history', page: 0 } }),
    moveSelection(step: 1 | -1) {
      const { bet } = store.state;
      if (!isMenuBet(bet)) return;
      const menu = menuOf(bet.board);
      const index = menu.findIndex(({ ticket }) => ticket === bet.ticket);
      select(menu[(index + step + menu.length) % menu.length].ticket);
    },
    stepBoard: () => choose(onBoard(boardAfter(store.state.bet.board))),
    /** `notice` says what the switch has done. */
    toggleLive: (notice: string | null = null) => choose({ live: !store.state.live, notice }),
    bet,
    betAgain() {
      if (phaseOf(store.state) !== 'verdict' || isBusy(store.state)) return;
      presenter.clear();
      bet();
    },
    /** A drawn ticket fits no other board, so it keeps its own. */
    nextBoard() {
      if (phaseOf(store.state) !== 'verdict') return;
      presenter.clear();
      const deal = () => ({ ...onBoard(dealBoard(deps.random())), homeWon: deps.random() < 0.5 });
      choose(isMenuBet(store.state.bet) ? deal() : {});
      presenter.follow();
    },
    cashOut: () => answer(() => ({ kind: 'cash-out' })),
    playOn: () => answer((until) => ({ kind: 'play', until })),
    playToEnd: () => answer(() => ({ kind: 'play', until: POINTS })),
    skip: () => presenter.finish(),
    cancel: () => host.cancel(store.state.host.round?.key ?? ''),
    toggle,
    refill: host.refill,
    newReel() {
      if (isBusy(store.state)) return;
      host.newReel();
      const old = store.state.host.demo?.lastReel;
      if (old) store.set({ notice: `New reel. The last one's seed was ${old.seed}` });
    },

    stepStake: (step: 1 | -1) => choose({ stake: stepStake(store.state.stake, step, store.state.host) }),
    editStake: () => choose({ sheet: stakeSheet(store.state.stake) }),
    typeStake(text: string, caret: number, selected: boolean) {
      if (store.state.sheet?.kind === 'stake') store.set({ sheet: { kind: 'stake', text, caret, selected } });
    },
    /** Fills the field with the preset after or before the one in it. */
    movePreset(step: 1 | -1) {
      const { sheet, host } = store.state;
      if (sheet?.kind !== 'stake') return;
      const presets = [...new Set(presetsOf(host))];
      const index = presets.indexOf(readStake(sheet.text, host).stake ?? 0n);
      store.set({ sheet: stakeSheet(presets.at(index < 0 ? 0 : (index + step) % presets.length) ?? 0n) });
    },
    setStake: (stake: bigint) => choose({ stake, sheet: null }),

    openSheet(sheet: OpenSheet | null) {
      const wasWarning = store.state.sheet?.kind === 'arrival';
      store.set({ sheet });
      if (wasWarning) presenter.follow();
    },
    openReceipt,
    rewatch(key: string) {
      const round = store.state.host.history.find((past) => past.key === key);
      if (round && !store.state.host.round && !isAutoplaying(store.state)) presenter.rewatch(round);
    },
    watchAgain() {
      const { showing } = store.state;
      if (showing?.kind === 'replay' && !isBusy(store.state)) presenter.watchAgain(showing);
    },
  };
}
