import type { Hex } from '../../../sdk/bytes.ts';
import { DAY } from '../../allowance.ts';
import type { Charge, Problem } from './order.ts';
import { type DealerSettings, shareOf } from './settings.ts';

const LAYOUT = `
  CREATE TABLE IF NOT EXISTS spent (charge TEXT PRIMARY KEY, day INTEGER NOT NULL, count INTEGER NOT NULL) WITHOUT ROWID;`;

/** One count that a charge adds to, with its limit for the day and what to say when that is reached. */
type Count = readonly [key: string, limit: number, spent: string];

/** What the dealer has paid for today: in all, and for each table, wallet and network address. */
export class Budget {
  readonly #sql: SqlStorage;
  readonly #settings: DealerSettings;
  #tidiedOn = 0;

  constructor(sql: SqlStorage, settings: DealerSettings) {
    this.#sql = sql;
    this.#settings = settings;
    sql.exec(LAYOUT);
  }

  /** Why the dealer will not pay for this today, or `null` if it will. */
  problem(table: Hex, charge: Charge | undefined): Problem | null {
    const [, , spent] = this.#counts(table, charge).find(([key, limit]) => this.#spent(key) >= limit) ?? [];
    if (!spent) return null;
    const reassurance = charge?.kind === 'deal' ? ' You can leave at any time.' : '';
    return { code: 'budget', message: `${spent} The count starts again at 00:00 UTC.${reassurance}` };
  }

  /** Why no table at all can be opened on chain or dealt to today. */
  problemForNewTables(): Problem | null {
    const { deals, setups } = this.totals();
    if (deals.spent < deals.limit && setups.spent < setups.limit) return null;
    return { code: 'budget', message: 'The dealer has spent its budget for today, and starts again at 00:00 UTC.' };
  }

  spend(table: Hex, charge: Charge | undefined): void {
    const day = today();
    if (this.#tidiedOn !== day) this.#sql.exec('DELETE FROM spent WHERE day < ?', day);
    this.#tidiedOn = day;
    for (const [key] of this.#counts(table, charge)) {
      this.#sql.exec('INSERT OR REPLACE INTO spent VALUES (?, ?, ?)', key, day, this.#spent(key) + 1);
    }
  }

  /** A setup is the opening of a table or a change of Riemann. */
  totals() {
    const limit = this.#settings.dealsPerDay;
    return { deals: { spent: this.#spent('deal'), limit }, setups: { spent: this.#spent('setup'), limit } };
  }

  #counts(table: Hex, charge: Charge | undefined): Count[] {
    if (!charge) return [];
    const { dealsPerDay, dealsPerTable, dealsPerWallet, reservedDeals } = this.#settings;
    if (charge.kind === 'deal') {
      // One wallet pays for a hand, the one that has paid least, so a player who has used up their share stops nobody.
      const [payer] = charge.wallets.map((one) => `deal:${one}`).sort((a, b) => this.#spent(a) - this.#spent(b));
      const counts: Count[] = [
        ['deal', dealsPerDay, 'The dealer has spent its budget of hands for today.'],
        [`deal:${table}`, dealsPerTable, `This table has had its ${dealsPerTable} hands for today.`],
        [payer, dealsPerWallet, `Each wallet here has had its ${dealsPerWallet} hands for today.`],
      ];
      const reserved = 'The dealer keeps the rest of today’s hands for tables with two people or more.';
      return charge.wallets.length > 1 ? counts : [...counts, ['deal:solo', dealsPerDay - reservedDeals, reserved]];
    }

    const share = shareOf(dealsPerDay, 50);
    const all: Count = ['setup', dealsPerDay, 'The dealer has spent today’s budget for new tables and for Riemann.'];
    if (charge.kind === 'riemann') {
      return [
        all,
        ['riemann', Math.ceil(dealsPerDay / 2), 'The dealer keeps the rest of today’s budget for opening tables.'],
        [`riemann:${table}`, share, `This table has added or removed Riemann ${share} times today, which is the most.`],
        [
          `riemann:${charge.wallet}`,
          share,
          `This wallet has added or removed Riemann ${share} times today, which is the most.`,
        ],
      ];
    }
    // Anyone can ask for a seat in any wallet's name, so one address may spend only half of a wallet's share.
    const half = Math.ceil(share / 2);
    const byWallet: Count = [
      `opening:${charge.wallet}`,
      share,
      `This wallet has opened its ${share} tables for today.`,
    ];
    const byAddress: Count = [
      `opening:${charge.address}`,
      half,
      `Your address has opened its ${half} escrowed tables for today.`,
    ];
    return charge.address === null ? [all, byWallet] : [all, byWallet, byAddress];
  }

  #spent(key: string): number {
    const [row] = this.#sql.exec('SELECT count FROM spent WHERE charge = ? AND day = ?', key, today());
    return Number(row?.count ?? 0);
  }
}

function today(): number {
  return Math.floor(Date.now() / DAY);
}
