import { entrySchema, type LogEntry } from '../../sdk/blackjack/log.ts';
import { NEW_SOLO, type Solo, soloSchema } from '../../sdk/blackjack/solo.ts';
import type { Slot } from '../ui/bank/slot.ts';

/** Where the bank saves a solo game of Blackjack and its finished rounds. */
export const soloSlot: Slot<Solo, LogEntry> = {
  name: 'blackjack',
  version: 1,
  schema: soloSchema,
  initial: NEW_SOLO,
  entrySchema,
};
