import { BaseError, type Client, createClient, http } from 'viem';

/** A client for checking what strangers claim. It does not follow the links that a contract's revert can hold. */
export function readOnlyClient(rpc: string): Client {
  return createClient({ transport: http(rpc), ccipRead: false, cacheTime: 0 });
}

/** Why a check could not be made. viem's whole message would hold the node's address, and so often a key. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof BaseError)) return (error as Error).message;
  return `The chain cannot be read from the node: ${error.shortMessage} ${error.details ?? ''}`.trim();
}
