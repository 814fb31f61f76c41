import { invitationMessage } from '../../chain/escrow/messages.ts';
import { parseEscrowMessage } from '../../protocol/escrow-messages.ts';
import { nameProblem, type Timing } from '../../sdk/table/limits.ts';
import { earliest, expiresAt, type Seat, seatOf } from '../../sdk/table/state.ts';
import { keyOf, refuseIf, verdict } from '../play/commands.ts';
import { randomHex } from '../random.ts';
import { Room } from '../room.ts';
import type { TableStore } from '../store.ts';
import type { Visitor, Visitors } from '../visitors.ts';
import { Liaison } from './chain-sync.ts';
import { carryOut, isProven, LOST, type SeatCommand } from './commands.ts';
import type { Dealer } from './dealer/reach.ts';
import { escrowedGame } from './game.ts';
import { EscrowMachine } from './machine.ts';
import { setLost } from './reconcile.ts';
import { CHALLENGE_LIFE, type Claim, claimant, type Invite, invite } from './seat-claims.ts';
import type { EscrowedTable } from './state.ts';

/** What an escrowed table needs from its Durable Object. `dealer` is `null` if the service no longer has one. */
export interface Surroundings {
  readonly dealer: Dealer | null;
  wake(): void;
}

/** An escrowed table with its store, its sockets and its chain. */
export class EscrowRoom extends Room<EscrowMachine> {
  private readonly dealer: Dealer | null;
  private readonly liaison: Liaison | null;

  constructor(
    table: EscrowedTable,
    timing: Timing,
    store: TableStore,
    visitors: Visitors,
    { dealer, wake }: Surroundings,
  ) {
    super({ game: escrowedGame, table }, timing, store, visitors);
    this.dealer = dealer;
    this.liaison = dealer && new Liaison(this, dealer, wake);
  }

  override wake(now: number): void {
    const machine = this.machine(now);
    if (!this.liaison) setLost(machine, true);
    this.commit(machine);
    this.liaison?.wake(now);
  }

  override alarmAt(now: number): number | null {
    if (this.table.play.escrow.lost) return expiresAt(this.table, this.timing);
    return earliest(super.alarmAt(now), this.liaison?.latestAt(now) ?? null);
  }

  override timerAt(now: number): number | null {
    return this.liaison?.soonAt(now) ?? null;
  }

  override receive(visitor: Visitor, text: string, now: number): Promise<void> | undefined {
    const message = parseEscrowMessage(text);
    if (message.type === 'hello') this.hello(visitor, message.token, now);
    else if (message.type === 'sync') return this.liaison?.refresh();
    else if (message.type === 'invite') return this.invite(visitor, message, now);
    else if (message.type === 'claim') return this.claim(visitor, message, now);
    else if (message.type === 'challenge') {
      const challenge = randomHex(32);
      this.visitors.setChallenge(visitor, { word: challenge, until: now + CHALLENGE_LIFE });
      this.visitors.send(visitor, { type: 'challenge', challenge });
    } else if (visitor.key === null) this.complain(visitor, 'not-seated', 'Only a seated player can do that.', message);
    else return this.command(visitor, visitor.key, message);
    return undefined;
  }

  change(work: (machine: EscrowMachine) => void): void {
    const machine = this.machine(Date.now());
    const index = this.table.logged - 1;
    work(machine);
    // With no await before the commit, the runtime stores both or neither.
    const entry = machine.lastEntryVoided && this.store.amendEntry(index, { voided: true });
    if (entry)
      for (const visitor of this.visitors.admitted()) this.visitors.send(visitor, { type: 'entry', index, entry });
    this.commit(machine);
  }

  protected override machine(now: number): EscrowMachine {
    return new EscrowMachine(this.table, now, this.timing);
  }

  protected override advance(machine: EscrowMachine, connected: ReadonlySet<string>): void {
    machine.advance(connected);
  }

  private async command(visitor: Visitor, key: string, command: SeatCommand): Promise<void> {
    await this.checked(
      (table) => isProven(table, key, command),
      (proven, now) => {
        const record = this.obey(visitor, key, command, now, (machine) =>
          verdict(command.id, () => {
            // A command that is wrong in itself is refused for that, so an unproven one is tried on a copy.
            carryOut(proven ? machine : this.machine(now), key, command);
            refuseIf('bad-signature', !proven && 'That is not signed by the key that this seat has on chain.');
          }),
        );
        if (record) this.visitors.send(visitor, record.answer);
      },
    );
  }

  private async invite(visitor: Visitor, message: Invite, now: number): Promise<void> {
    await this.liaison?.refresh();
    const machine = this.machine(Date.now());
    let terms: ReturnType<typeof invite> | undefined;
    const answer = verdict(message.id, () => {
      terms = invite(machine, message, this.liaison?.chainTime(now) ?? 0);
    });
    if (!terms || !this.dealer) return this.visitors.send(visitor, answer);
    this.commit(machine);
    const signature = await this.dealer.settings.account.signTypedData(invitationMessage(machine.escrow.at, terms));
    const invitation = { seat: terms.seat, deadline: terms.deadline, signature };
    this.visitors.send(visitor, { type: 'invitation', id: message.id, invitation });
  }

  /** Its answer is not stored: a challenge works once, and repeating a claim that has worked changes nothing. */
  private async claim(visitor: Visitor, claim: Claim, asked: number): Promise<void> {
    const { challenge } = visitor;
    const key = keyOf(claim.token);
    this.visitors.setChallenge(visitor, undefined);
    const fresh = challenge && asked < challenge.until ? challenge.word : null;
    if (fresh) await this.liaison?.refresh();
    await this.checked(
      async (table) => fresh && claimant(table, claim, fresh),
      (signer, now) => {
        const machine = this.machine(now);
        const { lost, problem } = machine.escrow;
        const answer = verdict(claim.id, () => {
          if (seatOf(this.table, key) === claim.seat) return;
          refuseIf('table-closed', lost !== null && LOST);
          refuseIf(
            'bad-challenge',
            !fresh && 'Ask for a new challenge: each works once, on one socket, for 5 minutes.',
          );
          refuseIf('not-ready', !signer && problem?.code === 'rpc' && problem.message);
          refuseIf('not-ready', !this.table.seats[claim.seat] && 'The chain does not show anyone in that seat yet.');
          refuseIf('bad-signature', !signer && 'Only the wallet that paid for a seat, or its key, can claim it.');
          refuseIf('token-used', this.knows(key) && 'A token is good for one sitting.');
          refuseIf('bad-name', nameProblem(claim.name));
          const { key: old } = this.table.seats[claim.seat] as Seat;
          for (const other of this.visitors.all().filter((one) => one.key === old && one !== visitor)) {
            this.visitors.refuse(other, 'replaced', 'This seat was claimed from somewhere else.');
          }
          machine.updateSeat(claim.seat, { key, name: claim.name.trim() });
          // Without its key a seat could only lose antes.
          if (signer === 'wallet') machine.sitOut(claim.seat);
        });
        if (answer.ok && this.visitors.get(visitor.socket)) {
          this.commit(machine, undefined, this.visitors.keys().add(key));
          this.welcome(visitor, key, now);
        }
        this.visitors.send(visitor, answer);
      },
    );
  }

  /** Checking a signature is asynchronous. `use` gets a result that holds for the table as it is at that moment. */
  private async checked<Result>(
    check: (table: EscrowedTable) => Promise<Result>,
    use: (result: Result, now: number) => void,
  ): Promise<void> {
    const { table } = this;
    const result = await check(table);
    return table === this.table ? use(result, Date.now()) : this.checked(check, use);
  }
}
