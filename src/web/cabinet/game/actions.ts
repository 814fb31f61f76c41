import { type Bet, formatPrice, menuOf, priceOf } from '../../../sdk/replay/paytable.ts';
import { formatAmount } from '../../../sdk/replay/receipt/amount.ts';
import type { Ticket } from '../../../sdk/replay/ticket.ts';
import type { Cue } from '../sound/speaker.ts';
import type { Surroundings } from './cabinet.ts';
import { betOn, boardAfter, dealBoard } from './deal.ts';
import { makePathLink } from './path-link.ts';
import { type Preferences, savePreferences } from './preferences.ts';
import type { Projector } from './round-presenter.ts';
import { presetsOf, readStake, stepStake } from './stake.ts';
import { type CabinetState, type Desk, isBusy, type OpenSheet, phaseOf } from './state.ts';

/** Everything that a player can do. Each action checks for itself that now is a time for it. */
export function createActions(desk: Desk, projector: Projector, page: Surroundings, cue: (cue: Cue) => void) {
  const { host } = page;
  const tick = (bet: Bet) => cue({ kind: 'menu', price: Number(formatPrice(priceOf(bet))) });

  /** Goes back to the menu with a change, unless a round or a replay has the board. */
  function choose(patch: Partial<CabinetState>) {
    if (isBusy(desk.state)) return;
    projector.clear();
    desk.set(patch);
    tick(desk.state.bet);
  }

  function toggle(name: keyof Preferences) {
    cue({ kind: 'hush' });
    desk.set({ [name]: !desk.state[name] });
    savePreferences(page.storage, desk.state);
    tick(desk.state.bet);
  }

  function stakeSheet(stake: bigint): OpenSheet {
    const text = formatAmount(stake, desk.state.host.token.decimals);
    return { kind: 'stake', text, caret: text.length, selected: true };
  }

  function shownPath() {
    const { showing, bet, homeWon } = desk.state;
    if (showing?.kind !== 'replay' || !showing.over) return null;
    return { bet, homeWon, pathId: showing.pathId, slip: showing.slip };
  }

  async function openReceipt(key: string) {
    const sheet = { kind: 'receipt', key, verification: null } as const;
    desk.set({ sheet });
    const verification = await host.verify(key);
    if (desk.state.sheet === sheet) desk.set({ sheet: { ...sheet, verification } });
  }

  return {
    select: (ticket: Ticket) => choose({ bet: betOn(desk.state.bet.board, ticket) }),
    moveSelection(step: 1 | -1) {
      const { board, ticket } = desk.state.bet;
      const menu = menuOf(board);
      const index = menu.findIndex((listing) => listing.ticket === ticket);
      choose({ bet: betOn(board, menu.at((index + step) % menu.length)?.ticket) });
    },
    stepBoard: () => choose({ bet: betOn(boardAfter(desk.state.bet.board), desk.state.bet.ticket) }),
    bet() {
      if (phaseOf(desk.state) !== 'choosing') return;
      desk.set({ notice: null });
      // This also wakes the audio inside the gesture, which Safari insists on.
      tick(desk.state.bet);
      // A refusal needs no handling here: the board shows its reason before the press.
      host.bet(desk.state.bet, desk.state.stake);
    },
    nextBoard() {
      if (phaseOf(desk.state) !== 'verdict') return;
      projector.clear();
      choose({ bet: betOn(dealBoard(page.random()), desk.state.bet.ticket), homeWon: page.random() < 0.5 });
      projector.follow();
    },
    skip: () => projector.finish(),
    cancel: () => host.cancel(desk.state.host.round?.key ?? ''),
    toggle,
    refill: host.refill,
    newReel() {
      if (isBusy(desk.state)) return;
      host.newReel();
      const old = desk.state.host.demo?.lastReel;
      if (old) desk.set({ notice: `New reel. The last one's seed was ${old.seed}` });
    },

    stepStake: (step: 1 | -1) => choose({ stake: stepStake(desk.state.stake, step, desk.state.host) }),
    editStake: () => choose({ sheet: stakeSheet(desk.state.stake) }),
    typeStake(text: string, caret: number, selected: boolean) {
      if (desk.state.sheet?.kind === 'stake') desk.set({ sheet: { kind: 'stake', text, caret, selected } });
    },
    /** Fills the field with the preset after or before the one in it. */
    movePreset(step: 1 | -1) {
      const { sheet, host } = desk.state;
      if (sheet?.kind !== 'stake') return;
      const presets = [...new Set(presetsOf(host))];
      const index = presets.indexOf(readStake(sheet.text, host).stake ?? 0n);
      desk.set({ sheet: stakeSheet(presets.at(index < 0 ? 0 : (index + step) % presets.length) ?? 0n) });
    },
    setStake: (stake: bigint) => choose({ stake, sheet: null }),

    openSheet: (sheet: OpenSheet | null) => desk.set({ sheet }),
    openReceipt,
    rewatch(key: string) {
      const round = desk.state.host.history.find((past) => past.key === key);
      if (round && !desk.state.host.round) projector.rewatch(round);
    },
    watchAgain() {
      const path = shownPath();
      if (path && !isBusy(desk.state)) projector.watch(path, path.slip);
    },
    async copyLink() {
      const path = shownPath();
      if (!path) return;
      const { showing } = desk.state;
      const link = makePathLink(page.address, path);
      const notice = await page.copy(link).then(
        () => 'Link copied.',
        () => `Copying was refused. The link is ${link}`,
      );
      if (desk.state.showing === showing) desk.set({ notice });
    },
  };
}
