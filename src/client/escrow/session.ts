import { atom, type WritableAtom } from 'nanostores';
import type { EscrowedPokerView } from '../../protocol/escrow-view.ts';
import type { EscrowConfig } from '../../protocol/site-config.ts';
import type { EscrowPlayer } from '../../sdk/poker/escrow.ts';
import type { PokerEntry } from '../../sdk/poker/log.ts';
import type { Check, Report } from '../../sdk/verify/report.ts';
import type { ConnectionState } from '../connection.ts';
import type { ConnectionDeps } from '../deps.ts';
import { type ChainState, ChainWatcher } from './chain-watcher.ts';
import { HandChecker } from './check-settlement.ts';
import { EscrowConnection } from './connection.ts';
import { type Network, networkOf } from './network.ts';
import { OwnRecords } from './own-record.ts';
import { SeatActions, type SeatActionsState } from './seat-actions.ts';
import { SeatKey } from './seat-key.ts';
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
  readonly #checker = new HandChecker();
  readonly #dismissed = new Set<string>();

  /** With no `service` the session never connects, and offers only what the chain alone can do. */
  constructor({ service = '', table }: { service?: string; table: string }, config: EscrowConfig, deps: EscrowDeps) {
    this.network = networkOf(config, table, deps.fetch);
    this.seatKey = new SeatKey(deps, table);
    this.wallets = new Wallets(this.network, deps);
    this.connection = new EscrowConnection({ service, table }, this.seatKey, deps);
    this.#chain = new ChainWatcher(this.network, this.seatKey.saved?.block);
    this.#records = new OwnRecords(deps.storage, table);
    const { network, seatKey, connection } = this;
    const parts = { ...deps, network, seatKey, connection, chain: this.#chain, records: this.#records };
    this.seatActions = new SeatActions(parts);
    this.walletActions = new WalletActions(parts, this.wallets, this.seatActions);
    this.state = atom(this.#combine());

    this.wallets.state.subscribe(({ address }) => this.#chain.follow(address));
    for (const part of [this.#chain, this.wallets, connection, this.seatActions, this.walletActions]) {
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
      failure: checks.find(({ ok, name }) => !ok && !this.#dismissed.has(name)),
    };
  }
}
