/** One step of a re-derivation. */
export interface Check {
  /** What was checked, such as `Rank` or `Hand 3: deck`. */
  readonly name: string;
  readonly ok: boolean;
  /** The values that were worked out, or what is wrong. */
  readonly detail: string;
}

/** The checks of one receipt or log, in order. They stop at the first that fails. */
export interface Report {
  readonly subject: string;
  readonly ok: boolean;
  readonly checks: readonly Check[];
}

/** Runs checks until one fails, so a later check may rely on the earlier ones. */
export function makeReport(subject: string, checks: Iterable<Check>): Report {
  const done: Check[] = [];
  for (const check of checks) {
    done.push(check);
    if (!check.ok) return { subject, ok: false, checks: done };
  }
  return { subject, ok: true, checks: done };
}
