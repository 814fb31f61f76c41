import * as v from 'valibot';
import type { Move } from '../../sdk/bank/move.ts';
import { entrySchema, type PokerEntry } from '../../sdk/poker/log.ts';
import { SOLO_PLAYER } from '../../sdk/poker/seats.ts';
import { parseSolo, type SoloStep, type SoloTable } from '../../sdk/poker/solo.ts';
import type { Slot } from '../ui/bank/slot.ts';
import type { Change } from '../ui/bank/store.ts';

export const soloSlot: Slot<SoloTable | null, PokerEntry> = {
  name: 'solo-poker',
  version: 1,
  schema: v.nullable(v.pipe(v.unknown(), v.transform(parseSolo))),
  initial: null,
  entrySchema,
};

/** A step of solo play with the receipts that go with it, so that a reload can neither undo nor repeat either. */
export function withReceipts({ table, debit, credit, log }: SoloStep): Change<SoloTable, PokerEntry> {
  const pocket = `solo-poker:${table.round}`;
  const terms = { source: 'solo-poker', pocket, note: `Hand ${table.round}` } as const;
  const moves: Move[] = log.map(({ result }) => {
    return { ...terms, type: 'settle', id: `${pocket}:end`, amount: credit, wagered: result.put[SOLO_PLAYER] };
  });
  if (debit > 0) moves.unshift({ ...terms, type: 'stake', id: `${pocket}:deal`, amount: debit });
  return { state: table, moves, log };
}
