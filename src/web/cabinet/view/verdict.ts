import { POINTS } from '../../../sdk/replay/board.ts';
import { FORFEIT_PERCENT, roundAt } from '../../../sdk/replay/live.ts';
import { toCustomBet } from '../../../sdk/replay/marks.ts';
import { oddsOf, priceFor } from '../../../sdk/replay/paytable.ts';
import { isLadder } from '../game/ladders.ts';
import { type CabinetState, type Replay, returnOf, type Slip, tokenOf } from '../game/state.ts';
import type { Face } from '../render/face.ts';
import { pointsOf } from '../render/routes.ts';
import {
  amountWordings,
  boardText,
  briefAmount,
  hitsText,
  labelled,
  spokenAmount,
  timesText,
  unrounded,
} from './words.ts';

/** The two lines under the chart, and their colour. */
export type Status = Pick<Face, 'headline' | 'caption' | 'claim' | 'verdict' | 'gain'> & {
  /** The same in a sentence, for a screen reader. */
  readonly spoken: string;
};

type Words = Pick<Status, 'headline' | 'caption' | 'spoken'>;

const starred = (wordings: readonly string[]) => wordings.flatMap((text) => [`★ ${text} ★`, text]);

function pathWords(state: CabinetState, replay: Replay, pathId: number): Words {
  const { bet, homeWon } = state;
  const { slip, beats } = replay;
  const { hits, winning } = beats[POINTS - 1];
  const token = tokenOf(state);
  const gain = returnOf(bet, replay);
  const { count, paths } = oddsOf(bet);
  const price = timesText(priceFor(count, paths, winning));
  const board = boardText(bet, homeWon);
  const rung = `${hitsText(hits)}${winning > 0 ? ` · ${price}` : ''}`.toUpperCase();
  const caption = isLadder(bet)
    ? [`${rung} · PATH ID ${pathId}`, rung]
    : [`PATH ID ${pathId} ON THE ${board} BOARD`, `PATH ID ${pathId} · ${board}`];
  const path = `${isLadder(bet) ? `${hitsText(hits)}. ` : ''}Path ID ${pathId}.`;
  if (!slip) {
    const [headline, verb] =
      gain > 1
        ? [`✓ WINS AT ${price}`, 'wins']
        : gain > 0
          ? [`PAYS BACK ${price}`, `pays back ${price}`]
          : ['✗ THIS TICKET LOSES', 'loses'];
    return { headline, caption, spoken: `This ticket ${verb}. No bet was placed. ${path}` };
  }
  const [wager, payout] = [slip.wager, slip.payout].map((units) => spokenAmount(units, token));
  if (gain > 1) {
    const headline = starred(amountWordings(slip.payout, token).map((text) => `YOU WON ${text}`));
    return { headline, caption, spoken: `You won ${payout}. ${path}` };
  }
  if (slip.payout === 0n) {
    const headline = amountWordings(slip.wager, token).map((text) => `✗ YOU LOST ${text}`);
    return { headline, caption, spoken: `You lost ${wager}. ${path}` };
  }
  const part = `${briefAmount(slip.payout, token)} OF YOUR ${briefAmount(slip.wager, token)} BACK`;
  const headline = [part, ...labelled('PAID', slip.payout, token)];
  return { headline, caption, spoken: `You got back ${payout} of the ${wager} that you staked. ${path}` };
}

/** A round that ended at a break. */
function stopWords(state: CabinetState, { ending, struck }: Replay, { wager, payout }: Slip): Words {
  const token = tokenOf(state);
  const paid = spokenAmount(payout, token);
  if (ending.kind === 'forfeited') {
    const caption = [`LEFT TOO LONG: ${FORFEIT_PERCENT}% OF ITS VALUE`, `LEFT TOO LONG: ${FORFEIT_PERCENT}% PAID`];
    const spoken = `The break after point ${struck} was left too long. The casino paid ${paid}, ${FORFEIT_PERCENT}% of its value.`;
    return { headline: labelled('FORFEITED: PAID', payout, token), caption, spoken };
  }
  const plain = labelled('CASHED OUT', payout, token);
  return {
    headline: payout > wager ? starred(plain) : plain,
    caption: ['THE REST IS NEVER DRAWN', 'NO MORE IS DRAWN'],
    spoken: `You cashed out ${paid} after point ${struck}. The rest of the game is never drawn.`,
  };
}

/** A round told to somebody who did not play it. */
export function payoutWordings(state: CabinetState, { ending }: Replay, { wager, payout }: Slip): string[] {
  const token = tokenOf(state);
  const [stake, paid] = [wager, payout].map((units) => amountWordings(units, token));
  const verb = { 'cashed-out': 'CASHED OUT', forfeited: 'FORFEITED FOR', path: 'PAID', break: 'PAID' }[ending.kind];
  const wordings = [0, 1, 3].map((form) => `${stake[form | 1]} ${verb} ${paid[form]}`);
  const plain = [
    `A BET OF ${wordings[0]}`,
    `A BET OF ${wordings[1]}`,
    ...wordings.slice(1),
    ...labelled('PAID', payout, token),
  ];
  return payout > wager && ending.kind !== 'forfeited' ? starred(plain) : plain;
}

/** Says so where a payout lost part of a chip. */
function withRounding(words: Words, state: CabinetState, { beats, ending }: Replay, { wager, payout }: Slip): Words {
  const token = tokenOf(state);
  const valueOn = (stake: bigint) => roundAt(toCustomBet(state.bet), stake, pointsOf(beats), beats.length).value;
  const exact = ending.kind !== 'forfeited' && payout < 10n ** 9n && unrounded(valueOn, wager, token);
  if (!exact) return words;
  const lead =
    isLadder(state.bet) && ending.kind === 'path' ? `${hitsText(beats[POINTS - 1].hits).toUpperCase()} · ` : '';
  const caption = [`${lead}${exact} ROUNDED DOWN`, `${exact} ROUNDED DOWN`, `${exact} CUT`];
  return { ...words, caption, spoken: `${words.spoken} That is ${exact}, rounded down.` };
}

function wordsOf(state: CabinetState, replay: Replay): Words {
  const { ending, slip } = replay;
  if (slip?.shared) {
    const [wager, payout] = [slip.wager, slip.payout].map((units) => spokenAmount(units, tokenOf(state)));
    const claim = `This link says that a ${slip.shared.isDemo ? 'free ' : ''}bet of ${wager} paid ${payout}.`;
    const spoken = `${claim} That is unconfirmed until you check it.`;
    return {
      headline: payoutWordings(state, replay, slip),
      caption: ['UNCONFIRMED UNTIL CHECKED', 'UNCONFIRMED'],
      spoken,
    };
  }
  const words =
    ending.kind === 'path' ? pathWords(state, replay, ending.pathId) : stopWords(state, replay, slip as Slip);
  return slip ? withRounding(words, state, replay, slip) : words;
}

/** The end of a round or a path. Only a payout above the stake is shown as a win, and a forfeit never is. */
export function verdictOf(state: CabinetState, replay: Replay): Status {
  const { kind } = replay.ending;
  const returned = returnOf(state.bet, replay);
  const gain = returned > 1 && kind !== 'forfeited' ? returned : 0;
  return {
    ...wordsOf(state, replay),
    verdict: kind !== 'path' ? 'stopped' : gain > 0 ? 'won' : 'lost',
    claim: gain > 0 ? 'green' : returned > 0 ? 'amber' : 'red',
    gain,
  };
}
