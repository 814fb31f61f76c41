export { connectHost } from './connect.ts';
export { createDemoHost } from './demo.ts';
export type { Host, HostState, Limit, Refusal, Token, Verification } from './host.ts';
export { type BreakRound, isOpenRound, type PastRound, type Position, type Round } from './round.ts';
