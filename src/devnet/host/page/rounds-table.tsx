import { useState } from 'react';
import { isTerminal, PHASE, type Session } from '../../../chain/casino/session.ts';
import { decodeGameData } from '../../../sdk/replay/codec.ts';
import type { HostState } from '../core/host-state.ts';
import type { GameConnection } from './game-connection.ts';

interface RoundsTableProps {
  host: HostState;
  connection: GameConnection;
  money: (units: bigint) => string;
}

export function RoundsTable({ host, connection, money }: RoundsTableProps) {
  const sessions = host.sessions();
  return (
    <section className="card">
      <h2>Rounds</h2>
      {sessions.length === 0 ? (
        <p className="hint">None yet. A bet in the game above is a real transaction on the local chain.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Id</th>
              <th>Bet</th>
              <th>Wager</th>
              <th>Payout</th>
              <th>Randomness</th>
            </tr>
          </thead>
          <tbody>
            {sessions.map((session) => (
              <tr key={session.id}>
                <td>{session.id}</td>
                <td>{session.gameData && Object.values(decodeGameData(session.gameData)).join(' ')}</td>
                <td>{money(session.wager)}</td>
                <td>{describePayout(session, host, money)}</td>
                <td>
                  <Randomness session={session} host={host} connection={connection} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function describePayout({ id, phase, payout }: Session, host: HostState, money: RoundsTableProps['money']): string {
  if (payout === undefined) return 'waiting';
  if (host.shownBalance.isHiding(id)) return 'withheld';
  return phase === PHASE.cancelled ? `${money(payout)} refunded` : money(payout);
}

function Randomness({ session, host, connection }: { session: Session } & Omit<RoundsTableProps, 'money'>) {
  const [note, setNote] = useState('');
  const { id: sessionId, phase, deadlineBlock } = session;
  const blocksLeft = Number((deadlineBlock ?? 0n) - host.feeds.block) + 1;

  async function checkProof() {
    const { supported, requests } = await connection.methods.getRandomnessVerification({ sessionId });
    const request = requests.at(-1);
    if (request && 'valid' in request) setNote(request.valid ? 'proof valid' : 'PROOF INVALID');
    else setNote(supported ? 'no proof yet' : 'unsupported');
  }

  const action = (label: string, run: () => Promise<unknown>) => (
    <>
      <button type="button" onClick={() => run().catch((error) => setNote(error.message))}>
        {label}
      </button>{' '}
      <span role="status">{note}</span>
    </>
  );

  if (phase === PHASE.settled) return action('Check proof', checkProof);
  if (isTerminal(session) || !deadlineBlock) return null;
  if (blocksLeft <= 0)
    return action('Cancel and refund', () => connection.methods.cancelStuckRandomness({ sessionId }));
  return action(`Mine to the deadline (${blocksLeft})`, () => host.options.client.mine({ blocks: blocksLeft }));
}
