export { type Action, parseAction } from './action.ts';
export { type Deal, dealHand } from './deal.ts';
export {
  IllegalActionError,
  InvalidDealError,
  NotFiveCardsError,
  UnfinishedHandError,
  UnknownActionError,
  UnknownRulesError,
} from './errors.ts';
export { type Evaluation, evaluateHand } from './evaluate.ts';
export { act } from './hand.ts';
export { legalActions } from './legal.ts';
export type { Outcome } from './outcome.ts';
export { type HistoryDetails, toPokerStars } from './pokerstars/hand.ts';
export { type HandRecord, type HandResult, playRecord, recordOf, replayHand } from './record.ts';
export { type Deviation, findDeviation, RIEMANN_VERSION, riemannAction } from './riemann/riemann.ts';
export type { Hand } from './state.ts';
export { type HandView, viewFor } from './view.ts';
