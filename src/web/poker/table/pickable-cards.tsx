import type { CSSProperties } from 'react';
import { type Card as CardId, cardWords } from '../../../sdk/cards/card.ts';
import { Card } from '../../ui/table/card.tsx';
import { useHotkey } from '../../ui/table/key-button.tsx';

/** The cards picked for the draw. */
export interface Picks {
  readonly cards: readonly CardId[];
  toggle(card: CardId): void;
}

function Pick({ card, hotkey, picks }: { card: CardId; hotkey: string; picks: Picks }) {
  const picked = picks.cards.includes(card);
  return (
    <button
      type="button"
      ref={useHotkey(hotkey)}
      className="pick"
      aria-label={`Throw the ${cardWords(card)}`}
      aria-pressed={picked}
      aria-keyshortcuts={hotkey}
      onClick={() => picks.toggle(card)}
    >
      <span className="pick-mark" aria-hidden="true">
        {picked ? 'Throw' : ''}
      </span>
      <span className="key-cap" aria-hidden="true">
        {hotkey}
      </span>
    </button>
  );
}

/** The viewer's own cards. With `picks`, each is a switch that marks it to be thrown. */
export function PickableCards({ cards, picks, label }: { cards: readonly CardId[]; picks?: Picks; label: string }) {
  return (
    <ul className="card-row" aria-label={label}>
      {cards.map((card, place) => (
        <li key={card} style={{ '--place': place } as CSSProperties}>
          <Card card={card} />
          {picks && <Pick card={card} hotkey={String(place + 1)} picks={picks} />}
        </li>
      ))}
    </ul>
  );
}
