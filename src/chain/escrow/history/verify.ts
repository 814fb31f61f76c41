import type { Client } from 'viem';
import { getBlockNumber } from 'viem/actions';
import { RuleError } from '../../../sdk/errors.ts';
import { closeTable } from '../../../sdk/poker/seating/changes.ts';
import { type Check, makeReport, type Report } from '../../../sdk/verify/report.ts';
import { type BlockRange, readEvents, type TableEvent } from '../events.ts';
import type { TableRef } from '../messages.ts';
import { type EscrowTable, readTable } from '../read.ts';
import { type Books, demand, demandAmounts, humanAmounts, listJbits, openBooks, stacksOf } from './books.ts';
import { bookDeal, bookSettlement, bookVoid, bookWord } from './hands.ts';
import * as seating from './seating.ts';

/** A check's name, and the work that gives its detail or throws. */
type Step = readonly [name: string, run: () => string | Promise<string>];

function bookClose(books: Books): string {
  const { table, cashOuts } = closeTable(books.table);
  demand(cashOuts.length === 0, 'The table closed without paying everyone.');
  books.table = table;
  return 'everyone was paid';
}

function stepsFor(books: Books, { eventName, args }: TableEvent): Step[] {
  switch (eventName) {
    case 'Seated':
      return [[`Seat ${args.seat}: sits`, () => seating.bookSeated(books, args)]];
    case 'ToppedUp':
      return [[`Seat ${args.seat}: tops up`, () => seating.bookTopUp(books, args)]];
    case 'KeyChanged':
      return [[`Seat ${args.seat}: new key`, () => seating.bookKey(books, args)]];
    case 'LeaveRequested':
      return [[`Seat ${args.seat}: asks to leave`, () => seating.bookLeaveRequest(books, args)]];
    case 'CashedOut':
      return [[`Seat ${args.seat}: cashes out`, () => seating.bookCashOut(books, args)]];
    case 'SignedIn':
      return [[`Seat ${args.seat}: signs back in`, () => seating.bookSignIn(books, args)]];
    case 'RiemannAdded':
      return [[`Seat ${args.seat}: adds Riemann`, () => seating.bookRiemannAdded(books, args)]];
    case 'RiemannRemoved':
      return [[`Seat ${args.seat}: removes Riemann`, () => seating.bookRiemannRemoved(books, args)]];
    case 'HandDealt':
      return [[`Hand ${args.hand}: deal`, () => bookDeal(books, args)]];
    case 'WordReceived':
      return [[`Hand ${args.hand}: word`, () => bookWord(books, args)]];
    case 'HandSettled':
      return [[`Hand ${args.hand}: settlement`, () => bookSettlement(books, args)]];
    case 'HandVoided':
      return [[`Hand ${args.hand}: void`, () => bookVoid(books, args)]];
    case 'TableClosed':
      return [['Closed', () => bookClose(books)]];
    // These change nothing that the rules do not give by themselves.
    case 'TableOpened':
    case 'RiemannLeft':
    case 'DealFailed':
      return [];
  }
}

function checkOpening([first]: readonly TableEvent[]): string {
  demand(first?.eventName === 'TableOpened', 'This escrow opened no such table in the blocks that were searched.');
  return `in block ${first.blockNumber}`;
}

/** Also shows that the node left out no events at the end. */
function checkPresent(books: Books, { players, riemann, handNumber }: EscrowTable): string {
  demand(
    handNumber === books.handNumber,
    `The chain is at hand ${handNumber}, but the events end at ${books.handNumber}.`,
  );
  const stacks = players.map((player, seat) => (seat === riemann?.seat ? riemann.stack : (player?.stack ?? 0)));
  const column = (key: 'held' | 'abits' | 'topUp') => players.map((player) => player?.[key] ?? 0);
  demandAmounts('stacks of', stacks, stacksOf(books.table));
  demandAmounts('held jbits of', column('held'), humanAmounts(books.table, 'held'));
  demandAmounts('abits of', column('abits'), humanAmounts(books.table, 'abits'));
  demandAmounts('waiting top-ups of', column('topUp'), books.topUps);
  return `stacks ${listJbits(stacks)}`;
}

async function runStep([name, run]: Step): Promise<Check> {
  try {
    return { name, ok: true, detail: await run() };
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return { name, ok: false, detail: error.message };
  }
}

/** Rebuilds a table from its events by the SDK's rules, and ends by comparing it with `present`. */
export async function checkHistory(at: TableRef, events: readonly TableEvent[], present: EscrowTable): Promise<Report> {
  const books = openBooks(at);
  const steps: Step[] = [
    ['Opened', () => checkOpening(events)],
    ...events.flatMap((event) => stepsFor(books, event)),
    ['The table now', () => checkPresent(books, present)],
  ];
  const checks: Check[] = [];
  for (const step of steps) {
    if (checks.at(-1)?.ok === false) break;
    checks.push(await runStep(step));
  }
  return makeReport(`Table ${at.table} of escrow ${at.escrow} on chain ${at.chainId}`, checks);
}

/**
 * Checks every buy-in, deal, signature, showdown and cash-out of a table, asking nobody but a node.
 * @example await verifyTable(client, { ...deployment, table }, { fromBlock: BigInt(deployment.block) })
 */
export async function verifyTable(client: Client, at: TableRef, range: BlockRange): Promise<Report> {
  const toBlock = range.toBlock ?? (await getBlockNumber(client, { cacheTime: 0 }));
  // A public node keeps the state of recent blocks only, so this comes before the long search for logs.
  const present = await readTable(client, at, toBlock);
  return checkHistory(at, await readEvents(client, at, { ...range, toBlock }), present);
}
