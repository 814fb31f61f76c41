import type { Verification } from '../../../bridge/host.ts';
import type { PastRound } from '../../../bridge/round.ts';
import type { Cabinet } from '../game/cabinet.ts';
import { ceilingOf, presetsOf, readStake } from '../game/stake.ts';
import { type CabinetState, type Drawable, isDrawable, type OpenSheet } from '../game/state.ts';
import type { Ink } from '../render/inks.ts';
import { transliterate } from '../render/text.ts';
import { type Command, command, type SheetView } from './command.ts';
import { amountWordings, labelled, netWordings, prizeOf, spokenAmount, ticketName } from './words.ts';

type Of<Kind> = Extract<OpenSheet, { kind: Kind }>;
type Paragraph = readonly [text: string, ink?: Ink];
type Draft = Partial<Pick<SheetView, 'rows' | 'actions' | 'entry'>> & { title: string; text: Paragraph[] };

const PAGE = 6;

const HELP: Paragraph[] = [
  ['A 13-point game is over. You know the score. Bet on how it got there.'],
  ['Each path across the chart is one order of the points. All are equally likely.'],
  ["Your ticket's winning paths are green. The fewer, the more it pays.", 'green'],
  ['One path is drawn and replayed. Every ticket returns 97% on average.'],
  ['Arrows or 1-6 choose. Enter bets. Other keys are underlined.'],
];

const ARRIVAL: Paragraph[] = [
  ['The casino has connected, and free play is over.'],
  ['From now on every bet stakes tokens from your wallet.', 'green'],
];

function historyRow(round: Drawable<PastRound>, index: number, { host }: CabinetState, cabinet: Cabinet) {
  const { bet, wager, payout, id } = round;
  const ticket = `${bet.board} ${ticketName(bet.ticket)}`;
  const won = round.status === 'settled' && round.won;
  const refunded = round.status === 'refunded';
  const result = `${refunded ? 'refunded' : won ? 'won' : 'lost'} ${spokenAmount(won || refunded ? payout : wager, host.token)}`;
  const label = [`#${id} ${ticket}`, ticket, bet.board].map(transliterate);
  return {
    ...command(round.key, label, String(index + 1), `Round ${id}: ${ticket}, ${result}`, () =>
      cabinet.rewatch(round.key),
    ),
    figure: refunded ? 'REFUND' : netWordings(payout - wager, host.token),
    ink: refunded ? 'amber' : won ? 'green' : 'red',
    selected: false,
    disabled: host.round !== null,
  } as const;
}

function historySheet({ page }: Of<'history'>, state: CabinetState, cabinet: Cabinet): Draft {
  const history = state.host.history.filter(isDrawable);
  const turn = (to: number, label: string, key: string, shortcut: string, name: string): Command => ({
    ...command(shortcut, label, key, name, () => cabinet.openSheet({ kind: 'history', page: to })),
    shortcut,
    disabled: to < 0 || to * PAGE >= history.length,
  });
  return {
    title: 'History',
    rows: history.slice(page * PAGE, (page + 1) * PAGE).map((round, index) => historyRow(round, index, state, cabinet)),
    actions: [
      turn(page - 1, '◀ NEWER', '◀', 'ArrowLeft', 'Newer rounds'),
      turn(page + 1, 'OLDER ▶', '▶', 'ArrowRight', 'Older rounds'),
    ],
    text: [[history.length > 0 ? 'Choose a round to watch it again and get its receipt.' : 'No rounds yet.']],
  };
}

function stakeSheet(entry: Of<'stake'>, { host, bet }: CabinetState, cabinet: Cabinet): Draft {
  const { stake, problem } = readStake(entry.text, host);
  const { token, limit } = host;
  const rows = presetsOf(host).map((preset, index) => {
    const name = `Stake ${spokenAmount(preset, token)}, pays ${spokenAmount(prizeOf(bet, preset), token)}`;
    const label = index < 5 ? amountWordings(preset, token) : labelled('MAX', preset, token);
    return {
      ...command(`preset-${index}`, label, '↕', name, () => cabinet.setStake(preset)),
      shortcut: 'ArrowUp ArrowDown',
      figure: labelled('PAYS', prizeOf(bet, preset), token),
      ink: preset === stake ? 'green' : 'amber',
      selected: preset === stake,
      disabled: preset > ceilingOf(host),
    } as const;
  });
  const apply = command('apply', '↵ SET STAKE', '↵', 'Set the stake', () => stake && cabinet.setStake(stake));
  const pays = stake && `Pays ${spokenAmount(prizeOf(bet, stake), token)}.`;
  const most: Paragraph[] = stake && limit.kind === 'max' ? [[`Limit ${spokenAmount(limit.max, token)}.`]] : [];
  return {
    title: 'Stake',
    entry: { ...entry, text: transliterate(entry.text) },
    rows,
    actions: [{ ...apply, shortcut: 'Enter', disabled: !stake }],
    text: [pays ? [pays, 'green'] : [String(problem), 'red'], ...most],
  };
}

const VRF_VERDICTS: Record<Verification['status'], Paragraph> = {
  valid: ['The casino checked the VRF proof: valid.', 'green'],
  invalid: ['The casino checked the VRF proof: NOT valid.', 'red'],
  retry: ['The VRF proof is not ready yet. Try again.'],
  unsupported: ['This casino does not check VRF proofs.'],
};

function receiptSheet({ key, verification }: Of<'receipt'>, { host }: CabinetState, cabinet: Cabinet): Draft {
  const round = host.history.filter(isDrawable).find((past) => past.key === key);
  const again = command('again', 'TRY AGAIN', 'A', 'Try again', () => cabinet.openReceipt(key));
  if (round?.status !== 'settled' || !round.receiptLink) {
    return { title: 'Receipt', actions: [again], text: [["The casino has not sent this round's word yet."]] };
  }
  const { id, bet, pathId, wager, payout, receiptLink } = round;
  const open = { ...command('open', 'VERIFY', 'V', 'Verify this receipt'), href: receiptLink, bright: true };
  const proof: Paragraph = host.demo
    ? [
        `The word came from a demo reel. ${round.reelSeed ? 'Its seed is in' : 'Start a new reel to add the seed to'} this receipt.`,
      ]
    : verification
      ? VRF_VERDICTS[verification.status]
      : ['Checking the VRF proof.'];
  return {
    title: 'Receipt',
    actions: verification?.status === 'retry' ? [open, again] : [open],
    text: [
      [`Round ${id}: ${ticketName(bet.ticket)} on ${bet.board}, path ID ${pathId}.`],
      [`Staked ${spokenAmount(wager, host.token)}. Paid ${spokenAmount(payout, host.token)}.`],
      proof,
    ],
  };
}

function draftOf(sheet: OpenSheet, state: CabinetState, cabinet: Cabinet): Draft {
  if (sheet.kind === 'help') return { title: 'Help', text: HELP };
  if (sheet.kind === 'arrival') return { title: 'Real stakes', text: ARRIVAL };
  if (sheet.kind === 'history') return historySheet(sheet, state, cabinet);
  return sheet.kind === 'stake' ? stakeSheet(sheet, state, cabinet) : receiptSheet(sheet, state, cabinet);
}

export function sheetOf(state: CabinetState, cabinet: Cabinet): SheetView | null {
  if (!state.sheet) return null;
  const { title, text, entry, rows = [], actions = [] } = draftOf(state.sheet, state, cabinet);
  const close = { ...command('close', 'ESC CLOSE', 'ESC', 'Close', () => cabinet.openSheet(null)), shortcut: 'Escape' };
  return {
    title,
    entry,
    rows,
    actions: [...actions, close],
    prose: text.map(([sentence]) => sentence),
    paragraphs: text.map(([sentence, ink = 'amber']) => ({ text: transliterate(sentence), ink })),
  };
}
