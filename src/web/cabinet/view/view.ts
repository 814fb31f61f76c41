import { dequal } from 'dequal/lite';
import { isMenuBet, menuOf } from '../../../sdk/replay/paytable.ts';
import { TICKETS } from '../../../sdk/replay/ticket.ts';
import { exactAmount } from '../game/amounts.ts';
import { breaksOf } from '../game/breaks.ts';
import type { Cabinet } from '../game/cabinet.ts';
import { OPENING_BET } from '../game/deal.ts';
import { breakOf, type CabinetState, phaseOf } from '../game/state.ts';
import { pointsOf } from '../render/routes.ts';
import { transliterate, type Wording } from '../render/text.ts';
import { cardOf } from './card.ts';
import { type View, withoutKeys } from './command.ts';
import { againOf, menuRows, primaryOf, switchesOf, toolsOf } from './controls.ts';
import { offerOf } from './offer.ts';
import { sheetOf } from './sheets/sheet.ts';
import { noticeOf, statusOf } from './status.ts';
import { countText, labelled, netWordings, priceText, prizeOf, sidesOf, spokenAmount, ticketName } from './words.ts';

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
  if (!host.demo) return { lamps: 'CHAIN VRF', spoken: 'Source: chain VRF.' };
  const hash = showing?.slip?.reelHash ?? host.demo.reel.hash;
  return { lamps: `DEMO REEL ${hash.slice(2, 10).toUpperCase()}`, spoken: `Source: demo reel ${hash}.` };
}

function paysOf(state: CabinetState, dead: boolean): Wording {
  const { showing, host, bet, stake } = state;
  if (!showing)
    return labelled('PAYS', prizeOf(bet, host.round && 'wager' in host.round ? host.round.wager : stake), host.token);
  if (!showing.slip) return 'NO BET';
  if (phaseOf(state) === 'verdict') return labelled('PAID', showing.slip.payout, host.token);
  return dead ? 'PAYS 0' : labelled('PAYS', prizeOf(bet, showing.slip.wager), host.token);
}

/** The first screen selects a ticket that often wins, and shows the odds of the longest shot beside it. */
export function longShotOf(state: CabinetState): Readout | null {
  const { bet, visit, live } = state;
  if (visit.rounds > 0 || live || phaseOf(state) !== 'choosing' || !dequal(bet, OPENING_BET)) return null;
  const [longest] = menuOf(bet.board).slice(-1);
  const odds = `${countText(longest.count, longest.paths)} · ${priceText(longest)}`;
  const lamps = ['Longest shot', 'Top price', 'Top'].map((label) => `${label}: ${odds}`.toUpperCase());
  return { lamps, spoken: `Longest shot: ${odds}.` };
}

function titleOf(state: CabinetState): Wording {
  const { bet, homeWon, autoplay } = state;
  const played = breakOf(state)?.position.played;
  if (played) return [`BREAK AFTER POINT ${played}`, 'BREAK'];
  if (autoplay) return autoplay.stopped ? 'AUTOPLAY STOPPED' : 'AUTOPLAY';
  if (!isMenuBet(bet)) return [`YOUR TICKET · ${priceText(bet)}`, 'YOUR TICKET'];
  const winner = sidesOf(homeWon).winner.toUpperCase();
  return [`HOW DID ${winner} WIN ${bet.board}?`, `HOW DID ${winner} WIN?`];
}

export function viewOf(state: CabinetState, cabinet: Cabinet): View {
  const { bet, homeWon, showing, changedAt, live, host } = state;
  const beats = showing?.kind === 'replay' ? showing.beats.slice(0, showing.struck) : null;
  const { headline, caption, claim, verdict, gain } = statusOf(state);
  const notice = noticeOf(state);
  const offered = breakOf(state);
  const card = offered ? null : cardOf(state, verdict === 'stopped' ? 'amber' : claim, cabinet);
  const hasMenu = !offered && !card;
  const stops = live && !state.sheet && (host.round !== null || !showing);
  const view: View = {
    ...{ bet, homeWon, changedAt, headline, caption, claim, verdict, gain, beats, card },
    breaks: stops ? breaksOf(bet, pointsOf(beats ?? [])) : [],
    notice: notice && transliterate(notice),
    title: titleOf(state),
    tagline: state.framed ? 'BET ON HOW THE GAME WENT' : '',
    longShot: longShotOf(state)?.lamps ?? null,
    rows: hasMenu ? menuRows(state, claim, cabinet) : [],
    unsold: TICKETS.slice(hasMenu ? menuOf(bet.board).length : TICKETS.length).map((ticket) =>
      ticketName(ticket, homeWon).toUpperCase(),
    ),
    tools: toolsOf(state, cabinet),
    pays: offered ? '' : paysOf(state, claim === 'red'),
    ...(offered ? offerOf(offered, state, cabinet) : { offer: null, primary: primaryOf(state, cabinet) }),
    again: againOf(state, cabinet),
    purse: purseOf(state).lamps,
    source: sourceOf(state).lamps,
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
