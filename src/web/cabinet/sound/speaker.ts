import { excitementAt, startCrowd } from './crowd.ts';
import { playHorn } from './horn.ts';
import { LOSER_HERTZ, menuHertz, playRelay, WINNER_HERTZ } from './relay.ts';

/** Something to be heard. A point's `distance` is from the ticket's row, and null once the ticket is dead. */
export type Cue =
  | { readonly kind: 'menu'; readonly price: number }
  | { readonly kind: 'point'; readonly scorer: 'winner' | 'loser'; readonly distance: number | null }
  | { readonly kind: 'verdict'; readonly won: boolean }
  | { readonly kind: 'hush' };

/** Plays cues through the three graphs, now or at a given time on the context's clock. */
export function createSpeaker(context: BaseAudioContext, random: () => number) {
  const crowd = startCrowd(context, random);
  return (cue: Cue, at = context.currentTime): void => {
    if (cue.kind === 'menu') playRelay(context, at, menuHertz(cue.price));
    else if (cue.kind === 'point') {
      playRelay(context, at, cue.scorer === 'winner' ? WINNER_HERTZ : LOSER_HERTZ);
      crowd(at, cue.distance === null ? 0 : excitementAt(cue.distance));
    } else {
      crowd(at, 0);
      if (cue.kind === 'verdict') playHorn(context, at, cue.won ? 'won' : 'lost');
    }
  };
}
