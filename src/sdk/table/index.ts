export type { PokerEntry } from './poker/entry.ts';
export { parsePokerLog, verifyPokerLog } from './poker/verify.ts';
