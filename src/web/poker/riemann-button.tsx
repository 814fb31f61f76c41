import { useEffect, useState } from 'react';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { PokerView, TableMove } from '../../sdk/poker/table-view.ts';
import { KeyButton } from '../ui/table/key-button.tsx';
import type { Connected } from '../ui/table/shared-table.tsx';

const LABELS = { 'add-riemann': 'Add Riemann', 'remove-riemann': 'Remove Riemann' };

/** Adds or removes Riemann. Pressed during a hand, it waits for the hand to end. */
export function RiemannButton({ session, state: { view, connection, busy } }: Connected<PokerView, PokerEntry>) {
  const [wanted, setWanted] = useState<TableMove>();
  const move: TableMove | undefined = view.play.moves[0];
  const ready = view.turn === null && connection === 'live' && !busy;

  useEffect(() => {
    if (!wanted || !ready) return;
    setWanted(undefined);
    if (wanted === move) session.move(move);
  }, [wanted, ready, move, session]);

  if (!move) return null;
  const waiting = wanted === move;
  return (
    <KeyButton hotkey="A" disabled={connection !== 'live'} onClick={() => setWanted(waiting ? undefined : move)}>
      {view.turn ? `${waiting ? 'Cancel: ' : ''}${LABELS[move]} after this hand` : LABELS[move]}
    </KeyButton>
  );
}
