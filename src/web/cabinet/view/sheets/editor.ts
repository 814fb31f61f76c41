import type { Marks } from '../../../../sdk/replay/marks.ts';
import { mendMarks, type Quote, quoteOf } from '../../../../sdk/replay/quote.ts';
import type { Score } from '../../../../sdk/replay/scores.ts';
import type { Cabinet } from '../../game/cabinet.ts';
import { draftBet, markAt } from '../../game/editor.ts';
import { boardScore } from '../../game/sides.ts';
import type { CabinetState, SheetOf } from '../../game/state.ts';
import type { Drawing } from '../../render/face.ts';
import { type Command, command, onEnter, type SheetDraft, type Text } from '../command.ts';
import { briefAmount, countText, priceText, prizeOf, sentenceOf, sidesOf } from '../words.ts';

const MARK_NAMES = { through: ', through here', never: ', never here', anyOf: ', one of those to pass', clear: '' };

/** What a screen reader calls a score of the editor's chart. */
export function scoreName(marks: Marks, score: Score, homeWon: boolean): string {
  return boardScore(score, homeWon) + MARK_NAMES[markAt(marks, score)];
}

function hintsOf(touch: boolean): Drawing['hints'] {
  const tap = touch ? 'TAP' : 'CLICK';
  return [
    { text: [`${tap} A SCORE: ● THROUGH HERE`, `${tap}: ● THROUGH HERE`], ink: 'green' },
    { text: [`${tap} AGAIN: ✗ NEVER HERE`, 'AGAIN: ✗ NEVER HERE'], ink: 'red' },
    { text: touch ? 'ONCE MORE TO CLEAR IT' : ['OR USE ARROWS AND SPACE', 'OR ARROWS AND SPACE'], ink: 'amber' },
  ];
}

function leadControls({ reach }: Marks, homeWon: boolean, { editor }: Cabinet): Command[] {
  const { winner } = sidesOf(homeWon);
  const lead = reach === 0 ? 'level' : `${Math.abs(reach ?? 0)} ${(reach ?? 0) < 0 ? 'down' : 'up'}`;
  const [said, short] =
    reach === undefined ? ['No lead to reach', 'Lead: any'] : [`${winner} goes ${lead}`, `Lead: ${lead}`];
  const labels = [reach === undefined ? 'Lead to reach: none' : `Lead: ${said}`, short].map((text) =>
    text.toUpperCase(),
  );
  return [
    command('lead-down', '-', '-', 'Lower the lead to reach', () => editor.stepLead(-1)),
    {
      ...command('lead', labels, 'L', `${said}. ${reach === undefined ? 'Choose one' : 'Drop this lead'}`, () =>
        editor.reach(reach ?? -1),
      ),
      bright: reach !== undefined,
    },
    command('lead-up', '+', '+', 'Raise the lead to reach', () => editor.stepLead(1)),
  ];
}

const UNSOLD: Record<Extract<Quote, { sold: false }>['reason'], string> = {
  impossible: 'Not sold: no path fits these marks.',
  'too-rare': 'Not sold: under 1% of paths win.',
  'too-likely': 'Not sold: over 95% of paths win.',
};

export function editorSheet(
  { marks, cursor, copied }: SheetOf<'editor'>,
  state: CabinetState,
  cabinet: Cabinet,
): SheetDraft {
  const { homeWon, host, stake, touch } = state;
  const { editor } = cabinet;
  const bet = draftBet(marks);
  const quote = quoteOf(bet);
  const count = countText(quote.count, quote.paths);
  const price = quote.sold ? priceText(bet) : 'not sold';
  const isBlank = quote.count === quote.paths;
  let main = onEnter(
    'use',
    [`USE AT ${price}`, `USE ${price}`, 'USE'].map((text) => text.toUpperCase()),
    'Use this ticket',
    editor.use,
  );
  let text: Text[];
  if (quote.sold) {
    const pays = `A stake of ${briefAmount(stake, host.token)} pays ${briefAmount(prizeOf(bet, stake), host.token)}.`;
    text = [[sentenceOf(bet, homeWon)], [pays, 'green']];
  } else {
    const mend = isBlank ? null : mendMarks(marks);
    // The last sentence of the quote's message says how many paths would be enough.
    const general = isBlank ? 'Mark a score, or choose a lead.' : quote.message.split('. ').at(-1);
    const advice = mend ? `To mend it: ${boardScore(mend.advice, homeWon)}` : general;
    text = [[`${isBlank ? 'Every path wins so far.' : UNSOLD[quote.reason]} ${advice}`, isBlank ? 'amber' : 'red']];
    if (quote.count > 0 && !isBlank) text.push([sentenceOf(bet, homeWon)]);
    main = mend
      ? onEnter('use', ['MEND IT'], 'Mend this ticket', editor.mend)
      : { ...onEnter('use', ['USE'], main.name), disabled: true };
  }
  const wordings = [`${count} paths · ${price}`, `${count} · ${price}`, `${count} paths`];
  return {
    title: 'Draw your ticket',
    drawing: {
      ...{ marks, bet, cursor, sold: quote.sold },
      quote: wordings.map((wording) => wording.toUpperCase()),
      hints: hintsOf(touch),
      lead: leadControls(marks, homeWon, cabinet),
    },
    text,
    spoken: `${count} paths, ${price}.${copied ? ' Link copied.' : ''}`,
    tools: [
      command('clear', 'CLEAR', 'R', 'Clear all marks', editor.clear),
      command('preset', ['PRESET▶', 'PRESET'], 'P', 'Start from the next menu ticket', editor.nextPreset),
      command('copy', copied ? 'COPIED' : ['COPY LINK', 'COPY'], 'C', 'Copy a link to this ticket', cabinet.copyLink),
    ],
    actions: [main],
  };
}
