import { JBIT } from '../cents.ts';

export const LIMITS = {
  messageBytes: 4096,
  messagesPerSecond: 20,
  socketsPerTable: 50,
  /** A further socket replaces the oldest, so that sockets left behind by reloads cannot pile up. */
  socketsPerSeat: 4,
  nameCharacters: 24,
  minBuyIn: JBIT,
  maxBuyIn: 100 * JBIT,
} as const;

/** A table's clocks, in milliseconds. */
export const TIMING = {
  /** A human's turn. */
  turn: 30_000,
  /** How long a deal waits for a seat's random bytes, once it could go ahead without them. */
  contribution: 10_000,
  /** Disconnected or sitting out for this long counts as leaving. */
  absence: 5 * 60_000,
  /** How long a result lies on the table before the next deal. */
  pause: 7_000,
  /** How long a move made for a house player, or for someone who is away, takes. */
  autoplay: 900,
  /** A socket that sends nothing for this long is dead. Hidden tabs may ping only once a minute. */
  silence: 150_000,
  /** How long an empty table keeps its records. */
  retention: 30 * 24 * 3_600_000,
};

export type Timing = Readonly<typeof TIMING>;

/** Why `name` cannot be a player's name, or `null` if it can. */
export function nameProblem(name: string): string | null {
  if (name.trim() === '') return 'A name cannot be blank.';
  if ([...name].length > LIMITS.nameCharacters) return `A name has at most ${LIMITS.nameCharacters} characters.`;
  if (/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u.test(name)) return 'A name cannot hold control characters.';
  if (name.trim().toLowerCase() === 'riemann') return 'The name Riemann is taken by the house player.';
  return null;
}

/** Why `cents` cannot be a buy-in or a top-up, or `null` if it can. */
export function amountProblem(cents: number): string | null {
  if (Number.isInteger(cents) && cents >= LIMITS.minBuyIn && cents <= LIMITS.maxBuyIn) return null;
  return 'A buy-in is 1 to 100 jbits, in whole cents.';
}
