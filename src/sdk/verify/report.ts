/** One step of a re-derivation. */
export interface Check {
  /** What was checked, such as `Rank` or `Hand 3: deck`. */
  readonly name: string;
  readonly ok: boolean;
  /** The values that were worked out, or what is wrong. */
  readonly detail: string;
  /** Set on a step that repeats what the record says, because nothing was at hand to test it against. */
  readonly assumed?: true;
}

/** The checks of one receipt or log, in order. They stop at the first that fails. */
export interface Report {
  readonly subject: string;
  /** No check failed. A made-up record can be `ok`, so read `standing` too. */
  readonly ok: boolean;
  /**
   * `confirmed` if the random words and the bets were found on a chain, `consistent` if the record only agrees with
   * itself and the rules, and `failed` if a check failed.
   */
  readonly standing: 'confirmed' | 'consistent' | 'failed';
  /** What the checks could not establish. Each item completes the sentence "It was taken on trust …". */
  readonly trusted: readonly string[];
  readonly checks: readonly Check[];
}

/** What a report establishes if all its checks pass. */
export interface Basis extends Pick<Report, 'trusted'> {
  readonly standing: Exclude<Report['standing'], 'failed'>;
}

const UNSIGNED: Basis = { standing: 'consistent', trusted: ['that the record is genuine, since nobody signed it'] };

/** Runs checks until one fails, so a later check may rely on the earlier ones. */
export function makeReport(subject: string, checks: Iterable<Check>, { standing, trusted } = UNSIGNED): Report {
  const done: Check[] = [];
  for (const check of checks) {
    done.push(check);
    if (!check.ok) return { subject, ok: false, standing: 'failed', trusted: [], checks: done };
  }
  return { subject, ok: true, standing, trusted: done.length > 0 ? trusted : [], checks: done };
}

/** What a report established, as the page and the terminal say it above the list of what was `trusted`. */
export function headlineOf({ standing, checks }: Report): string {
  if (standing === 'failed') return `Not verified: "${checks[checks.length - 1].name}" is wrong.`;
  if (checks.length === 0) return 'Nothing was checked, because no hand or round has been recorded here.';
  if (standing === 'confirmed') return `Confirmed on chain. All ${checks.length} checks pass.`;
  return `Consistent, but not confirmed. All ${checks.length} steps agree with each other.`;
}

/** The same report, with one more thing taken on trust. One that failed trusts nothing. */
export function alsoTrusting(report: Report, item: string): Report {
  return report.ok ? { ...report, trusted: [...report.trusted, item] } : report;
}
