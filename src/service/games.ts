import { blackjackGame } from '../sdk/blackjack/table-game.ts';
import { pokerGame } from '../sdk/poker/table-game.ts';
import type { Game } from '../sdk/table/game.ts';

/** The games that a table can be opened for, by name. */
export const GAMES = new Map<string, Game>([pokerGame, blackjackGame].map((game) => [game.name, game]));
