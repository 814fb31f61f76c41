import { formatJbits, JBIT } from '../cents.ts';
import { MalformedInputError } from '../errors.ts';
import { BankLimitError } from './errors.ts';

/** The most that one movement can carry: 10 million jbits. */
export const MAX_AMOUNT = 10_000_000 * JBIT;

/**
 * A bank that holds 10 billion jbits takes no new stake or credit. What is already in play can still come home, so
 * nothing is ever stranded, and the balance stays thousands of times below 2^53.
 */
export const MAX_HOLDINGS = 10_000_000_000 * JBIT;

export function assertAmount(amount: number, least: number): void {
  if (!Number.isInteger(amount)) throw new MalformedInputError(`An amount must be whole cents, not ${amount}.`);
  if (Math.abs(amount) > MAX_AMOUNT) {
    throw new BankLimitError(`One movement can carry at most ${formatJbits(MAX_AMOUNT)} jbits.`);
  }
  if (amount < least) throw new MalformedInputError(`The amount must be at least ${formatJbits(least)} jbits.`);
}

export function assertRoom(holdings: number): void {
  if (holdings >= MAX_HOLDINGS) throw new BankLimitError(`The bank is full at ${formatJbits(MAX_HOLDINGS)} jbits.`);
}
