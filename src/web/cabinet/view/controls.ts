import { refusalOf } from '../../../bridge/refusal.ts';
import { POINTS } from '../../../sdk/replay/board.ts';
import { menuOf } from '../../../sdk/replay/paytable.ts';
import { ticketId } from '../../../sdk/replay/ticket.ts';
import { grouped } from '../game/amounts.ts';
import type { Cabinet } from '../game/cabinet.ts';
import { type CabinetState, isBusy, phaseOf } from '../game/state.ts';
import type { Row } from '../render/face.ts';
import type { Ink } from '../render/inks.ts';
import { type Command, command } from './command.ts';
import { amountWordings, claimOf, priceText, prizeOf, spokenAmount, ticketLabel, ticketName } from './words.ts';

export function menuRows(state: CabinetState, claim: Ink, cabinet: Cabinet): Command<Row>[] {
  return menuOf(state.bet.board).map((listing) => {
    const { ticket, count, paths } = listing;
    const selected = ticket === state.bet.ticket;
    const label = ticketLabel(ticket, state.homeWon);
    const odds = `${priceText(listing)}, ${grouped(count)} of ${grouped(paths)} paths`;
    const name = `${ticketName(ticket)}: ${claimOf(ticket, state.homeWon)}, ${odds}`;
    return {
      ...command(ticket, label, String(ticketId(ticket) + 1), name, () => cabinet.select(ticket)),
      figure: priceText(listing),
      ink: selected ? claim : 'amber',
      selected,
      disabled: isBusy(state),
    };
  });
}

/** The main button stays one element through a round, and does nothing until the verdict, so a second press cannot land. */
export function primaryOf(state: CabinetState, cabinet: Cabinet): Command {
  const { showing, host, stake, bet } = state;
  const primary = { id: 'primary', key: '↵', shortcut: 'Enter' };
  const phase = phaseOf(state);
  if (phase === 'verdict') {
    return { ...primary, label: ['↵ NEXT BOARD', '↵ NEXT'], name: 'Next board', run: cabinet.nextBoard };
  }
  if (phase !== 'choosing') {
    const point = showing?.kind === 'replay' && `${showing.struck}/${POINTS}`;
    return { ...primary, label: point ? [`POINT ${point}`, point] : 'WAIT', name: 'Bet placed', disabled: true };
  }
  const pays = spokenAmount(prizeOf(bet, stake), host.token);
  return {
    ...primary,
    label: [
      ...amountWordings(stake, host.token)
        .slice(1)
        .map((amount) => `↵ BET ${amount}`),
      '↵ BET',
    ],
    name: `Bet ${spokenAmount(stake, host.token)} on ${ticketName(bet.ticket)}, pays ${pays}`,
    disabled: refusalOf(host, stake) !== null,
    run: cabinet.bet,
  };
}

export function stakeTools({ stake, host }: CabinetState, cabinet: Cabinet): Command[] {
  const amounts = amountWordings(stake, host.token);
  const label = [...amounts.map((amount) => `STAKE ${amount}`), `E ${amounts[1]}`, `E ${amounts[3]}`];
  return [
    command('less', '-', '-', 'Lower the stake', () => cabinet.stepStake(-1)),
    { ...command('stake', label, 'E', `Stake: ${spokenAmount(stake, host.token)}`, cabinet.editStake), bright: true },
    command('more', '+', '+', 'Raise the stake', () => cabinet.stepStake(1)),
  ];
}

export function toolsOf(state: CabinetState, cabinet: Cabinet): Command[] {
  const { showing, host } = state;
  if (!showing && host.round) {
    if (host.round.status !== 'stuck') return [];
    const cancel = command('cancel', 'X CANCEL BET', 'X', 'Cancel the bet and get the stake back', cabinet.cancel);
    return [{ ...cancel, bright: true, disabled: host.round.cancelling }];
  }
  if (showing?.kind !== 'replay') return stakeTools(state, cabinet);
  if (!showing.over) return [command('skip', 'SKIP TO THE END', 'S', 'Skip to the verdict', cabinet.skip)];
  const { slip } = showing;
  return [
    command('rewatch', 'WATCH', 'W', 'Rewatch', cabinet.watchAgain),
    command('copy', 'COPY', 'C', 'Copy a link to this path', cabinet.copyLink),
    ...(slip ? [command('receipt', ['RECEIPT', 'PROOF'], 'R', 'Receipt', () => cabinet.openReceipt(slip.key))] : []),
  ];
}

const LINKS = [
  ['Poker', 'P'],
  ['Blackjack', 'J'],
  ['Bank', 'K'],
  ['Verify', 'V'],
].map(([name, key]) => ({
  ...command(name.toLowerCase(), name.toUpperCase(), key, name),
  href: `${name.toLowerCase()}/`,
}));

export function switchesOf(state: CabinetState, cabinet: Cabinet): Command[] {
  const { demo } = state.host;
  const disabled = isBusy(state);
  const toggle = (name: 'turbo' | 'sound', label: string, title: string) => ({
    ...command(name, `${label}${state[name] ? '●' : '○'}`, label[0], title, () => cabinet.toggle(name)),
    on: state[name],
  });
  const demoOnly = demo && [
    { ...command('reel', 'NEW REEL', 'N', 'New reel', cabinet.newReel), disabled },
    { ...command('refill', 'REFILL', 'F', 'Refill the purse', cabinet.refill), disabled: !demo.canRefill },
  ];
  return [
    { ...command('board', 'BOARD', 'B', 'Change board', cabinet.stepBoard), disabled },
    toggle('turbo', 'TURBO', 'Turbo'),
    toggle('sound', 'M SOUND', 'Sound'),
    command('history', 'LOG', 'L', 'History log', () => cabinet.openSheet({ kind: 'history', page: 0 })),
    command('help', 'HELP', 'H', 'Help', () => cabinet.openSheet({ kind: 'help' })),
    ...(demoOnly ?? []),
    // Leaving the page would drop the purse, and with it the running round's payout.
    ...(state.framed ? [] : LINKS.map((link) => ({ ...link, disabled: state.host.round !== null }))),
  ];
}
