export type { Receipt } from './receipt.ts';
export { verifyReceipt } from './verify.ts';
