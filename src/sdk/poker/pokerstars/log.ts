import { nameAt, type PokerEntry } from '../log.ts';
import { replayHand } from '../record.ts';
import { SEATS } from '../seats.ts';
import { toPokerStars as handText } from './hand.ts';

/**
 * Logged hands as PokerStars five-card-draw text. The draws of the `sitting` given are written card by card; by default
 * those of a hand's only human.
 * @example toPokerStars(parsePokerLog(log))
 */
export function toPokerStars(entries: readonly PokerEntry[], sitting?: number): string {
  const texts = entries.map((entry) => {
    const { round: id, time, players, record } = entry;
    const heroes = SEATS.filter(
      (seat) => players[seat] && players[seat].sitting === (sitting ?? players[seat].sitting),
    );
    const names = SEATS.map((seat) => (record.stacks[seat] === null ? null : nameAt(entry, seat)));
    return handText(replayHand(record), {
      id,
      table: 'Replay',
      names,
      time,
      hero: heroes.length === 1 ? heroes[0] : null,
    });
  });
  return texts.map((text) => `${text.trimEnd()}\n\n\n`).join('');
}
