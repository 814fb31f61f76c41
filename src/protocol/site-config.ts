import * as v from 'valibot';
import { deploymentSchema } from '../chain/escrow/deployment.ts';

/** The `escrow` of `site.config.json`: all that a page needs to reach the escrow without the table service. */
export const escrowConfigSchema = v.object({
  /** A JSON-RPC address that any visitor may use. */
  rpc: v.pipe(v.string(), v.url(), v.regex(/^https?:/, 'must start with http:// or https://')),
  deployment: deploymentSchema,
  /** Set for the local chain, where a page may give a throwaway wallet gas with `hardhat_setBalance`. */
  local: v.optional(v.boolean(), false),
});

export type EscrowConfig = v.InferOutput<typeof escrowConfigSchema>;
