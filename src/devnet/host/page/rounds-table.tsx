import { useState } from 'react';
import { decodeGameData } from '../../../sdk/replay/codec.ts';
import type { Lobby } from '../core/lobby.ts';
import { isTerminal, PHASE, type Session } from '../core/session.ts';
import type { GameLink } from './game-link.ts';

interface RoundsTableProps {
  lobby: Lobby;
  link: GameLink;
  money: (units: bigint) => string;
}

export function RoundsTable({ lobby, link, money }: RoundsTableProps) {
  const sessions = lobby.sessions();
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
                <td>{describePayout(session, lobby, money)}</td>
                <td>
                  <Randomness session={session} lobby={lobby} link={link} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function describePayout({ id, phase, payout }: Session, lobby: Lobby, money: RoundsTableProps['money']): string {
  if (payout === undefined) return 'waiting';
  if (lobby.purse.isHiding(id)) return 'withheld';
  return phase === PHASE.cancelled ? `${money(payout)} refunded` : money(payout);
}

function Randomness({ session, lobby, link }: { session: Session } & Omit<RoundsTableProps, 'money'>) {
  const [note, setNote] = useState('');
  const { id: sessionId, phase, deadlineBlock } = session;
  const blocksLeft = Number((deadlineBlock ?? 0n) - lobby.feeds.block) + 1;

  async function checkProof() {
    const { supported, requests } = await link.methods.getRandomnessVerification({ sessionId });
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
  if (blocksLeft <= 0) return action('Cancel and refund', () => link.methods.cancelStuckRandomness({ sessionId }));
  return action(`Mine to the deadline (${blocksLeft})`, () => lobby.options.client.mine({ blocks: blocksLeft }));
}
