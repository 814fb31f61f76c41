import { type Address, type Hex, numberToHex } from 'viem';
import type { Board } from '../../sdk/replay/board.ts';
import { type Listing, menuOf } from '../../sdk/replay/paytable.ts';
import type { CodeIdentity } from '../../sdk/verify/chain-basis.ts';
import { isSold, type ListedTicket, listPaths, randomTicket } from './brute-force.ts';
import { customProbes, quoteProbes } from './custom.ts';
import type { FacetCall, RemoteFacet, Returned } from './facet.ts';
import { drawProbes, menuProbes } from './menu.ts';
import { faultIn, type Probe, type Random, SWEEP_WAGER } from './probe.ts';
import { identifyFacet } from './releases.ts';
import { upTo } from './words.ts';

/** On each board so many custom tickets are only quoted, which takes three calls each at most. */
const QUOTED_TICKETS = 40;

export interface Finding {
  /** The first difference from the rules, if there is one. */
  readonly fault?: string;
  /** The call that showed it, so that anyone can repeat it. */
  readonly call?: FacetCall;
}

interface Sweep extends Finding {
  /** The ranks on which the facet paid, to set against `count`. */
  readonly wins: number;
  /** All payouts over all wagers, with four decimals. */
  readonly returnPercent: string;
  /** The quotes, the reserve and every win are one amount, to the base unit. */
  readonly capAgrees: boolean;
}

interface CustomSweep extends Sweep, Pick<ListedTicket, 'board'>, Pick<Listing, 'count' | 'paths'> {
  readonly touch: Hex;
  readonly avoid: Hex;
  /** How many breaks a round on this ticket can reach. Each was checked. */
  readonly breaks: number;
}

export interface Audit extends CodeIdentity {
  readonly facet: Address;
  /** The wager with which ranks are swept. The other probes vary it. */
  readonly wager: bigint;
  /** The (path, menu ticket) pairs that were settled. */
  readonly pairs: number;
  readonly tickets: readonly (Listing & Sweep)[];
  readonly draws: readonly (Finding & { readonly board: Board; readonly words: number })[];
  /** This is false for a facet that refuses every custom ticket. The next two lists are then empty. */
  readonly sellsCustomTickets: boolean;
  readonly customTickets: readonly CustomSweep[];
  readonly customQuotes: readonly (Finding & { readonly board: Board; readonly tickets: number })[];
  readonly ok: boolean;
}

interface AuditOptions {
  readonly boards: readonly Board[];
  /** How many custom tickets to sweep on each board. */
  readonly samples: number;
  /** Gives the random numbers of one part of the audit, so that a board is sampled alike whichever others are swept. */
  readonly randomFor: (part: string) => Random;
  /** Told whose code it is before the sweep, which can take minutes on a public node. */
  readonly onIdentified?: (identity: CodeIdentity) => void;
  readonly onProgress?: (answered: number, calls: number) => void;
}

interface TicketProbes {
  readonly opening: Probe[];
  /** One unbroken round for each rank, all with one wager. */
  readonly ranks: Probe[];
  readonly others: Probe[];
}

const allOf = ({ opening, ranks, others }: TicketProbes) => [...opening, ...ranks, ...others];

function firstFinding(probes: readonly Probe[], results: readonly Returned[]): Finding {
  for (const [index, probe] of probes.entries()) {
    const fault = faultIn(probe, results[index]);
    if (fault) return { fault, call: { name: probe.name, args: probe.args, caller: probe.caller } };
  }
  return {};
}

/** `results` are those of `allOf(probes)`. */
function judgeSweep(probes: TicketProbes, results: Returned[]): Sweep {
  const { opening, ranks } = probes;
  const steps = results.slice(opening.length, opening.length + ranks.length).filter((step) => typeof step !== 'string');
  const wins = steps.filter(({ payout }) => payout !== 0n);
  const prize = ranks.map(({ expected }) => expected?.payout).find(Boolean);
  const paid = wins.reduce((sum, { payout }) => sum + Number(payout), 0);
  return {
    wins: wins.length,
    returnPercent: ((100 * paid) / Number(SWEEP_WAGER) / ranks.length).toFixed(4),
    capAgrees:
      !firstFinding(opening, results).fault &&
      wins.every((win) => win.payout === prize && win.escrowDelta === 0n && win.reservedProfitDelta === 0n),
    ...firstFinding(allOf(probes), results),
  };
}

function planMenu(board: Board, random: Random) {
  const menu = menuOf(board);
  const tickets = menu.map((listing) => ({ listing, probes: menuProbes(random, listing) }));
  return { board, tickets, draws: drawProbes(random, menu[0]) };
}

function planCustom(board: Board, random: Random, samples: number) {
  const paths = listPaths(board);
  const quotes = upTo(QUOTED_TICKETS).flatMap(() => quoteProbes(random, randomTicket(random, board, paths)));
  const tickets = [];
  while (tickets.length < samples) {
    const ticket = randomTicket(random, board, paths);
    // The first ticket has both kinds of mark, so that even the smallest audit tries them together.
    const isFit: boolean = tickets.length > 0 || (ticket.touch !== 0n && ticket.avoid !== 0n);
    if (isFit && isSold(ticket)) tickets.push({ ticket, probes: customProbes(random, ticket) });
  }
  return { board, tickets, quotes };
}

/** A casino asks `quoteCaps` first, so a facet that never answers it for a custom ticket opens no round on one. */
async function sellsAny(facet: RemoteFacet, plans: ReturnType<typeof planCustom>[]): Promise<boolean> {
  const probes = plans.flatMap(({ quotes, tickets }) => [
    ...quotes,
    ...tickets.flatMap(({ probes }) => probes.opening),
  ]);
  const results = await facet.callEach(probes.filter(({ name }) => name === 'quoteCaps'));
  return results.some((result) => typeof result !== 'string');
}

/** Holds a deployed facet to the rules: every rank of every menu ticket, the draw, and a sample of custom tickets. */
export async function auditFacet(facet: RemoteFacet, options: AuditOptions): Promise<Audit> {
  const { boards, samples, randomFor, onProgress } = options;
  const identity = identifyFacet(await facet.code());
  options.onIdentified?.(identity);
  const menuPlans = boards.map((board) => planMenu(board, randomFor(`menu ${board}`)));
  const sampled = boards.map((board) => planCustom(board, randomFor(`custom ${board}`), samples));
  const sellsCustomTickets = await sellsAny(facet, sampled);
  const customPlans = sellsCustomTickets ? sampled : [];

  const calls = [
    ...menuPlans.flatMap((plan) => [plan.draws, ...plan.tickets.map(({ probes }) => allOf(probes))]),
    ...customPlans.flatMap((plan) => [plan.quotes, ...plan.tickets.map(({ probes }) => allOf(probes))]),
  ].reduce((sum, probes) => sum + probes.length, 0);
  const ask = (probes: Probe[]) => facet.callEach(probes, (answered) => onProgress?.(answered, calls));
  const check = async (probes: Probe[]) => firstFinding(probes, await ask(probes));
  const sweep = async (probes: TicketProbes) => judgeSweep(probes, await ask(allOf(probes)));

  const tickets = [];
  const draws = [];
  for (const plan of menuPlans) {
    for (const { listing, probes } of plan.tickets) tickets.push({ ...listing, ...(await sweep(probes)) });
    draws.push({ board: plan.board, words: plan.draws.length, ...(await check(plan.draws)) });
  }
  const customTickets = [];
  const customQuotes = [];
  for (const { board, ...plan } of customPlans) {
    for (const { ticket, probes } of plan.tickets) {
      const marks = { board, touch: numberToHex(ticket.touch), avoid: numberToHex(ticket.avoid) };
      const counts = { count: ticket.winners.size, paths: ticket.paths.length, breaks: probes.breaks };
      customTickets.push({ ...marks, ...counts, ...(await sweep(probes)) });
    }
    customQuotes.push({ board, tickets: QUOTED_TICKETS, ...(await check(plan.quotes)) });
  }
  const pairs = tickets.reduce((sum, { paths }) => sum + paths, 0);
  const ok = [...tickets, ...draws, ...customTickets, ...customQuotes].every(({ fault }) => !fault);
  const results = { tickets, draws, sellsCustomTickets, customTickets, customQuotes };
  return { facet: facet.address, ...identity, wager: SWEEP_WAGER, pairs, ...results, ok };
}
