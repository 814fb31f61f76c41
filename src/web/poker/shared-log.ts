import type { TableState } from '../../client/connection.ts';
import type { TableSession } from '../../client/play/session.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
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
