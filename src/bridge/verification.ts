import * as v from 'valibot';
import type { Verification } from './host.ts';

const answerSchema = v.object({
  supported: v.boolean(),
  requests: v.optional(
    v.array(v.object({ valid: v.nullish(v.boolean()), checks: v.nullish(v.record(v.string(), v.unknown())) })),
    [],
  ),
});

/**
 * Reads the casino's verdict on the proofs of a round that drew at least `words` words. One proof with `valid: false`
 * makes the round invalid, and it is valid only if every proof is. Whatever is unclear is worth a retry.
 */
export async function readVerification(ask: () => Promise<unknown>, words: number): Promise<Verification> {
  try {
    const { supported, requests } = v.parse(answerSchema, await ask());
    if (!supported) return { status: 'unsupported' };
    const verdicts = requests.map(({ valid, checks }) => checks && valid);
    const isInvalid = verdicts.includes(false);
    if (!isInvalid && (requests.length < words || !verdicts.every(Boolean))) return { status: 'retry' };
    const checks = new Map<string, boolean>();
    for (const [name, held] of requests.flatMap((request) => Object.entries(request.checks ?? {}))) {
      if (typeof held === 'boolean') checks.set(name, held && checks.get(name) !== false);
    }
    return { status: isInvalid ? 'invalid' : 'valid', words: requests.length, checks: Object.fromEntries(checks) };
  } catch (error) {
    return { status: Object(error).code === 'METHOD_NOT_FOUND' ? 'unsupported' : 'retry' };
  }
}
