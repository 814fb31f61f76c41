import { dequal } from 'dequal/lite';
import type { Beat } from '../../../sdk/replay/beats.ts';
import { applyPrice, isMenuBet, menuOf } from '../../../sdk/replay/paytable.ts';
import { TICKETS } from '../../../sdk/replay/ticket.ts';
import { exactAmount, multipleText } from '../game/amounts.ts';
import type { Cabinet } from '../game/cabinet.ts';
import { OPENING_BET } from '../game/deal.ts';
import { isLadder } from '../game/ladders.ts';
import { breakOf, type CabinetState, phaseOf, tokenOf, wagerOf } from '../game/state.ts';
import type { Paragraph } from '../render/face.ts';
import { pointsOf } from '../render/routes.ts';
import { transliterate, type Wording } from '../render/text.ts';
import { cardOf, runOf } from './card.ts';
import { type View, withoutKeys } from './command.ts';
import { againOf, menuRows, primaryOf, toolsOf } from './controls.ts';
import { climbOf, outlookOf } from './ladder.ts';
import { noticeOf } from './notice.ts';
import { offerOf } from './offer.ts';
import { sheetOf } from './sheets/sheet.ts';
import { statusOf } from './status.ts';
import { switchesOf } from './switches.ts';
import {
  betName,
  boardText,
  countText,
  labelled,
  netWordings,
  priceText,
  prizeOf,
  publicName,
  sidesOf,
  spokenAmount,
  ticketName,
} from './words.ts';

interface Readout {
  readonly lamps: Wording;
  readonly spoken: string;
}

/** The purse and the last round's net. A casino owns the balance, so there the ticket's limit stands in its place. */
export function purseOf({ host: { demo, balance, limit, token } }: CabinetState): Readout {
  if (!demo || balance === null) {
    if (limit.kind !== 'max') return { lamps: '', spoken: '' };
    return { lamps: labelled('MAX', limit.max, token), spoken: `Limit ${spokenAmount(limit.max, token)}.` };
  }
  const spoken = `Purse ${spokenAmount(balance, token)}.`;
  if (demo.lastNet === null) return { lamps: labelled('PURSE', balance, token), spoken };
  const [net] = netWordings(demo.lastNet, token);
  const lamps = [`PURSE ${exactAmount(balance, 0)} (LAST ${net})`, ...labelled('PURSE', balance, token)];
  return { lamps, spoken: `${spoken} Last round ${net}.` };
}

/** Where the path on the board came from, or where the next one will. */
export function sourceOf({ host, showing }: CabinetState): Readout {
  if (showing && !showing.slip) return { lamps: 'LINKED PATH', spoken: 'Source: a linked path, with no bet.' };
  const shared = showing?.slip?.shared;
  if (shared) return { lamps: shared.isDemo ? 'SHARED FREE PLAY' : 'SHARED ROUND', spoken: 'Source: a shared link.' };
  if (!host.demo) return { lamps: 'CHAIN VRF', spoken: 'Source: chain VRF.' };
  return { lamps: 'FREE PLAY', spoken: `Source: demo reel ${showing?.slip?.reelHash ?? host.demo.reel.hash}.` };
}

/** More than the widest strip has room for. */
const MOST_RESULTS = 12;

function resultsOf({ host, showing }: CabinetState): Paragraph[] {
  if (showing && (!showing.slip || showing.slip.shared)) return [];
  const rounds = host.history.filter(({ status, wager }) => status !== 'refunded' && wager > 0n);
  return rounds.slice(0, MOST_RESULTS).map(({ wager, payout }) => ({
    text: multipleText(payout, wager),
    ink: payout > wager ? 'green' : payout > 0n ? 'amber' : 'red',
  }));
}

function paysOf(state: CabinetState, beats: readonly Beat[] | null): Wording {
  const { showing, host, bet } = state;
  const token = tokenOf(state);
  if (showing && !showing.slip) return 'NO BET';
  if (showing?.slip?.shared) return labelled('STAKE', showing.slip.wager, token);
  if (!host.tokenKnown) return '';
  if (showing?.slip && phaseOf(state) === 'verdict') return labelled('PAID', showing.slip.payout, token);
  const [wager, status] = [wagerOf(state), beats?.at(-1)?.status];
  if (status === 'dead') return 'PAYS 0';
  const best = isLadder(bet) && outlookOf(bet, wager, pointsOf(beats ?? [])).best;
  const top = best ? applyPrice(best.price, wager) : prizeOf(bet, wager);
  if (!best || status === 'won') return labelled('PAYS', top, token);
  return [...labelled('PAYS UP TO', top, token).slice(0, 2), ...labelled('UP TO', top, token)];
}

/** The first screen selects a ticket that often wins, and shows the odds of the longest shot beside it. */
export function longShotOf(state: CabinetState): Readout | null {
  const { bet, host } = state;
  if (host.history.length > 0 || phaseOf(state) !== 'choosing' || !dequal(bet, OPENING_BET)) return null;
  const [longest] = menuOf(bet.board).slice(-1);
  const odds = `${countText(longest.count, longest.paths)} · ${priceText(longest)}`;
  const lamps = ['Four down: ', 'Long shot: ', '4 down: ', ''].map((label) => (label + odds).toUpperCase());
  return { lamps, spoken: `Longest shot: ${odds}.` };
}

function titleOf(state: CabinetState): Wording {
  const { bet, homeWon, autoplay } = state;
  const played = breakOf(state)?.position.played;
  if (played) return [`BREAK AFTER POINT ${played}`, 'BREAK'];
  if (autoplay) return autoplay.stopped ? 'AUTOPLAY STOPPED' : 'AUTOPLAY';
  if (!isMenuBet(bet)) {
    const name = (state.showing?.slip?.shared ? publicName : betName)(bet, homeWon).toUpperCase();
    return isLadder(bet) ? [`${name} ON ${boardText(bet, homeWon)}`, name] : [`${name} · ${priceText(bet)}`, name];
  }
  const winner = sidesOf(homeWon).winner.toUpperCase();
  return [`HOW DID ${winner} WIN ${boardText(bet, homeWon)}?`, `HOW DID ${winner} WIN?`];
}

export function viewOf(state: CabinetState, cabinet: Cabinet): View {
  const { bet, homeWon, showing, changedAt, cursor } = state;
  const beats = showing?.kind === 'replay' ? showing.beats.slice(0, showing.struck) : null;
  const { headline, caption, claim, verdict, gain } = statusOf(state);
  const notice = noticeOf(state);
  const offered = breakOf(state);
  const card = offered ? null : cardOf(state, verdict === 'stopped' ? 'amber' : claim, cabinet);
  const { ladder, hits } =
    isLadder(bet) && !card ? climbOf(bet, wagerOf(state), beats, verdict) : { ladder: null, hits: null };
  const hasMenu = !offered && !card && !ladder;
  const view: View = {
    ...{ bet, homeWon, changedAt, headline, caption, claim, verdict, gain, beats, card, ladder, hits, cursor },
    notice: notice && transliterate(notice),
    title: titleOf(state),
    tagline: state.framed ? 'BET ON HOW THE GAME WENT' : '',
    longShot: longShotOf(state)?.lamps ?? null,
    rows: hasMenu ? menuRows(state, claim, cabinet) : [],
    unsold: TICKETS.slice(hasMenu ? menuOf(bet.board).length : TICKETS.length).map((ticket) =>
      ticketName(ticket, homeWon).toUpperCase(),
    ),
    tools: toolsOf(state, cabinet),
    pays: offered ? '' : paysOf(state, beats),
    ...(offered ? offerOf(offered, state, cabinet) : { offer: null, primary: primaryOf(state, cabinet) }),
    run: runOf(state)?.lamps ?? null,
    again: againOf(state, cabinet),
    purse: offered ? '' : purseOf(state).lamps,
    source: sourceOf(state).lamps,
    results: resultsOf(state),
    switches: switchesOf(state, cabinet),
    sheet: sheetOf(state, cabinet),
  };
  return state.touch ? withoutKeys(view) : view;
}

/** The same as `viewOf`, but a change within a sheet, such as a tap in the editor, keeps the board behind it. */
export function viewAfter(before: { state: CabinetState; view: View }, state: CabinetState, cabinet: Cabinet): View {
  const { sheet, changedAt, drawing: _, ...board } = state;
  const isKept = (field: string) => board[field as keyof typeof board] === before.state[field as keyof typeof board];
  if (!sheet || !before.state.sheet || !Object.keys(board).every(isKept)) return viewOf(state, cabinet);
  const view = { ...before.view, changedAt, sheet: sheetOf(state, cabinet) };
  return state.touch ? { ...view, sheet: withoutKeys(view).sheet } : view;
}
