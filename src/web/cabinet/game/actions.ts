import type { Host } from '../../../bridge/host.ts';
import type { StorageSource } from '../../../bridge/journal.ts';
import { type Bet, formatPrice, menuOf, priceOf } from '../../../sdk/replay/paytable.ts';
import { formatAmount } from '../../../sdk/replay/receipt/amount.ts';
import type { Ticket } from '../../../sdk/replay/ticket.ts';
import type { Cue } from '../sound/speaker.ts';
import { betOn, boardAfter, dealBoard } from './deal.ts';
import { makePathLink } from './path-link.ts';
import { type Preferences, savePreferences } from './preferences.ts';
import type { RoundPresenter } from './round-presenter.ts';
import { presetsOf, readStake, stepStake } from './stake.ts';
import { type CabinetState, type CabinetStore, isBusy, isDrawable, type OpenSheet, phaseOf } from './state.ts';

/** What the game needs of the page. */
export interface CabinetDeps {
  readonly host: Host;
  readonly framed: boolean;
  readonly address: string;
  readonly storage: StorageSource;
  random(): number;
  play(cue: Cue): void;
  copy(text: string): Promise<void>;
}

/** Everything that a player can do. An action that is not allowed at this moment does nothing. */
export function createActions(
  store: CabinetStore,
  presenter: RoundPresenter,
  deps: CabinetDeps,
  cue: (cue: Cue) => void,
) {
  const { host } = deps;
  const tick = (bet: Bet) => cue({ kind: 'menu', price: Number(formatPrice(priceOf(bet))) });

  /** Goes back to the menu with a change, unless a round or a replay has the board. */
  function choose(patch: Partial<CabinetState>) {
    if (isBusy(store.state)) return;
    presenter.clear();
    store.set(patch);
    tick(store.state.bet);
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

  function shownPath() {
    const { showing, bet, homeWon } = store.state;
    if (showing?.kind !== 'replay' || !showing.over) return null;
    return { bet, homeWon, pathId: showing.pathId, slip: showing.slip };
  }

  async function openReceipt(key: string) {
    const sheet = { kind: 'receipt', key, verification: null } as const;
    store.set({ sheet });
    const verification = await host.verify(key);
    if (store.state.sheet === sheet) store.set({ sheet: { ...sheet, verification } });
  }

  return {
    select: (ticket: Ticket) => choose({ bet: betOn(store.state.bet.board, ticket) }),
    moveSelection(step: 1 | -1) {
      const { board, ticket } = store.state.bet;
      const menu = menuOf(board);
      const index = menu.findIndex((listing) => listing.ticket === ticket);
      choose({ bet: betOn(board, menu.at((index + step) % menu.length)?.ticket) });
    },
    stepBoard: () => choose({ bet: betOn(boardAfter(store.state.bet.board), store.state.bet.ticket) }),
    bet() {
      if (phaseOf(store.state) !== 'choosing') return;
      store.set({ notice: null });
      // This also wakes the audio inside the gesture, which Safari insists on.
      tick(store.state.bet);
      // A refusal needs no handling here: the board shows its reason before the press.
      host.bet(store.state.bet, store.state.stake);
    },
    nextBoard() {
      if (phaseOf(store.state) !== 'verdict') return;
      presenter.clear();
      choose({ bet: betOn(dealBoard(deps.random()), store.state.bet.ticket), homeWon: deps.random() < 0.5 });
      presenter.follow();
    },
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

    openSheet: (sheet: OpenSheet | null) => store.set({ sheet }),
    openReceipt,
    rewatch(key: string) {
      const round = store.state.host.history.find((past) => past.key === key);
      if (round && isDrawable(round) && !store.state.host.round) presenter.rewatch(round);
    },
    watchAgain() {
      const path = shownPath();
      if (path && !isBusy(store.state)) presenter.watch(path, path.slip);
    },
    async copyLink() {
      const path = shownPath();
      if (!path) return;
      const { showing } = store.state;
      const link = makePathLink(deps.address, path);
      const notice = await deps.copy(link).then(
        () => 'Link copied.',
        () => `Copying was refused. The link is ${link}`,
      );
      if (store.state.showing === showing) store.set({ notice });
    },
  };
}
