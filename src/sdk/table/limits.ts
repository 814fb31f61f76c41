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
export interface Timing {
  /** A human's turn. */
  readonly turn: number;
  /** How long a deal waits for a seat's random bytes, once it could go ahead without them. */
  readonly contribution: number;
  /** Disconnected or sitting out for this long counts as leaving. */
  readonly absence: number;
  /** How long a result lies on the table before the next deal. */
  readonly pause: number;
  /** How long a move made for a house player, or for someone who is away, takes. */
  readonly autoplay: number;
  /** A socket that sends nothing for this long is dead. Hidden tabs may ping only once a minute. */
  readonly silence: number;
  /** How long an empty table keeps its records. */
  readonly retention: number;
}

export const TIMING: Timing = {
  turn: 30_000,
  contribution: 10_000,
  absence: 5 * 60_000,
  pause: 7_000,
  autoplay: 900,
  silence: 150_000,
  retention: 30 * 24 * 3_600_000,
};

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
