import { dequal } from 'dequal/lite';
import { type AnyBet, oddsOf } from '../../../../sdk/replay/paytable.ts';
import { quoteOf } from '../../../../sdk/replay/quote.ts';
import { percentText } from '../../game/amounts.ts';
import type { Cabinet } from '../../game/cabinet.ts';
import { isLadder, lineMaskOf, PRESETS, presetLadder } from '../../game/ladders.ts';
import type { CabinetState, SheetOf } from '../../game/state.ts';
import { command, type SheetDraft } from '../command.ts';
import { betName, boardText, priceText, sentenceOf } from '../words.ts';

/** The preset ladders of this board, and then the tickets that the player drew. */
export function librarySheet({ said }: SheetOf<'library'>, state: CabinetState, cabinet: Cabinet): SheetDraft {
  const { bet: selected, homeWon, library, risk } = state;
  const choice = { line: lineMaskOf(selected) ?? state.line, risk };
  const presets = PRESETS.map((preset) => presetLadder(preset, selected.board, choice)).filter(
    (bet) => quoteOf(bet).sold,
  );
  const tickets: AnyBet[] = [...presets, ...library.filter((bet) => !presets.some((preset) => dequal(preset, bet)))];
  const rows = tickets.map((bet, index) => {
    const { count, paths } = oddsOf(bet);
    const [board, price] = [boardText(bet, homeWon), priceText(bet)];
    const title =
      index < presets.length ? betName(bet, homeWon) : `${betName(bet, homeWon).replace('Your ', '')} ${board}`;
    // A ladder has no one chance, and any figure beside its top prize would be read as the chance of that.
    const chance = isLadder(bet) ? '' : ` · ${percentText(count / paths)}`;
    const odds = isLadder(bet) ? `up to ${price}` : `${price}, chance ${percentText(count / paths)}`;
    const name = `${betName(bet, homeWon)} on ${board}, ${odds}. ${sentenceOf(bet, homeWon)}`;
    const labels = [title + chance, title, title.split(' ')[0]].map((text) => text.toUpperCase());
    const pick = () => cabinet.choose({ bet, wanted: bet, sheet: null, line: lineMaskOf(bet) ?? choice.line });
    const isSelected = dequal(bet, selected);
    return {
      ...command(`ticket-${index}`, labels, String(index + 1), name, pick),
      figure: isLadder(bet) ? `TO ${price}` : price,
      line: lineMaskOf(bet) ?? undefined,
      ink: isSelected ? 'green' : 'amber',
      selected: isSelected,
    } as const;
  });
  return {
    title: 'Library',
    rows,
    actions: [command('copy', 'COPY TICKET', 'C', 'Copy a link to the selected ticket', cabinet.copyLink)],
    text: [said ? [said, 'green'] : ['Ready-made ladders, then the last tickets that you drew.']],
  };
}
