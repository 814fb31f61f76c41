export { connectHost } from './connect.ts';
export { createDemoHost } from './demo.ts';
export type { Host, HostState, Refusal } from './host.ts';
export { type BreakRound, isOpenRound, type PastRound, type Round } from './round.ts';
