import { formatJbits } from '../cents.ts';
import { soloStake } from './deal.ts';
import type { PokerEntry } from './log.ts';
import { SOLO_HOUSE, SOLO_PLAYER, seatsAfter } from './seats.ts';

/** Follows a log from hand to hand, so that no hand can be dropped from it and no jbit slipped in between two. */
export class Continuity {
  #previous: PokerEntry | null = null;
  /** A log that starts after hand 1 cannot say what its players had won by then. */
  #fromFirstHand = false;
  /** By sitting: stack and held jbits, less all that was paid in. */
  readonly #nets = new Map<number, number>();

  /** Takes the log's next hand, already checked by itself, and says how it conflicts with the earlier ones. */
  problemWith(entry: PokerEntry): string | undefined {
    const previous = this.#previous;
    const { round, record } = entry;
    this.#previous = entry;
    this.#fromFirstHand ||= round === 1;
    if (previous && previous.mode !== entry.mode) return `The hands before it are ${previous.mode}, not ${entry.mode}.`;
    // An escrowed hand that is voided before it is over has no entry, though it takes a number and moves the button.
    const afterVoid = previous && entry.mode === 'escrowed' && round > previous.round + 1;
    if (previous && !afterVoid) {
      if (round !== previous.round + 1) return `Hand ${previous.round + 1} should come here.`;
      const button = seatsAfter(previous.record.button).find((seat) => record.stacks[seat] !== null);
      if (record.button !== button) return `The button should have moved to seat ${button}, not ${record.button}.`;
    }
    return entry.mode === 'solo' ? soloProblem(entry) : this.#moneyProblem(entry);
  }

  #moneyProblem({ players, record, result, voided }: PokerEntry): string | undefined {
    for (const [seat, player] of players.entries()) {
      if (!player) continue;
      const [before, after] = [record, result].map((at) => (at.stacks[seat] as number) + (at.held?.[seat] ?? 0));
      const due =
        player.paidIn + (this.#nets.get(player.sitting) ?? (this.#fromFirstHand ? 0 : before - player.paidIn));
      if (before !== due) {
        return `${player.name} starts with ${formatJbits(before)}, but buy-ins and earlier hands give ${formatJbits(due)}.`;
      }
      this.#nets.set(player.sitting, (voided ? before : after) - player.paidIn);
    }
    return undefined;
  }
}

function soloProblem({ record: { stacks } }: PokerEntry): string | undefined {
  const stake = soloStake(Number(stacks[SOLO_PLAYER]));
  const covered = [SOLO_PLAYER, SOLO_HOUSE].every((seat) => stacks[seat] === stake);
  return covered ? undefined : 'The player and the house must bring the same amount, at most 100 jbits.';
}
