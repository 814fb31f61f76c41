import type { TypedDataDefinition } from 'viem';
import { encodeActions } from '../../chain/escrow/actions.ts';
import {
  addRiemannMessage,
  moveMessage,
  removeRiemannMessage,
  seatClaimMessage,
  signInMessage,
} from '../../chain/escrow/messages.ts';
import { fromSeatMask } from '../../chain/escrow/seat-mask.ts';
import type { Hex } from '../../sdk/bytes.ts';
import { RuleError } from '../../sdk/errors.ts';
import { randomId, randomWord } from '../../web/ui/table/browser-deps.ts';
import { Store } from '../deps.ts';
import type { ChainWatch } from './chain-watcher.ts';
import { approveMove, FalseTableError } from './check-move.ts';
import type { DealerLine, LineState } from './connection.ts';
import type { Network } from './network.ts';
import { observe, RecordBook } from './own-record.ts';
import type { Keyring } from './seat-key.ts';

const CLAIM_AGAIN_AFTER = 3_000;
/** A signed move that arrives late looks like one that the dealer dropped, so none is signed this close to the end. */
const LAST_MOMENT = 300;

export interface PlayerState {
  /** Something that the player asked for is on its way. */
  readonly busy: boolean;
  /** Why it failed. */
  readonly refusal?: string;
}

export interface Surroundings {
  readonly table: string;
  readonly network: Network;
  readonly watch: ChainWatch;
  readonly keyring: Keyring;
  readonly line: DealerLine;
}

/** Everything that the seat's key signs, and the checks that come first. It never needs the wallet. */
export class Player extends Store<PlayerState> {
  readonly records: RecordBook;
  readonly #around: Surroundings;
  #observed: LineState['view'];
  #claiming = false;
  /** The hand that the player's last request to be dealt in was signed for. */
  #signedInFor?: number;

  constructor(around: Surroundings) {
    super({ busy: false });
    this.#around = around;
    this.records = new RecordBook(around.table);
    for (const source of [around.line, around.watch]) {
      source.subscribe(() => {
        try {
          this.#keepUp();
        } catch (error) {
          // A view that makes no sense must not keep the chain's news from the page.
          this.publish({ refusal: (error as Error).message });
        }
      });
    }
  }

  /** Signs the `move` that the player chose in the view on show. */
  move(move: string): void {
    const { line, watch, keyring, network } = this.#around;
    const { view, skew } = line.snapshot();
    const shown = view?.play.hand;
    if (!shown || this.snapshot().busy) return;
    this.#attempt(async () => {
      const onChain = () => watch.snapshot().table?.handNumber === view.round && watch.snapshot().table?.hand?.word;
      if (!onChain()) await watch.refresh();
      const { table } = watch.snapshot();
      if (!table || !onChain())
        throw new RuleError(`Not signed: this page does not see hand ${view.round} on chain yet.`);
      if (keyring.seatAt(table) !== shown.seat)
        throw new RuleError('This browser does not have the seat’s signing key.');
      if ((view.turn?.endsAt ?? Infinity) + skew - Date.now() < LAST_MOMENT)
        throw new RuleError('Too late: your clock ran out, and nothing was signed.');
      const record = this.records.get(view.round);
      try {
        const approved = approveMove(table, record, shown, move);
        this.records.put({ ...record, signed: [...new Set([...record.signed, encodeActions(approved.actions)])] });
        const signature = await keyring.sign(moveMessage(network.at, approved));
        await line.ask({ type: 'move', id: randomId(), at: view.at, move, signature });
      } catch (error) {
        if (!(error instanceof FalseTableError)) throw error;
        this.records.put({ ...record, contradiction: error.message });
        throw new RuleError('Your move was not signed.');
      }
    });
  }

  command(type: 'sit-out' | 'sit-in' | 'leave' | 'close'): void {
    this.#signedInFor = undefined;
    this.#attempt(() => (type === 'sit-in' ? this.#signIn() : this.#around.line.ask({ type, id: randomId() })));
  }

  /** Asks for Riemann in `riemann`, or with `null` for it to go. */
  changeRiemann(riemann: number | null): void {
    const { line, watch, keyring, network } = this.#around;
    this.#attempt(async () => {
      const change = { ...(await this.#nextHand()), nonce: watch.snapshot().table?.riemannNonce ?? 0 };
      const common = { id: randomId(), hand: change.hand };
      if (riemann === null) {
        const signature = await keyring.sign(removeRiemannMessage(network.at, change));
        return line.ask({ type: 'remove-riemann', ...common, signature });
      }
      const signature = await keyring.sign(addRiemannMessage(network.at, { ...change, riemann }));
      return line.ask({ type: 'add-riemann', ...common, seat: riemann, signature });
    });
  }

  /** Proves to the service that `seat` is this browser's, by the signature of its key or its wallet. */
  async claim(seat: number, sign: (message: TypedDataDefinition) => Promise<Hex>): Promise<void> {
    const { line, keyring, network } = this.#around;
    const { challenge } = await line.ask<'challenge'>({ type: 'challenge' });
    const signature = await sign(seatClaimMessage(network.at, { seat, challenge }));
    const token = randomWord();
    // Stored first, so that a reload before the answer still has it.
    keyring.update({ token });
    line.token = token;
    await line.ask({ type: 'claim', id: randomId(), seat, token, name: keyring.saved?.name ?? '', signature });
  }

  #attempt(work: () => Promise<unknown>): void {
    this.publish({ busy: true, refusal: undefined });
    work().then(
      () => this.publish({ busy: false }),
      (error: Error) => this.publish({ busy: false, refusal: error.message }),
    );
  }

  /** The dealer names the next hand, which is one further on while a deal is still to be mined, and never more. */
  async #nextHand(): Promise<{ hand: number; seat: number }> {
    const { line, watch, keyring } = this.#around;
    await watch.refresh();
    const { table } = watch.snapshot();
    const seat = keyring.seatAt(table);
    if (!table || seat === undefined) throw new RuleError('This browser does not have the seat’s signing key.');
    const hand = line.snapshot().view?.play.escrow.nextHand ?? 0;
    if (hand <= table.handNumber + 2) return { hand, seat };
    throw new RuleError(`Not signed: the dealer names hand ${hand}, but the chain is at hand ${table.handNumber}.`);
  }

  async #signIn(): Promise<void> {
    const { line, keyring, network } = this.#around;
    const next = await this.#nextHand();
    const signature = await keyring.sign(signInMessage(network.at, next));
    this.#signedInFor = next.hand;
    await line.ask({ type: 'sit-in', id: randomId(), hand: next.hand, signature });
  }

  #keepUp(): void {
    const { line, watch, keyring } = this.#around;
    const { view, link } = line.snapshot();
    if (!view || link !== 'live') return;
    if (view !== this.#observed && view.play.hand)
      this.records.put(observe(this.records.get(view.round), view.play.hand));
    this.#observed = view;

    const { table } = watch.snapshot();
    const { escrow } = view.play;
    const seat = keyring.seatAt(table);
    // The dealer reads a little behind the newest block, and refuses a key that it has not yet seen.
    if (seat === undefined || escrow?.status !== 'open' || keyring.seatAt(escrow.chain) !== seat) return;
    if (view.you) this.#renewSignIn(seat, escrow.needsSignIn);
    else if (!this.#claiming && !table?.players[seat]?.leaving) this.#takeSeat(seat);
  }

  #takeSeat(seat: number): void {
    const { line, keyring } = this.#around;
    // Another tab has claimed it, and a second claim would put that tab out.
    if (keyring.saved?.token && keyring.saved.token !== line.token) return void line.reopen();
    this.#claiming = true;
    void this.claim(seat, keyring.sign).then(
      () => {
        this.#claiming = false;
        this.publish({ refusal: undefined });
      },
      (error: Error) => {
        this.publish({ refusal: error.message });
        setTimeout(() => {
          this.#claiming = false;
          this.#keepUp();
        }, CLAIM_AGAIN_AFTER);
      },
    );
  }

  /** Each sign-in is worth an ante, so a second is signed only once the chain shows that the first went unused. */
  #renewSignIn(seat: number, needsSignIn: readonly number[]): void {
    const { hands, table } = this.#around.watch.snapshot();
    const dealt = hands.get(this.#signedInFor ?? 0)?.dealt;
    // After a later deal, the need for a sign-in may be a new one, which only the player can meet.
    if (!dealt || table?.handNumber !== this.#signedInFor) return;
    if (!fromSeatMask(dealt.args.dealtIn).includes(seat) && needsSignIn.includes(seat)) this.command('sit-in');
  }
}
