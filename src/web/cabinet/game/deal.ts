import { BOARDS, type Board, pathCount } from '../../../sdk/replay/board.ts';
import { type Bet, menuOf } from '../../../sdk/replay/paytable.ts';
import type { Ticket } from '../../../sdk/replay/ticket.ts';

/** A board in proportion to its paths, for a number from 0 up to 1. It settles no money, so a float will do. */
export function dealBoard(random: number): Board {
  let left = random * BOARDS.reduce((sum, board) => sum + pathCount(board), 0);
  const dealt = BOARDS.find((board) => {
    left -= pathCount(board);
    return left < 0;
  });
  return dealt ?? BOARDS[0];
}

export function boardAfter(board: Board): Board {
  return BOARDS[(BOARDS.indexOf(board) + 1) % BOARDS.length];
}

/** The wanted ticket on a board, or that board's longest shot if it is not sold there. */
export function betOn(board: Board, wanted?: Ticket): Bet {
  const menu = menuOf(board);
  return { board, ticket: (menu.find(({ ticket }) => ticket === wanted) ?? menu[menu.length - 1]).ticket };
}
