import { atom } from 'nanostores';
import type { TypedDataDefinition } from 'viem';
import { encodeActions } from '../../chain/escrow/actions.ts';
import {
  addRiemannMessage,
  moveMessage,
  removeRiemannMessage,
  type SignedMove,
  seatClaimMessage,
  signInMessage,
} from '../../chain/escrow/messages.ts';
import { fromSeatMask } from '../../chain/escrow/seat-mask.ts';
import type { SeatCommandType } from '../../protocol/room-messages.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { RuleError } from '../../sdk/errors.ts';
import type { TableView } from '../../sdk/table/view.ts';
import { DisconnectedError } from '../connection.ts';
import { type ConnectionDeps, randomId } from '../deps.ts';
import { update } from '../state.ts';
import { ACKNOWLEDGED_WITHIN, type Acknowledgements } from './acknowledgements.ts';
import type { ChainState, ChainWatcher } from './chain-watcher.ts';
import { approveMove, FalseTableError } from './check-move.ts';
import type { EscrowConnection } from './connection.ts';
import type { Network } from './network.ts';
import { type OwnRecords, observe } from './own-record.ts';
import type { SeatKey } from './seat-key.ts';

const CLAIM_AGAIN_AFTER = 3_000;
const NO_KEY = 'This browser does not have the seat’s signing key.';
/** A move that is signed this close to the end of a turn, in milliseconds, cannot arrive in time. */
const LAST_MOMENT = 300;

export interface SeatActionsState {
  /** Something that the player asked for has not been answered yet. */
  readonly busy: boolean;
  /** Why the last thing asked failed. */
  readonly refusal?: string;
}

/** The parts of an escrowed session that its actions work with. */
export interface SeatDeps extends ConnectionDeps {
  readonly records: OwnRecords;
  readonly acknowledgements: Acknowledgements;
  readonly network: Network;
  readonly chain: ChainWatcher;
  readonly seatKey: SeatKey;
  readonly connection: EscrowConnection;
}

/** Everything that the seat's key signs, and the checks that come first. It never needs the wallet. */
export class SeatActions {
  readonly state = atom<SeatActionsState>({ busy: false });
  readonly #deps: SeatDeps;
  #observed: TableView | undefined;
  #claiming = false;
  /** The hand that the player's last request to be dealt in was signed for. */
  #signedInFor?: number;

  constructor(deps: SeatDeps) {
    this.#deps = deps;
    for (const source of [deps.connection, deps.chain]) {
      source.state.listen(() => {
        try {
          this.#sync();
        } catch (error) {
          // A view that makes no sense must not stop the session from following the chain.
          update(this.state, { refusal: (error as Error).message });
        }
      });
    }
  }

  /** Signs the `move` that the player chose in the view on show. */
  move(move: string): void {
    const { connection, records, now } = this.#deps;
    const { view, skew } = connection.state.get();
    const shown = view?.play.hand;
    if (!shown || this.state.get().busy) return;
    this.#attempt(async () => {
      const { table, deal } = await this.#dealOnChain(view.round, shown.seat);
      const timeLeft = (view.turn?.endsAt ?? Infinity) + skew - now();
      if (timeLeft < LAST_MOMENT) throw new RuleError('Too late: your clock ran out, and nothing was signed.');
      if (connection.state.get().connection !== 'live') throw new DisconnectedError();
      const record = records.get(view.round);
      try {
        const approved = approveMove(table, record, shown, move);
        const signed = [...new Set([...record.signed, encodeActions(approved.actions)])];
        // A move is judged by its first sending, or a dealer could refuse it until it really was late.
        const first = signed.length === record.signed.length ? record.sent : undefined;
        records.put({ deal, ...record, signed, sent: first ?? { at: Math.round(now()), late: false } });
        // A dealer can call any move late, so it is believed only if this client's own clock nearly agrees.
        await this.#sendMove(approved, { at: view.at, move }, !first && timeLeft < ACKNOWLEDGED_WITHIN);
      } catch (error) {
        if (!(error instanceof FalseTableError)) throw error;
        records.put({ ...record, contradiction: error.message });
        throw new RuleError('Your move was not signed.');
      }
    });
  }

  command(type: SeatCommandType): void {
    this.#signedInFor = undefined;
    this.#attempt(() =>
      type === 'sit-in' ? this.#signIn() : this.#deps.connection.ask({ type, id: randomId(this.#deps) }),
    );
  }

  /** Asks for Riemann to take the seat numbered `riemann` or, with `null`, to leave. */
  changeRiemann(riemann: number | null): void {
    const { connection, chain, seatKey, network } = this.#deps;
    this.#attempt(async () => {
      const change = { ...(await this.#nextHand()), nonce: chain.state.get().table?.riemannNonce ?? 0 };
      const common = { id: randomId(this.#deps), hand: change.hand };
      if (riemann === null) {
        const signature = await seatKey.sign(removeRiemannMessage(network.at, change));
        return connection.ask({ type: 'remove-riemann', ...common, signature });
      }
      const signature = await seatKey.sign(addRiemannMessage(network.at, { ...change, riemann }));
      return connection.ask({ type: 'add-riemann', ...common, seat: riemann, signature });
    });
  }

  /** Proves to the service that `seat` is this browser's, by the signature of its key or its wallet. */
  async claim(seat: number, sign: (message: TypedDataDefinition) => Promise<Hex>): Promise<void> {
    const { connection, seatKey, network } = this.#deps;
    const { challenge } = await connection.ask<'challenge'>({ type: 'challenge' });
    const signature = await sign(seatClaimMessage(network.at, { seat, challenge }));
    const token = this.#deps.randomWord();
    // The token is stored first, so that a reload before the answer still has it.
    seatKey.update({ token });
    connection.token = token;
    const name = seatKey.saved?.name ?? '';
    await connection.ask({ type: 'claim', id: randomId(this.#deps), seat, token, name, signature });
  }

  #attempt(work: () => Promise<unknown>): void {
    update(this.state, { busy: true, refusal: undefined });
    work().then(
      () => update(this.state, { busy: false }),
      (error: Error) => update(this.state, { busy: false, refusal: error.message }),
    );
  }

  /** The client's own reading of a hand that is being played, in which it has the key of `seat`. */
  async #dealOnChain(hand: number, seat: number | null) {
    const { chain, seatKey } = this.#deps;
    const wordOf = ({ table }: ChainState) => table?.handNumber === hand && table.hand?.word;
    if (!wordOf(chain.state.get())) await chain.refresh();
    const { table, block } = chain.state.get();
    const word = wordOf(chain.state.get());
    if (!table?.hand || !word) throw new RuleError(`Not signed: this page does not see hand ${hand} on chain yet.`);
    if (seatKey.seatAt(table) !== seat) throw new RuleError(NO_KEY);
    return { table, deal: { saltHash: table.hand.saltHash, word, block } };
  }

  async #sendMove(approved: SignedMove, message: { at: number; move: string }, mayBeLate: boolean): Promise<void> {
    const { connection, seatKey, network, records, acknowledgements } = this.#deps;
    acknowledgements.expect();
    const signature = await seatKey.sign(moveMessage(network.at, approved));
    try {
      await connection.ask({ type: 'move', id: randomId(this.#deps), ...message, signature });
    } catch (error) {
      const late = mayBeLate && !(error instanceof DisconnectedError);
      const record = records.get(approved.hand);
      if (late && record.sent) records.put({ ...record, sent: { ...record.sent, late } });
      throw error;
    }
  }

  /** The dealer names the next hand, which is one further on while a deal is still to be mined, and never more. */
  async #nextHand(): Promise<{ hand: number; seat: number }> {
    const { connection, chain, seatKey } = this.#deps;
    await chain.refresh();
    const { table } = chain.state.get();
    const seat = seatKey.seatAt(table);
    if (!table || seat === undefined) throw new RuleError(NO_KEY);
    const hand = connection.state.get().view?.play.escrow.nextHand ?? 0;
    if (hand <= table.handNumber + 2) return { hand, seat };
    throw new RuleError(`Not signed: the dealer names hand ${hand}, but the chain is at hand ${table.handNumber}.`);
  }

  async #signIn(): Promise<void> {
    const { connection, seatKey, network } = this.#deps;
    const next = await this.#nextHand();
    const signature = await seatKey.sign(signInMessage(network.at, next));
    this.#signedInFor = next.hand;
    await connection.ask({ type: 'sit-in', id: randomId(this.#deps), hand: next.hand, signature });
  }

  /** Runs after the table or the chain changes: records the hand, claims the seat, and renews a sign-in. */
  #sync(): void {
    const { connection, chain, seatKey, records } = this.#deps;
    const { view, connection: status } = connection.state.get();
    if (!view || status !== 'live') return;
    if (view !== this.#observed && view.play.hand) records.put(observe(records.get(view.round), view.play.hand));
    this.#observed = view;

    const { table } = chain.state.get();
    const { escrow } = view.play;
    const seat = seatKey.seatAt(table);
    // The dealer reads a little behind the newest block, and refuses a key that it has not yet seen.
    if (seat === undefined || escrow.status !== 'open' || seatKey.seatAt(escrow.chain) !== seat) return;
    if (view.you) this.#renewSignIn(seat, escrow.needsSignIn);
    else if (!this.#claiming && !table?.players[seat]?.leaving) this.#takeSeat(seat);
  }

  #takeSeat(seat: number): void {
    const { connection, seatKey } = this.#deps;
    // Another tab has claimed the seat, and a second claim would put that tab out.
    if (seatKey.saved?.token && seatKey.saved.token !== connection.token) return void connection.open();
    this.#claiming = true;
    void this.claim(seat, seatKey.sign).then(
      () => {
        this.#claiming = false;
        update(this.state, { refusal: undefined });
      },
      (error: Error) => {
        update(this.state, { refusal: error.message });
        setTimeout(() => {
          this.#claiming = false;
          this.#sync();
        }, CLAIM_AGAIN_AFTER);
      },
    );
  }

  /** Each sign-in is worth an ante, so a second is signed only once the chain shows that the first went unused. */
  #renewSignIn(seat: number, needsSignIn: readonly number[]): void {
    const { hands, table } = this.#deps.chain.state.get();
    const dealt = hands.get(this.#signedInFor ?? 0)?.dealt;
    // After a later deal, the need for a sign-in may be a new one, which only the player can meet.
    if (!dealt || table?.handNumber !== this.#signedInFor) return;
    if (!fromSeatMask(dealt.args.dealtIn).includes(seat) && needsSignIn.includes(seat)) this.command('sit-in');
  }
}
