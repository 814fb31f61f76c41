// How someone comes by a seat: an invitation lets them buy it on chain, and a signed challenge proves that they did.

import { seatClaimMessage } from '../../chain/escrow/messages.ts';
import { isSignedBy } from '../../chain/escrow/signature.ts';
import type { EscrowMessage } from '../../protocol/escrow-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { SEATS } from '../../sdk/poker/seats.ts';
import { nameProblem } from '../../sdk/table/limits.ts';
import { refuseIf, TableRefusalError } from '../../sdk/table/refusal.ts';
import { LOST } from './commands.ts';
import type { EscrowMachine } from './machine.ts';
import type { EscrowedTable } from './state.ts';

export type Invite = Extract<EscrowMessage, { type: 'invite' }>;
export type Claim = Extract<EscrowMessage, { type: 'claim' }>;

const INVITATION_MINUTES = 10;
/** A challenge lasts long enough for a wallet's prompt, in milliseconds. */
export const CHALLENGE_LIFE = 5 * 60_000;

/**
 * The terms of an invitation at `time`, in seconds. It reserves nothing, or a watcher could block every seat, but seats
 * that are promised are offered last.
 */
export function invite(machine: EscrowMachine, { wallet, seat: wanted }: Invite, time: number) {
  const { chain, lost, invited, riemannChange } = machine.escrow;
  refuseIf('table-closed', machine.table.status !== 'open' && (lost ? LOST : 'This table has closed.'));
  if (!chain || chain.phase === 'unopened')
    throw new TableRefusalError('not-ready', 'The table is still being opened on chain.');
  const seated = chain.players.some((player) => player?.wallet === wallet);
  refuseIf('seat-taken', seated && 'This wallet already has a seat at this table.');
  const free = SEATS.filter((seat) => !chain.players[seat] && chain.riemann?.seat !== seat);
  refuseIf('seat-taken', free.length === 0 && `All ${SEATS.length} seats are taken.`);
  const promised = (seat: number) =>
    riemannChange?.riemann === seat ? Number.MAX_SAFE_INTEGER : Math.max(time, invited[seat]);
  const seat = wanted ?? free.toSorted((a, b) => promised(a) - promised(b))[0];
  refuseIf('seat-taken', !free.includes(seat) && 'That seat is not free.');
  // The deadline is rounded up to the minute, so that repeated requests cause at most one write a minute.
  const deadline = (Math.ceil(time / 60) + INVITATION_MINUTES) * 60;
  if (deadline > invited[seat]) machine.updateEscrow({ invited: invited.with(seat, deadline) });
  return { seat, sitting: chain.sittings[seat], player: wallet, deadline };
}

/** Which of the seat's two addresses on chain signed the challenge, if either did. */
export async function claimant(table: EscrowedTable, { seat, signature }: Claim, challenge: Hex) {
  const { at, chain } = table.play.escrow;
  const player = chain?.players[seat];
  const message = seatClaimMessage(at, { seat, challenge });
  for (const role of ['key', 'wallet'] as const) {
    if (player && (await isSignedBy(message, signature, player[role]))) return role;
  }
  return null;
}

/** What the room found out about a claim. `challenge` is `null` if the socket had no fresh one. */
interface ClaimProof {
  readonly key: string;
  readonly challenge: Hex | null;
  readonly signer: 'key' | 'wallet' | null;
  readonly tokenUsed: boolean;
}

/** Gives the seat to a new key, and returns the key that had it. */
export function claimSeat(machine: EscrowMachine, { seat, name }: Claim, proof: ClaimProof): string {
  const { key, challenge, signer, tokenUsed } = proof;
  const { lost, problem } = machine.escrow;
  const holder = machine.table.seats[seat];
  refuseIf('table-closed', lost !== null && LOST);
  refuseIf('bad-challenge', !challenge && 'Ask for a new challenge: each works once, on one socket, for 5 minutes.');
  refuseIf('not-ready', !signer && problem?.code === 'rpc' && problem.message);
  if (!holder) throw new TableRefusalError('not-ready', 'The chain does not show anyone in that seat yet.');
  refuseIf('bad-signature', !signer && 'Only the wallet that paid for a seat, or its key, can claim it.');
  refuseIf('token-used', tokenUsed && 'A token is good for one sitting.');
  refuseIf('bad-name', nameProblem(name));
  machine.updateSeat(seat, { key, name: name.trim() });
  // A player who signs with the wallet has lost the seat's key. They cannot move, and could only lose antes.
  if (signer === 'wallet') machine.sitOut(seat);
  return holder.key;
}
