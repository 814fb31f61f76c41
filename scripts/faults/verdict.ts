import type { Finding } from './trial.ts';

export type Verdict = 'caught' | 'equivalent' | 'uncompilable' | 'survived' | 'undecided' | 'wrongly listed';

export function verdictOn(outcome: Finding['outcome'], listedAsEquivalent: boolean): Verdict {
  if (outcome === 'uncompilable') return outcome;
  if (outcome === 'timed out') return 'undecided';
  if (outcome === 'passed') return listedAsEquivalent ? 'equivalent' : 'survived';
  return listedAsEquivalent ? 'wrongly listed' : 'caught';
}

export function needsAttention(verdict: Verdict): boolean {
  return verdict === 'survived' || verdict === 'undecided' || verdict === 'wrongly listed';
}
