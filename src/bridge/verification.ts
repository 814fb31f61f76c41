import * as v from 'valibot';
import type { Verification } from './host.ts';

const answerSchema = v.object({
  supported: v.boolean(),
  requests: v.optional(
    v.array(v.object({ valid: v.nullish(v.boolean()), checks: v.nullish(v.record(v.string(), v.unknown())) })),
    [],
  ),
});

/** Reads the host's verdict on a proof. Only `valid: false` is a failure; whatever is unclear is worth a retry. */
export async function readVerification(ask: () => Promise<unknown>): Promise<Verification> {
  try {
    const { supported, requests } = v.parse(answerSchema, await ask());
    if (!supported) return { status: 'unsupported' };
    // An instant game asks for one word.
    const { valid, checks } = requests.at(-1) ?? {};
    if (typeof valid !== 'boolean' || !checks) return { status: 'retry' };
    const listed = Object.entries(checks).filter((check): check is [string, boolean] => typeof check[1] === 'boolean');
    return { status: valid ? 'valid' : 'invalid', checks: Object.fromEntries(listed) };
  } catch (error) {
    return { status: Object(error).code === 'METHOD_NOT_FOUND' ? 'unsupported' : 'retry' };
  }
}
