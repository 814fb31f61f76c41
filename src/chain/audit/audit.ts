import { type Address, type Hex, keccak256, zeroAddress } from 'viem';
import { BOARDS, type Board, pathCount } from '../../sdk/replay/board.ts';
import { encodeGameData, encodeGameState } from '../../sdk/replay/codec.ts';
import { type Listing, menuOf, payoutOf, RETURN_PERCENT } from '../../sdk/replay/paytable.ts';
import { settle } from '../../sdk/replay/settle.ts';
import type { RemoteFacet, Returned } from './facet.ts';
import { drawWords, rankWords } from './words.ts';

/** No price divides this evenly, so the rounding of each is tried too. */
const WAGER = 10n ** 18n + 7n;
const PHASE = { waitingRandomness: 1, settled: 3 };

export interface TicketAudit extends Listing {
  /** The ranks on which the facet paid, to set against `count`, the closed form. */
  readonly wins: number;
  /** All payouts over all wagers, with four decimals. */
  readonly returnPercent: string;
  /** The quotes, the reserve and every win are one amount, to the base unit. */
  readonly capAgrees: boolean;
  /** The first difference from the rules, if there is one. */
  readonly fault?: string;
}

export interface DrawAudit {
  readonly board: Board;
  readonly words: number;
  readonly fault?: string;
}

export interface Audit {
  readonly facet: Address;
  readonly codeHash: Hex;
  readonly wager: bigint;
  readonly pairs: number;
  readonly tickets: readonly TicketAudit[];
  readonly draws: readonly DrawAudit[];
  readonly ok: boolean;
}

type OnProgress = (settled: number) => void;

function contextOf(listing: Listing, step: number, reservedProfit: bigint) {
  const round = { sessionId: 1n, player: zeroAddress, vault: zeroAddress, gameState: '0x' } as const;
  return { ...round, wagerBase: WAGER, escrowedStake: WAGER, reservedProfit, step, gameData: encodeGameData(listing) };
}

/** The first field of `expected` that the facet got wrong, in words. */
function differenceIn(returned: object | string, expected: Record<string, unknown>): string | undefined {
  if (typeof returned === 'string') return returned;
  const actual = new Map(Object.entries(returned));
  const field = Object.keys(expected).find((name) => actual.get(name) !== expected[name]);
  return field && `${field} is ${actual.get(field)}, not ${expected[field]}`;
}

async function findQuoteFault(facet: RemoteFacet, listing: Listing): Promise<string | undefined> {
  const args = [WAGER, encodeGameData(listing)] as const;
  const [caps] = await facet.callEach('quoteCaps', [args]);
  const [risk] = await facet.callEach('quoteRiskParams', [args]);
  const [start] = await facet.callEach('onSessionStart', [[contextOf(listing, 0, 0n)]]);
  if (typeof caps === 'string') return caps;
  if (typeof risk === 'string') return risk;
  const [maxEscrowStake, maxReservedProfit] = caps;
  const [maxPayout, probabilityWad, expectedPayout, bodyVarianceScaled] = risk;
  const prize = payoutOf(listing, WAGER);
  const quoted = { maxEscrowStake, maxReservedProfit, maxPayout, probabilityWad, expectedPayout, bodyVarianceScaled };
  return (
    differenceIn(quoted, {
      maxEscrowStake: WAGER,
      maxReservedProfit: prize - WAGER,
      maxPayout: prize,
      probabilityWad: (BigInt(listing.count) * 10n ** 18n) / BigInt(listing.paths),
      expectedPayout: (WAGER * BigInt(RETURN_PERCENT)) / 100n,
      bodyVarianceScaled: 0n,
    }) ??
    differenceIn(start, {
      escrowDelta: 0n,
      reservedProfitDelta: prize - WAGER,
      nextPhase: PHASE.waitingRandomness,
      requestRandomnessNow: true,
    })
  );
}

function settleEach(facet: RemoteFacet, listing: Listing, words: Hex[], onProgress?: OnProgress) {
  const context = contextOf(listing, 1, payoutOf(listing, WAGER) - WAGER);
  return facet.callEach(
    'onRandomness',
    words.map((word) => [context, word] as const),
    onProgress,
  );
}

function findSettleFault(listing: Listing, words: Hex[], steps: Returned<'onRandomness'>[]): string | undefined {
  for (const [index, word] of words.entries()) {
    const settlement = settle(listing, WAGER, word);
    const step = steps[index];
    const difference = differenceIn(step, {
      payout: settlement.payout,
      escrowDelta: 0n,
      reservedProfitDelta: 0n,
      nextPhase: PHASE.settled,
      requestRandomnessNow: false,
    });
    const wrongState = typeof step !== 'string' && step.newGameState !== encodeGameState(settlement);
    if (difference || wrongState)
      return `word ${word} is path ${settlement.pathId}, but ${difference ?? 'gameState says otherwise'}`;
  }
  return undefined;
}

async function auditTicket(facet: RemoteFacet, listing: Listing, onProgress?: OnProgress): Promise<TicketAudit> {
  const quoteFault = await findQuoteFault(facet, listing);
  const words = rankWords(listing.board);
  const steps = await settleEach(facet, listing, words, onProgress);
  const wins = steps.filter((step) => typeof step !== 'string').filter(({ payout }) => payout > 0n);
  const prize = payoutOf(listing, WAGER);
  const paid = wins.reduce((sum, { payout }) => sum + payout, 0n);
  return {
    ...listing,
    wins: wins.length,
    returnPercent: ((100 * Number(paid)) / Number(WAGER) / listing.paths).toFixed(4),
    capAgrees:
      !quoteFault &&
      wins.every((win) => win.payout === prize && win.escrowDelta === 0n && win.reservedProfitDelta === 0n),
    fault: quoteFault ?? findSettleFault(listing, words, steps),
  };
}

/** How many settlements `auditFacet` asks for. */
export function settlementsIn(boards: readonly Board[]): number {
  return boards.reduce((sum, board) => sum + menuOf(board).length * pathCount(board) + drawWords(board).length, 0);
}

/** Settles every rank of every ticket on a deployed facet, probes its draw, and holds it all against the SDK. */
export async function auditFacet(
  facet: RemoteFacet,
  boards: readonly Board[] = BOARDS,
  onProgress?: OnProgress,
): Promise<Audit> {
  const codeHash = keccak256(await facet.code());
  const tickets: TicketAudit[] = [];
  const draws: DrawAudit[] = [];
  for (const board of boards) {
    const menu = menuOf(board);
    for (const listing of menu) tickets.push(await auditTicket(facet, listing, onProgress));
    const words = drawWords(board);
    const fault = findSettleFault(menu[0], words, await settleEach(facet, menu[0], words, onProgress));
    draws.push({ board, words: words.length, fault });
  }
  const pairs = tickets.reduce((sum, { paths }) => sum + paths, 0);
  const ok = [...tickets, ...draws].every(({ fault }) => !fault);
  return { facet: facet.address, codeHash, wager: WAGER, pairs, tickets, draws, ok };
}
