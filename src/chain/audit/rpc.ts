import * as v from 'valibot';
import type { Hex } from 'viem';
import { pause } from '../poll.ts';

const MAX_RETRIES = 8;
const MAX_PAUSE_MS = 30_000;
const REQUEST_TIMEOUT_MS = 60_000;

/** The node cannot be reached, or keeps refusing. */
export class NodeUnavailableError extends Error {
  override name = 'NodeUnavailableError';
}

/** What the node answered to one request: bytes, or the reason that the call reverted. */
export type Answer = { readonly data: Hex } | { readonly reverted: string };

interface RpcOptions {
  /** Requests in the first batch. It shrinks until the node accepts it. */
  readonly batchSize: number;
  /** The first wait after a refusal. It doubles while refusals go on. */
  readonly pauseMs?: number;
}

const replySchema = v.object({
  id: v.nullish(v.union([v.number(), v.string()])),
  result: v.nullish(v.pipe(v.string(), v.regex(/^0x[0-9a-f]*$/i))),
  error: v.nullish(v.object({ code: v.optional(v.number()), message: v.optional(v.string(), 'no reason given') })),
});
type Reply = v.InferOutput<typeof replySchema>;

/** Why a node left requests unanswered. */
interface Refusal {
  readonly why: string;
  /** The node asked for fewer requests a second, as opposed to smaller batches. */
  readonly slowDown: boolean;
  readonly retryAfterMs?: number;
}

const REVERT = /revert|out of gas|invalid opcode|VM Exception/i;
const RATE_LIMIT = /rate|too many requests|capacity|per second|throttl/i;

function answerOf({ result, error }: Reply): Answer | undefined {
  if (result) return { data: result as Hex };
  return error && (error.code === 3 || REVERT.test(error.message)) ? { reverted: error.message } : undefined;
}

/** Sends many read-only requests in JSON-RPC batches, and fits itself to the node's batch and rate limits. */
export class BatchingRpc {
  readonly #url: string;
  readonly #pauseMs: number;
  #batchSize: number;

  constructor(url: string, { batchSize, pauseMs = 250 }: RpcOptions) {
    this.#url = url;
    this.#batchSize = batchSize;
    this.#pauseMs = pauseMs;
  }

  /** One answer for each list of parameters, in order. */
  async all(method: string, params: readonly unknown[], onAnswered?: (count: number) => void): Promise<Answer[]> {
    const answers = new Map<number, Answer>();
    let waiting = [...params.keys()];
    let retries = 0;
    while (waiting.length > 0) {
      const ids = waiting.slice(0, this.#batchSize);
      const before = answers.size;
      const refusal = await this.#post(
        ids.map((id) => ({ jsonrpc: '2.0', id, method, params: params[id] })),
        answers,
      );
      waiting = waiting.filter((id) => !answers.has(id));
      onAnswered?.(answers.size - before);
      if (answers.size > before) retries = 0;
      if (!refusal) continue;

      // A batch that is larger than the node's allowance for one second never passes, however long the wait.
      const shrinks = ids.length > 1 && (!refusal.slowDown || retries > 0);
      if (shrinks) this.#batchSize = Math.ceil(ids.length / 2);
      if (shrinks && !refusal.slowDown) continue;
      if (!shrinks && retries >= MAX_RETRIES)
        throw new NodeUnavailableError(`The node keeps refusing: ${refusal.why}.`);
      await pause(Math.min(refusal.retryAfterMs ?? this.#pauseMs * 2 ** retries, MAX_PAUSE_MS));
      if (!shrinks) retries++;
    }
    return params.map((_, id) => answers.get(id) as Answer);
  }

  /** Adds what the node answers to `answers`, and says why if that is not everything. */
  async #post(requests: { id: number }[], answers: Map<number, Answer>): Promise<Refusal | undefined> {
    const response = await fetch(this.#url, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      // Some nodes take no batch at all, not even of one.
      body: JSON.stringify(requests.length > 1 ? requests : requests[0]),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    }).catch((error: Error & { cause?: Error & { code?: string } }) => {
      if (answers.size === 0 && error.cause?.code !== 'UND_ERR_SOCKET' && error.name !== 'TimeoutError') {
        // The address is left out because it often holds a key.
        throw new NodeUnavailableError(
          `The node cannot be reached: ${error.cause?.code ?? error.cause?.message ?? 'its address is not valid'}.`,
        );
      }
      return undefined;
    });
    if (!response) return { why: 'the connection was lost', slowDown: true };
    if ([401, 403, 404, 405].includes(response.status)) {
      throw new NodeUnavailableError(`The node answers HTTP ${response.status}. Check its address and your key.`);
    }

    const parsed = v.safeParse(v.array(replySchema), [await response.json().catch(() => null)].flat());
    const replies = parsed.success ? parsed.output : [];
    for (const reply of replies) {
      const answer = answerOf(reply);
      if (answer && requests.some(({ id }) => id === reply.id)) answers.set(Number(reply.id), answer);
    }
    if (requests.every(({ id }) => answers.has(id))) return undefined;

    const why =
      replies.find((reply) => !answerOf(reply))?.error?.message ?? `HTTP ${response.status} with no JSON-RPC answer`;
    const seconds = Number(response.headers.get('Retry-After'));
    const slowDown = [429, 502, 503].includes(response.status) || RATE_LIMIT.test(why);
    return { why, slowDown, retryAfterMs: seconds > 0 ? seconds * 1000 : undefined };
  }
}
