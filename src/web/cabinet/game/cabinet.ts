import { dequal } from 'dequal/lite';
import { atom } from 'nanostores';
import { RuleError } from '../../../sdk/errors.ts';
import { marksOf } from '../../../sdk/replay/marks.ts';
import { quoteOf } from '../../../sdk/replay/quote.ts';
import type { Cue } from '../sound/speaker.ts';
import { type CabinetDeps, createActions, firstStopOf } from './actions.ts';
import { createAutoplayer } from './autoplayer.ts';
import { OPENING_BET } from './deal.ts';
import { draftOf } from './editor.ts';
import { isLadder, lineMaskOf, riskOf } from './ladders.ts';
import { loadLibrary, remember } from './library.ts';
import { OPENING_LINE } from './line.ts';
import { type Linked, parseLink } from './links.ts';
import { OPENING_CHOICES } from './plan-choices.ts';
import { loadPreferences } from './preferences.ts';
import { RoundPresenter } from './round-presenter.ts';
import { loadSides, saveSide } from './sides.ts';
import { openingStake } from './stake.ts';
import { type CabinetState, type CabinetStore, isAutoplaying } from './state.ts';
import { recordRound, startVisit } from './visit.ts';

export type Cabinet = ReturnType<typeof createCabinet>;

function openingState({ host, storage, framed, touch = false }: CabinetDeps): CabinetState {
  const library = loadLibrary(storage);
  const lastLine = library.filter(isLadder).find((bet) => lineMaskOf(bet) !== null);
  return {
    ...loadPreferences(storage),
    host: host.getState(),
    bet: OPENING_BET,
    wanted: OPENING_BET,
    drawing: null,
    line: (lastLine && lineMaskOf(lastLine)) ?? OPENING_LINE,
    risk: (lastLine && riskOf(lastLine, 'medium')) ?? 'medium',
    cursor: null,
    library,
    homeWon: true,
    sides: loadSides(storage),
    stake: openingStake(host.getState()),
    live: host.getState().demo !== null,
    planChoices: OPENING_CHOICES,
    autoplay: null,
    visit: startVisit(Date.now()),
    showing: null,
    changedAt: Number.NEGATIVE_INFINITY,
    notice: null,
    sheet: null,
    framed,
    touch,
  };
}

/** What the host's limit depends on. */
function selectionOf(state: CabinetState) {
  return [state.bet, firstStopOf(state)];
}

/** The game behind the lamps. It lives outside React, so mounting twice cannot bet, play or reveal twice. */
export function createCabinet(deps: CabinetDeps) {
  const { host } = deps;
  const $state = atom(openingState(deps));
  const store: CabinetStore = {
    get state() {
      return $state.get();
    },
    set(patch) {
      const before = store.state;
      $state.set({ ...before, ...patch });
      if (!dequal(selectionOf(store.state), selectionOf(before)))
        host.select(store.state.bet, firstStopOf(store.state));
    },
  };
  const cue = (sound: Cue) => {
    try {
      if (store.state.sound) deps.play(sound);
    } catch {
      // A browser may have no Web Audio, or lose its device. Play goes on in silence.
    }
  };
  const presenter = new RoundPresenter(store, {
    host,
    cue,
    onPlaced(side, bet) {
      saveSide(deps.storage, side, store.state.host.demo !== null);
      if (bet) store.set({ library: remember(deps.storage, store.state.library, bet) });
    },
    onShown(round) {
      if ('payout' in round) store.set({ visit: recordRound(store.state.visit, round, Date.now()) });
      autoplayer.count(round);
    },
  });
  const autoplayer = createAutoplayer(store, host, () => presenter.clear());
  const actions = createActions(store, presenter, deps, cue);

  let playedFree = false;
  function followHost() {
    const before = store.state.host;
    const now = host.getState();
    const arrived = now.source === 'casino' && before.source !== 'casino';
    // These sheets close when the money changes, and the Enter that was meant for one of them would place a bet.
    const preparing = store.state.sheet?.kind === 'stake' || store.state.sheet?.kind === 'autoplay';
    playedFree ||= before.source === 'demo' && (before.round !== null || before.history.length > 0 || preparing);
    const recounted = arrived || !now.demo !== !before.demo || now.token.decimals !== before.token.decimals;
    store.set({ host: now });
    if (recounted) {
      // The stake, the totals and a run of autoplay were all counted in other money. A drawing is worth keeping.
      const { sheet } = store.state;
      const kept = sheet?.kind === 'arrival' || sheet?.kind === 'editor' ? sheet : null;
      autoplayer.stop('account');
      // Under a casino each choice at a break is a transaction, so there live play waits to be asked for.
      store.set({
        stake: openingStake(now),
        live: now.demo !== null,
        visit: startVisit(Date.now()),
        autoplay: null,
        sheet: kept,
      });
    }
    // A link that is being replayed belongs to no host.
    const { showing } = store.state;
    const isLinked = showing !== null && (!showing.slip || showing.slip.shared !== undefined);
    if ((arrived || (before.demo && !now.demo)) && !isLinked) presenter.clear();
    // Someone in the rhythm of free play must not stake real tokens with their next press.
    if (arrived && playedFree) store.set({ sheet: { kind: 'arrival' } });
    autoplayer.watchHost(before);
    presenter.follow();
  }
  host.subscribe(followHost);
  host.select(store.state.bet, firstStopOf(store.state));
  followHost();

  function show({ bet, pathId, round, homeWon, isWhole }: Linked) {
    presenter.clear();
    store.set({ homeWon, sheet: null, autoplay: null, cursor: null });
    if (round) presenter.watchShared(round);
    else if (pathId !== undefined) presenter.watch(bet, pathId);
    else store.set(quoteOf(bet).sold ? { bet, wanted: bet } : { sheet: draftOf(marksOf(bet)) });
    // A list of prizes that has lost its end is still a ladder, and a quite different one.
    if (!round && !isWhole && isLadder(bet) && !riskOf(bet, 'medium'))
      store.set({ notice: 'This link may be cut short. Read its ladder before you bet.' });
  }

  return {
    ...actions,
    autoplayer,
    getState: $state.get,
    subscribe: $state.listen,
    /** Shows the ticket, or plays the path or round, that a link's fragment names, unless a round is running. */
    openLink(fragment: string) {
      if (store.state.host.round || isAutoplaying(store.state)) return;
      try {
        const linked = parseLink(fragment);
        if (linked) show(linked);
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        // The cause quotes the link, and a stranger who wrote that must not get to speak through the board.
        const cause = error.message.replace(/"(.{16}).+"/su, '"$1…"');
        store.set({ notice: `This link is broken. ${cause}` });
      }
    },
  };
}
