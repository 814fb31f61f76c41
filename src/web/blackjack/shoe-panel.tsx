import { useMemo } from 'react';
import { makeLog } from '../../protocol/messages.ts';
import type { LogEntry, RevealEntry, RoundEntry } from '../../sdk/blackjack/log.ts';
import { verifyBlackjackLog } from '../../sdk/blackjack/verify.ts';
import type { DealView } from '../../sdk/blackjack/view.ts';
import type { RuleError } from '../../sdk/errors.ts';
import { checkDeck, type DeckWitness } from '../../sdk/table/check-deck.ts';
import { makeReport } from '../../sdk/verify/report.ts';
import { Panel } from '../ui/table/panel.tsx';
import { Verdict } from '../ui/table/verdict.tsx';

/** What this browser saw and sent before the round that began a shoe. */
export type Witness = (first: RoundEntry, reveal: RevealEntry) => DeckWitness;

function checkLastShoe(entries: readonly LogEntry[], witness?: Witness) {
  const end = entries.findLastIndex(({ type }) => type === 'reveal');
  const start = entries.findLastIndex(({ type }, index) => type === 'shuffle' && index < end);
  if (start < 0) return null;
  const reveal = entries[end] as RevealEntry;
  const label = `Shoe ${reveal.shoe}`;
  try {
    const { checks } = verifyBlackjackLog(makeLog('blackjack', entries.slice(start, end + 1)));
    const seen = witness?.(entries[start + 1] as RoundEntry, reveal) ?? {};
    const ownFaults = checkDeck(reveal.deck, label, seen).filter(({ ok }) => !ok);
    const ownPart = seen.contribution ? ', and your random bytes went into its shuffle' : '';
    return {
      report: makeReport(label, [...checks, ...ownFaults]),
      passed: `${label} matches its seal and every card dealt from it${ownPart}.`,
    };
  } catch (error) {
    return {
      report: makeReport(label, [{ name: label, ok: false, detail: (error as RuleError).message }]),
      passed: '',
    };
  }
}

interface ShoePanelProps {
  deal: DealView | null;
  entries: readonly LogEntry[];
  witness?: Witness;
}

/** The commitment to the shoe in play, and this browser's verdict on the one before it. */
export function ShoePanel({ deal, entries, witness }: ShoePanelProps) {
  const last = useMemo(() => checkLastShoe(entries, witness), [entries, witness]);
  return (
    <Panel title="The shoe" className="bj-shoe-panel">
      {deal ? (
        <p className="table-note">
          Shoe {deal.shoe} was sealed before its first card, and is opened when it is retired.{' '}
          <code data-testid="commitment">{deal.deckHash.slice(2)}</code>
        </p>
      ) : (
        <p className="table-note">
          Each shoe is sealed with a hash when it is shuffled, and opened when it is retired.
        </p>
      )}
      {last && <Verdict {...last} />}
    </Panel>
  );
}
