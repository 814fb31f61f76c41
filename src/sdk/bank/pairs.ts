import { type Card, parseCard } from '../cards/card.ts';

/** One of Memory 51's pairs: a card and a Hangul letter. */
export interface Pair {
  readonly card: Card;
  readonly letter: string;
  /** Where the letter stands in a syllable. An initial and a final can have one shape. */
  readonly role: 'initial' | 'vowel' | 'final';
  /** Unicode's name for it, in lower case. */
  readonly name: string;
}

const RUNS: readonly [first: number, role: Pair['role'], names: string][] = [
  [0x1100, 'initial', 'kiyeok ssangkiyeok nieun'],
  [0x1161, 'vowel', 'a ae ya yae eo e yeo ye o wa'],
  [0x11a8, 'final', 'kiyeok ssangkiyeok kiyeok-sios nieun nieun-cieuc nieun-hieuh tikeut rieul rieul-kiyeok'],
  [0x116b, 'vowel', 'wae oe yo u weo we wi yu eu yi i'],
  [0x11b1, 'final', 'rieul-mieum rieul-pieup rieul-sios rieul-thieuth rieul-phieuph rieul-hieuh mieum pieup'],
  [0x11b9, 'final', 'pieup-sios sios ssangsios ieung cieuc chieuch khieukh thieuth phieuph hieuh'],
];

const CARDS = [...'A23456789TJQK']
  .flatMap((rank) => [...'shdc'].map((suit) => rank + suit))
  .filter((name) => name !== '2c')
  .map(parseCard);

/** The four aces first, in the order spades, hearts, diamonds, clubs, and the four kings last. */
export const PAIRS: readonly Pair[] = RUNS.flatMap(([first, role, names]) =>
  names.split(' ').map((name, offset) => ({ letter: String.fromCodePoint(first + offset), role, name })),
).map((letter, index) => ({ card: CARDS[index], ...letter }));
