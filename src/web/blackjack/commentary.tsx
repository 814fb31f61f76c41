import { Announcer } from '../ui/table/announcer.tsx';
import { optionWords, type ShownRound, stepWords } from './words.ts';

/** Speaks each step of a round, then the listener's own options. */
export function Commentary({ deal, solo = false }: { deal: ShownRound | null; solo?: boolean }) {
  const lines = deal && [
    { id: `${deal.round}:${deal.plays.length}`, text: `${stepWords(deal, solo)} ${optionWords(deal)}`.trim() },
  ];
  return <Announcer lines={lines ?? []} />;
}
