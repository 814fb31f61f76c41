import { useState, useSyncExternalStore } from 'react';
import { formatUnits } from 'viem';
import type { HostState } from '../core/host-state.ts';
import type { GameConnection } from './game-connection.ts';
import { GameFrame } from './game-frame.tsx';
import { RoundsTable } from './rounds-table.tsx';
import { Switches } from './switches.tsx';

interface AppProps {
  host: HostState;
  connection: GameConnection;
  title: string;
  /** What was wrong with the query string or the game's manifest. */
  problems: string[];
}

export function App({ host, connection, title, problems }: AppProps) {
  useSyncExternalStore(host.revision.listen, host.revision.get);
  useSyncExternalStore(connection.revision.listen, connection.revision.get);
  const [reloads, setReloads] = useState(0);

  const { symbol, decimals } = host.token;
  const money = (units: bigint) => {
    const [whole, fraction] = formatUnits(units, decimals).split('.');
    return `${BigInt(whole).toLocaleString('en-US')}${fraction ? `.${fraction}` : ''}`;
  };
  const notices = host.chainError ? [...problems, `The chain cannot be read: ${host.chainError}`] : problems;

  return (
    <>
      <header>
        <h1>
          Local casino <span>{title}</span>
        </h1>
        <p className="pill" data-good={connection.isConnected}>
          {connection.isConnected ? 'Bridge connected' : 'No bridge yet'}
        </p>
        <p className="pill" data-good={host.quirks.wallet === 'ready'}>
          Wallet {host.quirks.wallet}
        </p>
        <p className="pill" data-good={!host.chainError}>
          Chain {host.options.client.chain.id} · block {String(host.feeds.block)}
        </p>
        <p className="balance">
          <output aria-label="Balance">{money(host.shownBalance.amount)}</output> {symbol}
        </p>
      </header>
      <main>
        <div className="floor">
          {notices.map((notice) => (
            <p key={notice} role="alert" className="problem">
              {notice}
            </p>
          ))}
          <GameFrame host={host} connection={connection} title={title} reloads={reloads} />
          <RoundsTable host={host} connection={connection} money={money} />
          <BridgeLog connection={connection} />
        </div>
        <Switches host={host} onReloadFrame={() => setReloads(reloads + 1)} />
      </main>
    </>
  );
}

function BridgeLog({ connection }: { connection: GameConnection }) {
  return (
    <section className="card">
      <h2>Bridge</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within the keyboard's reach */}
      <ol className="log" aria-label="Bridge log" tabIndex={0}>
        {connection.log.map(({ number, method, text, error }) => (
          <li key={number} data-method={method}>
            <b>
              {method === 'setState' ? '→' : '←'} {method}
            </b>{' '}
            <span>{text?.replace(/0x[0-9a-f]{40,}/g, (hex) => hex.replace(/0{8,}/g, '0…'))}</span>{' '}
            {error && <em>{error}</em>}
          </li>
        ))}
      </ol>
    </section>
  );
}
