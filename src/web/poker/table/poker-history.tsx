import type { TableConnection } from '../../../client/connection.ts';
import { statesOf } from '../../../client/play/check-poker-hand.ts';
import type { TableLog } from '../../../protocol/messages.ts';
import { formatJbits } from '../../../sdk/cents.ts';
import { ANTE } from '../../../sdk/poker/deal.ts';
import type { PokerEntry } from '../../../sdk/poker/log.ts';
import { toPokerStars } from '../../../sdk/poker/pokerstars/log.ts';
import type { PokerView } from '../../../sdk/poker/table-view.ts';
import { parsePokerLog } from '../../../sdk/poker/verify.ts';
import type { Report } from '../../../sdk/verify/report.ts';
import { HandHistory } from '../../ui/table/hand-history.tsx';
import type { Step } from '../../ui/table/stepper.tsx';
import { summaryOf } from './last-hand.tsx';
import { tellMove } from './narrate.ts';
import { ownSeatIn } from './own-sittings.ts';
import { PokerFelt } from './poker-felt.tsx';
import { loggedScene, namesIn } from './scene.ts';

/** The finished hands that a page has, and its own check of each. */
export interface PokerLog {
  /** The id of a shared table. */
  readonly table?: string;
  /** Oldest first. */
  readonly entries: readonly PokerEntry[];
  readonly loadEarlier?: () => void;
  /** Every hand, for a download. */
  readonly whole: () => Promise<TableLog>;
  /** The downloads' name, without its ending. */
  readonly fileName: string;
  readonly check: (entry: PokerEntry) => Report;
}

/** The log of a table that the service keeps, as the hand history takes it. */
export function sharedLog(connection: TableConnection<PokerView, PokerEntry>, check: PokerLog['check']): PokerLog {
  const { entries, hasEarlier } = connection.state.get();
  return {
    table: connection.address.table,
    entries,
    loadEarlier: hasEarlier ? connection.loadEarlier : undefined,
    whole: () => connection.fetchLog(),
    fileName: `poker-${connection.address.table.slice(0, 6)}`,
    check,
  };
}

function stepsOf(entry: PokerEntry, viewer: number | null): Step[] {
  return statesOf(entry).map((state) => {
    const move = state.moves.at(-1);
    const action = move
      ? tellMove(move, namesIn(entry))
      : `Everyone antes ${formatJbits(ANTE)}, and the cards are dealt.`;
    return {
      caption: state.outcome ? `${action} ${summaryOf(entry)}` : action,
      scene: <PokerFelt scene={loggedScene(entry, state, viewer)} label={`Hand ${entry.round} from the log`} />,
    };
  });
}

export function PokerHistory({ log, sittings }: { log: PokerLog; sittings: readonly number[] }) {
  const { entries, loadEarlier, whole, fileName, check } = log;
  return (
    <HandHistory
      hands={entries}
      loadEarlier={loadEarlier}
      describe={(entry) => ({
        title: `Hand ${entry.round}`,
        summary: (
          <>
            {summaryOf(entry)}{' '}
            {check(entry).ok ? (
              <span className="net net-up">✓ checked</span>
            ) : (
              <b className="net-down">✗ check failed</b>
            )}
          </>
        ),
        steps: () => stepsOf(entry, ownSeatIn(entry, sittings)),
      })}
      exports={[
        {
          label: 'Download JSON',
          hotkey: 'J',
          fileName: `${fileName}.json`,
          text: async () => `${JSON.stringify(await whole())}\n`,
        },
        {
          label: 'Download PokerStars text',
          hotkey: 'P',
          fileName: `${fileName}.txt`,
          text: async () => toPokerStars(parsePokerLog(await whole()), sittings),
        },
      ]}
    />
  );
}
