import type { Hex } from '../../sdk/bytes.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { Move } from '../../sdk/poker/state.ts';
import type { PokerView } from '../../sdk/poker/table-view.ts';
import { verifyHand } from '../../sdk/poker/verify.ts';
import type { HandView } from '../../sdk/poker/view.ts';
import { check } from '../../sdk/table/check-deck.ts';
import { contributionFor } from '../../sdk/table/deal.ts';
import { type Check, makeReport, type Report } from '../../sdk/verify/report.ts';
import { statesOf } from '../../web/poker/table/stage.ts';
import type { Sighting } from './observed-round.ts';

/** A browser's check of one hand, and what a pass proves. */
export interface OwnCheck {
  readonly report: Report;
  readonly passed: string;
}

/** The seat that this browser was dealt, and its secret. What it saw itself counts before what the log says. */
function ownSeat(entry: PokerEntry, { first }: Sighting<PokerView>, secrets: ReadonlyMap<number, Hex>) {
  const dealt = first ? first.seats.map((human) => (human?.inRound ? human : null)) : entry.players;
  const seat = dealt.findIndex((human) => human && secrets.has(human.sitting));
  const secret = secrets.get(dealt[seat]?.sitting ?? -1);
  return secret && { seat, secret };
}

function sameAsPlayed(entry: PokerEntry, seen: HandView): Check {
  const logged = statesOf(entry)[seen.moves.length];
  const story = (moves: readonly Move[] = []) =>
    moves.map(({ seat, action, paid }) => [seat, JSON.stringify(action), paid]).join();
  const cards = seen.players[seen.seat ?? -1]?.cards;
  return check(
    `Hand ${entry.round}: as played`,
    `The log has the ${seen.moves.length} actions that this page saw before the last.`,
    (story(logged?.moves) !== story(seen.moves) && 'The log has other actions than this page saw.') ||
      (cards &&
        String(cards) !== String(logged.players[seen.seat ?? -1]?.cards) &&
        'The log gives you other cards than you were shown.'),
  );
}

/** Re-derives a logged hand, and holds it to all that this page saw and sent before the deck was shown. */
export function ownCheck(
  entry: PokerEntry,
  sighting: Sighting<PokerView>,
  secrets: ReadonlyMap<number, Hex>,
): OwnCheck {
  const { announced, first, latest } = sighting;
  const own = ownSeat(entry, sighting, secrets);
  const saltHash = announced ?? first?.deck?.saltHash;
  const { subject, checks } = verifyHand(entry, {
    saltHash,
    deckHash: first?.deck?.deckHash,
    seat: own?.seat,
    contribution: own && contributionFor(own.secret, saltHash ?? entry.deck.saltHash),
    cards: (own && first?.play.hand?.players[own.seat]?.cards) ?? undefined,
  });
  const seen = latest?.play.hand;
  const commitment = first
    ? 'The deck is the one committed before play'
    : 'The log adds up, though this page did not see the deal';
  return {
    report: makeReport(subject, seen ? [...checks, sameAsPlayed(entry, seen)] : checks),
    passed: `${commitment}${own ? ', and your own random bytes went into it' : ''}.`,
  };
}
