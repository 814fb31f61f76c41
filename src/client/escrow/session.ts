import { isAddressEqual } from 'viem';
import type { EscrowPlayer } from '../../chain/escrow/read.ts';
import type { EscrowConfig } from '../../protocol/site-config.ts';
import type { Check, Report } from '../../sdk/verify/report.ts';
import { Store } from '../deps.ts';
import { Auditor } from './auditor.ts';
import { type ChainState, ChainWatch } from './chain-watcher.ts';
import { DealerLine, type LineState } from './connection.ts';
import { type Network, networkOf } from './network.ts';
import { Player, type PlayerState } from './seat-actions.ts';
import { Keyring } from './seat-key.ts';
import { Cashier } from './wallet-actions.ts';
import { type WalletState, Wallets } from './wallets.ts';

/** A seat that the chain gives to this browser's key, or to the wallet that is connected. */
export interface OwnSeat extends EscrowPlayer {
  readonly seat: number;
  readonly hasKey: boolean;
  readonly dealtIn: boolean;
}

/** All that a page knows of an escrowed table. */
export interface EscrowState extends LineState, PlayerState {
  readonly chain: ChainState;
  readonly wallet: WalletState;
  /** What the wallet is busy with. */
  readonly doing?: string;
  readonly own?: OwnSeat;
  /** This page's check of each hand that it knows of. */
  readonly reports: ReadonlyMap<number, Report>;
  /** A check that failed. It stays, whatever hands follow, until the player dismisses it. */
  readonly failure?: Check;
}

/** What each part of the page is given. */
export interface AtTable {
  readonly session: EscrowSession;
  readonly state: EscrowState;
}

/** The escrow at which this browser bought in outranks the one that the site points at now. */
export function configFor(table: string, site: EscrowConfig | undefined): EscrowConfig | undefined {
  const kept = new Keyring(table).saved?.config;
  if (!kept || !site) return kept ?? site;
  const [a, b] = [kept.deployment, site.deployment];
  return a.chainId === b.chainId && isAddressEqual(a.escrow, b.escrow) ? site : kept;
}

/** Joins a page's three parties: the chain, the wallet and the dealer. The first two work without the third. */
export class EscrowSession extends Store<{ readonly state?: EscrowState }> {
  readonly table: string;
  readonly hasService: boolean;
  readonly network: Network;
  readonly keyring: Keyring;
  readonly wallets: Wallets;
  readonly line: DealerLine;
  readonly player: Player;
  readonly cashier: Cashier;
  readonly #watch: ChainWatch;
  readonly #auditor = new Auditor();
  readonly #dismissed = new Set<string>();

  constructor(table: string, config: EscrowConfig, service: string | undefined) {
    super({});
    this.table = table;
    this.hasService = service !== undefined;
    this.network = networkOf(config, table);
    this.keyring = new Keyring(table);
    this.wallets = new Wallets(this.network);
    this.line = new DealerLine(service ?? '', table, this.keyring);
    this.#watch = new ChainWatch(this.network, this.keyring.saved?.block);
    const around = { table, network: this.network, watch: this.#watch, keyring: this.keyring, line: this.line };
    this.player = new Player(around);
    this.cashier = new Cashier(around, this.wallets, this.player);

    const followWallet = () => this.#watch.follow(this.wallets.snapshot().address);
    this.wallets.subscribe(followWallet);
    followWallet();
    for (const part of [this.#watch, this.wallets, this.line, this.player, this.cashier]) part.subscribe(this.#gather);
    if (service) this.line.reopen();
    this.#gather();
  }

  dismiss({ name }: Check): void {
    this.#dismissed.add(name);
    this.#gather();
  }

  stop(): void {
    for (const part of [this.line, this.#watch, this.wallets]) part.stop();
  }

  #ownSeat(): OwnSeat | undefined {
    const { table } = this.#watch.snapshot();
    if (!table) return undefined;
    const { address } = this.wallets.snapshot();
    const keyed = this.keyring.seatAt(table);
    const seat = keyed ?? table.players.findIndex((player) => player !== null && player.wallet === address);
    const player = table.players[seat];
    if (!player) return undefined;
    return { ...player, seat, hasKey: keyed !== undefined, dealtIn: table.hand?.dealtIn.includes(seat) ?? false };
  }

  readonly #gather = (): void => {
    const [chain, line] = [this.#watch.snapshot(), this.line.snapshot()];
    const { saved } = this.keyring;
    const seated = chain.table?.players.some((player) => player?.wallet === saved?.wallet);
    if (saved && seated !== undefined && seated !== saved.seated) this.keyring.update({ seated });
    const reports = this.#auditor.review(chain.hands, line.entries, this.player.records.all());
    const checks = [...reports.values()].flatMap((report) => report.checks);
    this.publish({
      state: {
        ...line,
        ...this.player.snapshot(),
        ...this.cashier.snapshot(),
        chain,
        wallet: this.wallets.snapshot(),
        own: this.#ownSeat(),
        reports,
        failure: checks.find(({ ok, name }) => !ok && !this.#dismissed.has(name)),
      },
    });
  };
}
