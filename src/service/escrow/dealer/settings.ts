import * as v from 'valibot';
import { type Client, createClient, http, type LocalAccount } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { deploymentSchema } from '../../../sdk/poker/escrow.ts';
import { countSchema, parseWith } from '../../../sdk/schema.ts';

/** The `DEALER` variable of wrangler.json, and the two secrets. */
export interface DealerVariables {
  readonly DEALER: unknown;
  readonly DEALER_KEY?: unknown;
  readonly RPC_URL?: unknown;
}

const RPC_TIMEOUT = 10_000;
const milliseconds = v.pipe(countSchema, v.minValue(1));

const dealerSchema = v.strictObject({
  deployment: deploymentSchema,
  dealsPerDay: v.optional(countSchema, 2000),
  /** A block counts once this many more lie on top of it. */
  confirmations: v.optional(countSchema, 2),
  /** The time between two reads of the chain, while a table waits for it. */
  poll: v.optional(milliseconds, 1000),
  /** The time between two reads, while a table expects nothing or cannot get through. */
  idlePoll: v.optional(milliseconds, 10_000),
  /** A transaction that is not mined in this time is sent again. */
  resend: v.optional(milliseconds, 15_000),
});

export interface DealerSettings extends Readonly<v.InferOutput<typeof dealerSchema>> {
  readonly account: LocalAccount;
  readonly client: Client;
}

/** The service cannot deal. The message never quotes a secret. */
export class NoDealerError extends Error {
  override name = 'NoDealerError';
}

/** Deriving an address is slow, and all the tables of an isolate want the same one. */
const accounts = new Map<string, LocalAccount>();

function accountOf(key: unknown): LocalAccount {
  if (typeof key !== 'string' || !/^0x[0-9a-f]{64}$/i.test(key)) {
    throw new NoDealerError('The DEALER_KEY secret must be 0x and 64 hex digits.');
  }
  const account = accounts.get(key) ?? privateKeyToAccount(key as `0x${string}`);
  accounts.set(key, account);
  return account;
}

/** Only escrowed tables read these settings, so a mistake in them never stops a play table. */
export function dealerSettings(env: DealerVariables): DealerSettings {
  if (!env.DEALER) throw new NoDealerError('This table service has no dealer, so it opens play tables only.');
  let settings: v.InferOutput<typeof dealerSchema>;
  try {
    settings = parseWith(dealerSchema, env.DEALER, 'DEALER variable');
  } catch (error) {
    throw new NoDealerError((error as Error).message);
  }
  const account = accountOf(env.DEALER_KEY);
  const { dealer } = settings.deployment;
  if (account.address !== dealer) {
    throw new NoDealerError(
      `The DEALER_KEY secret is that of ${account.address}, but the escrow's dealer is ${dealer}.`,
    );
  }
  if (typeof env.RPC_URL !== 'string' || !/^https?:\/\//.test(env.RPC_URL)) {
    throw new NoDealerError('The RPC_URL secret must start with http:// or https://.');
  }
  const transport = http(env.RPC_URL, { retryCount: 0, timeout: RPC_TIMEOUT });
  return { ...settings, account, client: createClient({ transport, cacheTime: 0 }) };
}
