import { invitationMessage } from '../../chain/escrow/messages.ts';
import { parseEscrowMessage } from '../../protocol/escrow-messages.ts';
import { refuseIf } from '../../sdk/table/refusal.ts';
import { earliest, expiresAt, seatOf } from '../../sdk/table/state.ts';
import { randomHex } from '../random.ts';
import { keyOf, toAnswer } from '../room/commands.ts';
import type { Connection } from '../room/connections.ts';
import { Room, type RoomDeps } from '../room/room.ts';
import { ChainSync } from './chain-sync.ts';
import { applyCommand, type EscrowCommand, hasValidSignature } from './commands.ts';
import type { Dealer } from './dealer/dealer-object.ts';
import { EscrowMachine } from './machine.ts';
import { setLost } from './reconcile.ts';
import { CHALLENGE_LIFE, type Claim, claimant, claimSeat, type Invite, invite } from './seat-claims.ts';
import type { EscrowedTable } from './state.ts';

/** An escrowed table: the oracle makes the word, and the money is on chain. */
export class EscrowRoom extends Room<EscrowMachine> {
  readonly #dealer: Dealer | null;
  readonly #sync: ChainSync | null;

  /** `dealer` is `null` if the service has lost its dealer since the table was opened. */
  constructor(table: EscrowedTable, deps: RoomDeps, dealer: Dealer | null) {
    super(table, deps);
    this.#dealer = dealer;
    this.#sync = dealer && new ChainSync(this, dealer, deps.wake);
  }

  override wake(now: number): void {
    const machine = this.machine(now);
    if (!this.#sync) setLost(machine, true);
    this.commit(machine);
    this.#sync?.wake(now);
  }

  override alarmAt(now: number): number | null {
    if (this.table.play.escrow.lost) return expiresAt(this.table, this.timing);
    return earliest(super.alarmAt(now), this.#sync?.idlePollAt(now) ?? null);
  }

  override timerAt(now: number): number | null {
    return this.#sync?.pollAt(now) ?? null;
  }

  override receive(connection: Connection, text: string, now: number): Promise<void> | undefined {
    const message = parseEscrowMessage(text);
    if (message.type === 'hello') this.hello(connection, message.token, now);
    else if (message.type === 'sync') return this.#sync?.refresh();
    else if (message.type === 'invite') return this.#invite(connection, message, now);
    else if (message.type === 'claim') return this.#claim(connection, message, now);
    else if (message.type === 'challenge') {
      const challenge = randomHex(32);
      this.connections.setChallenge(connection, { word: challenge, until: now + CHALLENGE_LIFE });
      this.connections.send(connection, { type: 'challenge', challenge });
    } else if (connection.key === null) this.refuseWatcher(connection, message);
    else return this.#command(connection, connection.key, message);
    return undefined;
  }

  change(work: (machine: EscrowMachine) => void): void {
    const machine = this.machine(Date.now());
    const index = this.table.logged - 1;
    work(machine);
    // Nothing is awaited between this write and the commit, so the runtime stores both or neither.
    if (machine.lastEntryVoided) this.sendEntry(index, this.store.amendEntry(index, { voided: true }));
    this.commit(machine);
  }

  protected override machine(now: number): EscrowMachine {
    return new EscrowMachine(this.table, now, this.timing);
  }

  protected override advance(machine: EscrowMachine, connected: ReadonlySet<string>): void {
    machine.advance(connected);
  }

  #command(connection: Connection, key: string, command: EscrowCommand): Promise<void> {
    return this.#afterCheck(
      (table) => hasValidSignature(table, key, command),
      (signed, now) => {
        const answer = this.applyOnce(connection, { key, command, now }, (machine) =>
          toAnswer(command.id, () => {
            // A command that breaks a rule is refused for that first, so a badly signed one is tried on a spare machine.
            applyCommand(signed ? machine : this.machine(now), key, command);
            refuseIf('bad-signature', !signed && 'That is not signed by the key that this seat has on chain.');
          }),
        );
        if (answer) this.connections.send(connection, answer);
      },
    );
  }

  async #invite(connection: Connection, message: Invite, now: number): Promise<void> {
    await this.#sync?.refresh();
    const machine = this.machine(Date.now());
    let terms: ReturnType<typeof invite> | undefined;
    const answer = toAnswer(message.id, () => {
      terms = invite(machine, message, this.#sync?.chainTime(now) ?? 0);
    });
    if (!terms || !this.#dealer) return this.connections.send(connection, answer);
    this.commit(machine);
    const signature = await this.#dealer.settings.account.signTypedData(invitationMessage(machine.escrow.at, terms));
    const invitation = { seat: terms.seat, deadline: terms.deadline, signature };
    this.connections.send(connection, { type: 'invitation', id: message.id, invitation });
  }

  /** The answer to a claim is not stored: a challenge works once, and repeating a good claim changes nothing. */
  async #claim(connection: Connection, claim: Claim, askedAt: number): Promise<void> {
    const key = keyOf(claim.token);
    const challenge = connection.challenge && askedAt < connection.challenge.until ? connection.challenge.word : null;
    this.connections.setChallenge(connection, undefined);
    if (challenge) await this.#sync?.refresh();
    await this.#afterCheck(
      async (table) => challenge && claimant(table, claim, challenge),
      (signer, now) => {
        const machine = this.machine(now);
        const answer = toAnswer(claim.id, () => {
          if (seatOf(this.table, key) === claim.seat) return;
          const oldKey = claimSeat(machine, claim, { key, challenge, signer, tokenUsed: this.hasHeldSeat(key) });
          for (const other of this.connections.all().filter((one) => one.key === oldKey && one !== connection)) {
            this.connections.refuse(other, 'replaced', 'This seat was claimed from somewhere else.');
          }
        });
        if (answer.ok && this.connections.get(connection.socket)) {
          this.commit(machine, undefined, this.connections.keys().add(key));
          this.admit(connection, key, now);
        }
        this.connections.send(connection, answer);
      },
    );
  }

  /** Checking a signature is asynchronous, so the table may change meanwhile. The check is then run again. */
  async #afterCheck<Result>(
    check: (table: EscrowedTable) => Promise<Result>,
    use: (result: Result, now: number) => void,
  ): Promise<void> {
    const { table } = this;
    const result = await check(table);
    return table === this.table ? use(result, Date.now()) : this.#afterCheck(check, use);
  }
}
