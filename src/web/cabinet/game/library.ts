import { dequal } from 'dequal/lite';
import * as v from 'valibot';
import { formatBet, parseBet } from '../../../sdk/replay/bet-text.ts';
import { type AnyBet, isMenuBet } from '../../../sdk/replay/paytable.ts';
import { quoteOf } from '../../../sdk/replay/quote.ts';
import { readStored, type TextStorage, writeStored } from '../../../sdk/storage.ts';
import { isLadder, presetOf } from './ladders.ts';

const KEY = 'replay-casino/tickets';
/** As many as fit on the library's sheet beside the presets. */
const MOST_TICKETS = 5;

const storedSchema = v.object({ version: v.literal(1), tickets: v.array(v.string()) });

function readTicket(text: string): AnyBet[] {
  try {
    return [parseBet(text)].filter((bet) => quoteOf(bet).sold);
  } catch {
    return [];
  }
}

/** The tickets that the player has drawn, newest first. */
export function loadLibrary(storage: TextStorage): AnyBet[] {
  return (readStored(storage, KEY, storedSchema)?.tickets ?? []).slice(0, MOST_TICKETS).flatMap(readTicket);
}

/** A ladder is kept once, at the risk that it was last played at. */
const marksKey = (bet: AnyBet) => (isLadder(bet) ? { ...bet, prizes: true } : bet);

/** A line takes one stroke, so old lines give way before a ticket that was marked score by score. The last line stays. */
function trimmed(tickets: readonly AnyBet[]): readonly AnyBet[] {
  if (tickets.length <= MOST_TICKETS) return tickets;
  const oldest =
    tickets
      .filter((bet) => presetOf(bet) === 'line')
      .slice(1)
      .at(-1) ?? tickets.at(-1);
  return trimmed(tickets.filter((bet) => bet !== oldest));
}

/** Puts a drawn ticket first. The stored list is read afresh, since another tab may have added to it. */
export function remember(storage: TextStorage, known: readonly AnyBet[], bet: AnyBet): readonly AnyBet[] {
  const isReadyMade = isMenuBet(bet) || (presetOf(bet) ?? 'line') !== 'line';
  if (isReadyMade || dequal(bet, known[0])) return known;
  const library = trimmed(
    [bet, ...loadLibrary(storage), ...known].filter(
      (one, index, all) => all.findIndex((other) => dequal(marksKey(one), marksKey(other))) === index,
    ),
  );
  writeStored(storage, KEY, { version: 1, tickets: library.map(formatBet) });
  return library;
}
