export { buyIn, topUp } from './buy-in.ts';
export { type Call, playerCalls, tokenCalls } from './calls.ts';
export type { EscrowDeployment } from './deployment.ts';
export { verifyTable } from './history/verify.ts';
export type { TableRef } from './messages.ts';
export { type EscrowPlayer, type EscrowTable, readTable } from './read.ts';
export { EscrowRefusedError } from './refusal.ts';
export { type Signer, send, TransactionFailedError } from './send.ts';
