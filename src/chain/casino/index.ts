export type { OnChain } from '../../sdk/replay/receipt/on-chain.ts';
export type { AnyReceipt, LiveReceipt, Receipt } from '../../sdk/replay/receipt/receipt.ts';
export type { Position } from '../../sdk/replay/round.ts';
export { InconsistentNodeError } from '../logs.ts';
export { type Signer, TransactionFailedError } from '../transaction.ts';
export {
  AmbiguousCasinoError,
  BetPendingError,
  ChoiceDroppedError,
  RoundDroppedError,
  RoundPendingError,
  TransactionDroppedError,
} from './errors.ts';
export { findRound } from './find-round.ts';
export { listRounds, watchRounds } from './list.ts';
export { cancelRound, cashOut, placeBet, playOn } from './play.ts';
export { CasinoRefusedError } from './refusal.ts';
export type {
  CasinoGame,
  DroppedRound,
  FinishedRound,
  ListedRound,
  PendingRound,
  PlacedRound,
  RefundedRound,
  Round,
  RoundAtBreak,
  SentBet,
} from './round.ts';
export type { RoundFilter } from './round-scan.ts';
export { parseRound } from './stored-round.ts';
export { waitForRound } from './wait.ts';
