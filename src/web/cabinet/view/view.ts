import { menuOf } from '../../../sdk/replay/paytable.ts';
import { TICKETS } from '../../../sdk/replay/ticket.ts';
import { exactAmount, shortAmount } from '../game/amounts.ts';
import type { Cabinet } from '../game/cabinet.ts';
import type { CabinetState } from '../game/state.ts';
import { transliterate, type Wording } from '../render/text.ts';
import type { View } from './command.ts';
import { menuRows, primaryOf, switchesOf, toolsOf } from './controls.ts';
import { sheetOf } from './sheets.ts';
import { noticeOf, statusOf } from './status.ts';
import { labelled, netWordings, prizeOf, sidesOf, spokenAmount, ticketName } from './words.ts';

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
  const [net, shortNet] = netWordings(demo.lastNet, token);
  const [exact, short] = [exactAmount(balance, 0), shortAmount(balance, 0)];
  const lamps = [`PURSE ${exact} ${net}`, `${exact} ${net}`, `${short} ${shortNet}`, short];
  return { lamps, spoken: `${spoken} Last round ${net}.` };
}

/** Where the path on the board came from, or where the next one will. */
export function sourceOf({ host, showing }: CabinetState): Readout {
  if (showing && !showing.slip) return { lamps: 'LINKED PATH', spoken: 'Source: a linked path, with no bet.' };
  if (!host.demo) return { lamps: 'CHAIN VRF', spoken: 'Source: chain VRF.' };
  const hash = showing?.slip?.reelHash ?? host.demo.reel.hash;
  return { lamps: `DEMO REEL ${hash.slice(2, 10).toUpperCase()}`, spoken: `Source: demo reel ${hash}.` };
}

function paysOf({ showing, host, bet, stake }: CabinetState, dead: boolean): Wording {
  if (!showing)
    return labelled('PAYS', prizeOf(bet, host.round && 'wager' in host.round ? host.round.wager : stake), host.token);
  if (!showing.slip) return 'NO BET';
  if (showing.kind === 'refund' || showing.over) return labelled('PAID', showing.slip.payout, host.token);
  return dead ? 'PAYS 0' : labelled('PAYS', prizeOf(bet, showing.slip.wager), host.token);
}

export function viewOf(state: CabinetState, cabinet: Cabinet): View {
  const { bet, homeWon, showing, changedAt } = state;
  const replay = showing?.kind === 'replay' ? showing : null;
  const { headline, caption, claim, verdict } = statusOf(state);
  const notice = noticeOf(state);
  const winner = sidesOf(homeWon).winner.toUpperCase();
  return {
    ...{ bet, homeWon, changedAt, headline, caption, claim, verdict },
    beats: replay?.beats.slice(0, replay.struck) ?? null,
    notice: notice && transliterate(notice),
    title: [`HOW DID ${winner} WIN ${bet.board}?`, `HOW DID ${winner} WIN?`],
    tagline: state.framed ? 'BET ON HOW THE GAME WENT' : '',
    rows: menuRows(state, claim, cabinet),
    unsold: TICKETS.slice(menuOf(bet.board).length).map((ticket) => ticketName(ticket).toUpperCase()),
    tools: toolsOf(state, cabinet),
    pays: paysOf(state, claim === 'red'),
    primary: primaryOf(state, cabinet),
    purse: purseOf(state).lamps,
    source: sourceOf(state).lamps,
    switches: switchesOf(state, cabinet),
    sheet: sheetOf(state, cabinet),
  };
}
