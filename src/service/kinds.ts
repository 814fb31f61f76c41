// The one place that knows that there are two kinds of table. Everything else in the Worker deals with a `Room`.
import { chainTableId } from '../protocol/escrow-messages.ts';
import type { TableOptions } from '../protocol/room-messages.ts';
import { blackjackGame } from '../sdk/blackjack/table-game.ts';
import { MalformedInputError } from '../sdk/errors.ts';
import { pokerGame } from '../sdk/poker/table-game.ts';
import type { Game } from '../sdk/table/game.ts';
import { FIXED_CLOCK } from '../sdk/table/machine.ts';
import { emptyTable, parseTable, type Table } from '../sdk/table/state.ts';
import { connectDealer, type DealerEnv } from './escrow/dealer/dealer-object.ts';
import { dealerVariable } from './escrow/dealer/settings.ts';
import { emptyEscrowedTable, escrowedGame } from './escrow/game.ts';
import { EscrowRoom } from './escrow/room.ts';
import { PlayRoom } from './play/room.ts';
import { randomHex } from './random.ts';
import { withOptions } from './room/commands.ts';
import type { Room, RoomDeps } from './room/room.ts';
import type { StoredTable } from './room/store.ts';

/** The games that a table can be opened for. */
export const GAMES: readonly Game[] = [pokerGame, blackjackGame];

function gameNamed(name: unknown): Game {
  const game = GAMES.find((one) => one.name === name);
  if (!game) throw new Error(`The table is for a game that this release lacks: ${name}.`);
  return game;
}

/** The first state of a new table. It throws a `MalformedInputError` or a `NoDealerError` if there can be none. */
export function newTable(
  id: string,
  opening: { game: string; escrowed?: boolean } & TableOptions,
  env: DealerEnv,
): Table {
  const { game, escrowed, turnSeconds } = opening;
  if (!escrowed) return withOptions(emptyTable(gameNamed(game), Date.now()), opening);
  if (game !== escrowedGame.name) throw new MalformedInputError('Only a poker table can be escrowed.');
  if (turnSeconds !== undefined) throw new MalformedInputError(FIXED_CLOCK);
  const at = { ...dealerVariable(env).deployment, table: chainTableId(id) };
  return withOptions(emptyEscrowedTable(at, randomHex(32), Date.now()), opening);
}

/** Parses a stored table, and builds the room that runs it. */
export function roomFor(stored: StoredTable, env: DealerEnv, deps: RoomDeps): Room {
  if (stored.play?.mode === 'escrowed') {
    return new EscrowRoom(parseTable(escrowedGame, stored), deps, connectDealer(env));
  }
  const game = gameNamed(stored.game);
  return new PlayRoom(game, parseTable(game, stored), deps);
}
