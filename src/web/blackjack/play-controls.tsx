import type { MouseEvent } from 'react';
import { type Action, PURCHASES } from '../../sdk/blackjack/action.ts';
import { costOf } from '../../sdk/blackjack/legal.ts';
import { callReturn } from '../../sdk/blackjack/odds.ts';
import type { Turn } from '../../sdk/blackjack/round.ts';
import { formatJbits } from '../../sdk/cents.ts';
import { KeyButton } from '../ui/table/key-button.tsx';
import type { ShownRound } from './words.ts';
import './controls.css';

const BUTTONS: Record<Action, { label: string; hotkey: string; tone?: 'go' | 'stop' }> = {
  hit: { label: 'Hit', hotkey: 'H', tone: 'go' },
  stand: { label: 'Stand', hotkey: 'S', tone: 'stop' },
  double: { label: 'Double', hotkey: 'D' },
  split: { label: 'Split', hotkey: 'P' },
  odds: { label: 'See odds', hotkey: 'A' },
  'call safe': { label: 'Call safe', hotkey: 'F' },
  'call bust': { label: 'Call bust', hotkey: 'B' },
  peek: { label: 'Peek', hotkey: 'K' },
};

function termsOf(action: Action, { spots, turn, odds }: ShownRound): string {
  const { spot, hand } = turn as Turn;
  const cost = costOf(action, spots[spot][hand]);
  const price = cost === 0 ? '' : formatJbits(cost);
  if (action !== 'call safe' && action !== 'call bust') return price;
  // The return gives the odds away, so it is shown only to someone who has bought them.
  if (odds === null) return `${price} and hit`;
  return `${price} → ${formatJbits(callReturn(odds, action === 'call safe' ? 'safe' : 'bust'))}`;
}

interface PlayControlsProps {
  deal: ShownRound;
  disabled?: boolean;
  onAction: (action: Action) => void;
}

/** The legal actions. Each keeps its place whichever others are on offer. */
export function PlayControls({ deal, disabled, onAction }: PlayControlsProps) {
  const choose = (action: Action) => (click: MouseEvent) => {
    // These buttons take the place of the ones that deal, so a double click there would play or buy unseen.
    if (click.detail < 2 || deal.plays.length > 0) onAction(action);
  };
  const buttons = (actions: readonly Action[]) =>
    actions.map((action) => {
      if (!deal.actions.includes(action)) return <div key={action} className="bj-socket" />;
      const { label, ...button } = BUTTONS[action];
      return (
        <KeyButton key={action} {...button} data-action={action} disabled={disabled} onClick={choose(action)}>
          {label} <small>{termsOf(action, deal)}</small>
        </KeyButton>
      );
    });
  return (
    <div className="bj-controls">
      <fieldset className="bj-actions bj-moves" aria-label="Moves">
        {buttons(['double', 'hit', 'stand', 'split'])}
      </fieldset>
      <fieldset className="bj-actions bj-purchases" aria-label="Information for sale">
        {buttons(PURCHASES)}
      </fieldset>
    </div>
  );
}
