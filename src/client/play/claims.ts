import * as v from 'valibot';
import { tableIdSchema } from '../../protocol/messages.ts';
import type { Move } from '../../sdk/bank/move.ts';
import { countSchema } from '../../sdk/bank/receipt.ts';
import { RuleError } from '../../sdk/errors.ts';
import { wordSchema } from '../../sdk/schema.ts';
import { amountProblem, nameProblem } from '../../sdk/table/limits.ts';
import type { CashOut } from '../../sdk/table/state.ts';
import type { Slot } from '../../web/ui/bank/slot.ts';
import type { Change } from '../../web/ui/bank/store.ts';

const topUpSchema = v.object({ id: v.string(), amount: countSchema });

const claimSchema = v.object({
  /** The buy-in's id, which also names the bank's pocket for this sitting. */
  id: v.string(),
  service: v.string(),
  game: v.string(),
  table: tableIdSchema,
  token: wordSchema,
  /** The source of this browser's bytes for each deal. It is never sent. */
  secret: wordSchema,
  name: v.string(),
  amount: countSchema,
  /** `buying` until the table answers; `paid` from the credit until the table has heard of it. */
  status: v.picklist(['buying', 'seated', 'paid']),
  /** Debited, and not yet answered. */
  topUps: v.array(topUpSchema),
});

const claimsSchema = v.object({ lastName: v.string(), open: v.array(claimSchema) });

/** Jbits that the bank has sent to a table, with all that is needed to get them back. */
export type Claim = v.InferOutput<typeof claimSchema>;
export type Claims = v.InferOutput<typeof claimsSchema>;

/** Each change to a claim is stored with its receipt, so a tab may die between any two steps. */
export const claimsSlot: Slot<Claims> = {
  name: 'table-claims',
  version: 1,
  schema: claimsSchema,
  initial: { lastName: '', open: [] },
};

/** What a table has said about a sitting. */
export interface News {
  /** Whether each command was accepted, by id. */
  readonly answers: ReadonlyMap<string, boolean>;
  readonly cashOut?: CashOut;
  /** The table no longer exists. */
  readonly gone?: boolean;
}

function refuse(problem: string | null): void {
  if (problem) throw new RuleError(problem);
}

function move(claim: Claim, type: 'stake' | 'unstake' | 'settle', id: string, amount: number, note: string): Move {
  // Blackjack is played against the house even at a shared table, so its result is no transfer.
  const source = claim.game === 'blackjack' ? 'blackjack' : 'table';
  return { type, id: `table:${id}:${type}`, source, pocket: claim.id, amount, note };
}

function replace(claims: Claims, claim: Claim, next: Claim | null, ...moves: Move[]): Change<Claims> {
  const open = claims.open.flatMap((other) => (other === claim ? (next ?? []) : other));
  return { state: { ...claims, open }, moves };
}

export function buyIn(claims: Claims, terms: Omit<Claim, 'status' | 'topUps'>): Change<Claims> {
  refuse(nameProblem(terms.name) ?? amountProblem(terms.amount));
  if (claims.open.some(({ table }) => table === terms.table)) refuse('This browser already has a seat at this table.');
  const claim: Claim = { ...terms, status: 'buying', topUps: [] };
  return {
    state: { lastName: claim.name, open: [...claims.open, claim] },
    moves: [move(claim, 'stake', claim.id, claim.amount, 'Buy-in')],
  };
}

export function topUp(claims: Claims, table: string, id: string, amount: number): Change<Claims> {
  refuse(amountProblem(amount));
  const claim = claims.open.find((claim) => claim.table === table);
  if (claim?.status !== 'seated') throw new RuleError('Only a seated player can top up.');
  const next = { ...claim, topUps: [...claim.topUps, { id, amount }] };
  return replace(claims, claim, next, move(claim, 'stake', id, amount, 'Top-up'));
}

/** The next thing that `news` asks of the bank. The state is unchanged when there is none, so repeats are harmless. */
export function reconcile(claims: Claims, id: string, { answers, cashOut, gone }: News): Change<Claims> {
  const claim = claims.open.find((claim) => claim.id === id);
  if (!claim) return { state: claims };
  const paidOut = cashOut?.id === id ? cashOut : undefined;

  if (claim.status === 'paid') return gone || paidOut?.collected ? replace(claims, claim, null) : { state: claims };
  if (claim.status === 'buying' && answers.has(id)) {
    if (answers.get(id)) return replace(claims, claim, { ...claim, status: 'seated' });
    return replace(claims, claim, null, move(claim, 'unstake', id, claim.amount, 'Buy-in refused and refunded'));
  }
  const answered = claim.topUps.find((topUp) => answers.has(topUp.id));
  if (answered) {
    const next = { ...claim, topUps: claim.topUps.filter((topUp) => topUp !== answered) };
    const refund = move(claim, 'unstake', answered.id, answered.amount, 'Top-up refused and refunded');
    return answers.get(answered.id) ? replace(claims, claim, next) : replace(claims, claim, next, refund);
  }
  // A cash-out closes the pocket, so it waits for any top-up that may still have to be refunded from it.
  if (paidOut && claim.topUps.length === 0) {
    return replace(claims, claim, { ...claim, status: 'paid' }, move(claim, 'settle', id, paidOut.amount, 'Cash-out'));
  }
  if (gone) return replace(claims, claim, null, move(claim, 'settle', id, 0, 'Written off: the table is gone'));
  return { state: claims };
}
