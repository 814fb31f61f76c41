import * as v from 'valibot';
import { deploymentSchema } from '../sdk/poker/escrow.ts';

const urlSchema = v.pipe(v.string(), v.url(), v.regex(/^https?:/, 'must start with http:// or https://'));

/** `site.config.json`. Its `escrow` is parsed apart, so that a mistake there leaves the play tables working. */
export const siteConfigSchema = v.object({ tableService: v.nullish(urlSchema), escrow: v.optional(v.unknown()) });

/** The `escrow` of `site.config.json`: all that a page needs to reach the escrow without the table service. */
export const escrowConfigSchema = v.object({
  /** A JSON-RPC address that any visitor may use. */
  rpc: urlSchema,
  deployment: deploymentSchema,
  /** Set for the local chain, where a page may give a throwaway wallet gas with `hardhat_setBalance`. */
  local: v.optional(v.boolean(), false),
});

export type EscrowConfig = v.InferOutput<typeof escrowConfigSchema>;
