import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { TableSession } from '../ui/table/connection/session.ts';
import type { TableState } from '../ui/table/connection/table-state.ts';
import type { PokerLog } from './table/poker-history.tsx';

/** The log of a table that the service keeps, as the hand history takes it. */
export function sharedLog(
  table: string,
  source: Pick<TableSession<unknown, PokerEntry>, 'loadEarlier' | 'fetchLog'>,
  { entries, hasEarlier }: Pick<TableState<unknown, PokerEntry>, 'entries' | 'hasEarlier'>,
  check: PokerLog['check'],
): PokerLog {
  return {
    entries,
    loadEarlier: hasEarlier ? source.loadEarlier : undefined,
    whole: () => source.fetchLog(),
    fileName: `poker-${table.slice(0, 6)}`,
    check,
  };
}
