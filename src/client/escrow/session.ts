import { atom, type WritableAtom } from 'nanostores';
import type { EscrowedPokerView } from '../../protocol/escrow-view.ts';
import type { EscrowConfig } from '../../protocol/site-config.ts';
import type { DroppedMove } from '../../sdk/poker/dropped-move.ts';
import type { EscrowPlayer } from '../../sdk/poker/escrow.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { Check, Report } from '../../sdk/verify/report.ts';
import type { ConnectionState } from '../connection.ts';
import type { ConnectionDeps } from '../deps.ts';
import { Acknowledgements, evidenceOf, isUnacknowledged, unacknowledgedWarning } from './acknowledgements.ts';
import { type ChainState, ChainWatcher } from './chain-watcher.ts';
import { HandChecker, isSettled } from './check-settlement.ts';
import { EscrowConnection } from './connection.ts';
import { type Network, networkOf } from './network.ts';
import { OwnRecords } from './own-record.ts';
import { SeatActions, type SeatActionsState } from './seat-actions.ts';
import { SeatKey } from './seat-key.ts';
import type { WantedHand } from './table-history.ts';
import { WalletActions } from './wallet-actions.ts';
import { type WalletDeps, type WalletState, Wallets } from './wallets.ts';

/** A seat that the chain gives to this browser's key, or to the wallet that is connected. */
export interface OwnSeat extends EscrowPlayer {
  readonly seat: number;
  readonly hasKey: boolean;
  readonly dealtIn: boolean;
}

/** All that a client knows of an escrowed table. */
export interface EscrowState extends ConnectionState<EscrowedPokerView, PokerEntry>, SeatActionsState {
  readonly chain: ChainState;
  readonly wallet: WalletState;
  /** What the wallet is busy with. */
  readonly doing?: string;
  readonly own?: OwnSeat;
  /** This client's check of each hand that it knows of. */
  readonly reports: ReadonlyMap<number, Report>;
  /** A check that failed. It stays, whatever hands follow, until the player dismisses it. */
  readonly failure?: Check;
  /** The latest hand with a move that the dealer has not acknowledged in time, until the player dismisses it. */
  readonly unacknowledged?: Check & { readonly hand: number };
  /** A file for each hand that was settled without an acknowledged move. `verifyDroppedMove` confirms it. */
  readonly evidence: readonly DroppedMove[];
}

export type EscrowDeps = ConnectionDeps & WalletDeps;

/** The escrow at which this browser bought in outranks the one in the site's config. */
export function configFor(deps: EscrowDeps, table: string, site: EscrowConfig | undefined): EscrowConfig | undefined {
  const kept = new SeatKey(deps, table).saved?.config;
  if (!kept || !site) return kept ?? site;
  const [a, b] = [kept.deployment, site.deployment];
  return a.chainId === b.chainId && a.escrow === b.escrow ? site : kept;
}

/** A visit to an escrowed table. It joins the chain, the wallet and the dealer; the first two work without the third. */
export class EscrowSession {
  readonly state: WritableAtom<EscrowState>;
  readonly network: Network;
  readonly seatKey: SeatKey;
  readonly wallets: Wallets;
  readonly connection: EscrowConnection;
  readonly seatActions: SeatActions;
  readonly walletActions: WalletActions;
  readonly #chain: ChainWatcher;
  readonly #records: OwnRecords;
  readonly #acknowledgements: Acknowledgements;
  readonly #now: () => number;
  readonly #checker = new HandChecker();
  readonly #dismissed = new Set<string>();

  /** With no `service` the session never connects, and offers only what the chain alone can do. */
  constructor({ service = '', table }: { service?: string; table: string }, config: EscrowConfig, deps: EscrowDeps) {
    this.network = networkOf(config, table, deps.fetch);
    this.seatKey = new SeatKey(deps, table);
    this.wallets = new Wallets(this.network, deps);
    this.#now = deps.now;
    this.#records = new OwnRecords(deps.storage, table);
    this.#acknowledgements = new Acknowledgements(this.network, this.#records);
    this.connection = new EscrowConnection({ service, table }, this.seatKey, this.#acknowledgements, deps);
    this.#chain = new ChainWatcher(this.network, this.seatKey.saved?.block, () => this.#wantedHands());
    const { network, seatKey, connection } = this;
    const parts = {
      ...deps,
      network,
      seatKey,
      connection,
      chain: this.#chain,
      records: this.#records,
      acknowledgements: this.#acknowledgements,
    };
    this.seatActions = new SeatActions(parts);
    this.walletActions = new WalletActions(parts, this.wallets, this.seatActions);
    this.state = atom(this.#combine());

    this.wallets.state.subscribe(({ address }) => this.#chain.follow(address));
    for (const part of [
      this.#chain,
      this.wallets,
      connection,
      this.seatActions,
      this.walletActions,
      this.#acknowledgements,
    ]) {
      part.state.listen(() => this.state.set(this.#combine()));
    }
    if (service) connection.open();
  }

  dismiss({ name }: Check): void {
    this.#dismissed.add(name);
    this.state.set(this.#combine());
  }

  stop(): void {
    this.connection.close();
    this.#chain.stop();
    this.wallets.stop();
    this.#acknowledgements.stop();
  }

  /** The hand that ended last, and any of the player's own that ended while no page was open to check it. */
  #wantedHands(): WantedHand[] {
    const wanted = [...this.#records.all().values()].flatMap(({ hand, deal, checked }): WantedHand[] =>
      deal && !checked ? [{ hand, from: deal.block }] : [],
    );
    const last = this.connection.state.get().view?.play.escrow.last;
    return last ? [...wanted, { hand: last.number, from: last.block, to: last.block }] : wanted;
  }

  /** Holds the player's own moves against the chain, and marks the hands that need no second look. */
  #followOwnMoves({ hands }: ChainState, reports: ReadonlyMap<number, Report>) {
    const evidence: DroppedMove[] = [];
    let unacknowledged: EscrowState['unacknowledged'];
    for (const record of this.#records.all().values()) {
      if (!record.deal) continue;
      const { hand, checked } = record;
      const chain = hands.get(hand) ?? {};
      const file = evidenceOf(this.network, record, chain);
      if (file) evidence.push(file);
      const warning = unacknowledgedWarning(hand, isSettled(chain));
      if (isUnacknowledged(record, chain, this.#now()) && !this.#dismissed.has(warning.name))
        unacknowledged = { ...warning, hand };
      // A move that is still within its time may yet become overdue.
      const awaited = isUnacknowledged(record, chain, Infinity);
      const inOrder = chain.voided || (isSettled(chain) && reports.get(hand)?.ok && !awaited);
      if (inOrder && !checked) this.#records.put({ ...record, checked: true });
    }
    return { evidence, unacknowledged };
  }

  #ownSeat(): OwnSeat | undefined {
    const { table } = this.#chain.state.get();
    if (!table) return undefined;
    const { address } = this.wallets.state.get();
    const keyed = this.seatKey.seatAt(table);
    const seat = keyed ?? table.players.findIndex((player) => player !== null && player.wallet === address);
    const player = table.players[seat];
    if (!player) return undefined;
    return { ...player, seat, hasKey: keyed !== undefined, dealtIn: table.hand?.dealtIn.includes(seat) ?? false };
  }

  #combine(): EscrowState {
    const [chain, connection] = [this.#chain.state.get(), this.connection.state.get()];
    // The lobby lists the tables at which the stored seat is marked as taken.
    const { saved } = this.seatKey;
    const seated = chain.table?.players.some((player) => player?.wallet === saved?.wallet);
    if (saved && seated !== undefined && seated !== saved.seated) this.seatKey.update({ seated });
    const reports = this.#checker.checkAll(chain.hands, connection.entries, this.#records.all());
    const checks = [...reports.values()].flatMap((report) => report.checks);
    return {
      ...connection,
      ...this.seatActions.state.get(),
      ...this.walletActions.state.get(),
      chain,
      wallet: this.wallets.state.get(),
      own: this.#ownSeat(),
      reports,
      ...this.#followOwnMoves(chain, reports),
      failure: checks.find(({ ok, name }) => !ok && !this.#dismissed.has(name)),
    };
  }
}
