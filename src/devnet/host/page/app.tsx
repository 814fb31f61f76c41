import { useEffect, useReducer, useState } from 'react';
import { formatUnits } from 'viem';
import type { Lobby } from '../core/lobby.ts';
import { GameFrame } from './game-frame.tsx';
import type { GameLink } from './game-link.ts';
import { RoundsTable } from './rounds-table.tsx';
import { Switches } from './switches.tsx';

interface AppProps {
  lobby: Lobby;
  link: GameLink;
  title: string;
  /** What was wrong with the query string. */
  problems: string[];
}

export function App({ lobby, link, title, problems }: AppProps) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    link.onChange = redraw;
    return lobby.subscribe(redraw);
  }, [lobby, link]);

  const { symbol, decimals } = lobby.token;
  const money = (units: bigint) => {
    const [whole, fraction] = formatUnits(units, decimals).split('.');
    return `${BigInt(whole).toLocaleString('en-US')}${fraction ? `.${fraction}` : ''}`;
  };
  const notices = lobby.trouble ? [...problems, `The chain cannot be read: ${lobby.trouble}`] : problems;

  return (
    <>
      <header>
        <h1>
          Local casino <span>{title}</span>
        </h1>
        <p className="pill" data-good={link.isConnected}>
          {link.isConnected ? 'Bridge connected' : 'No bridge yet'}
        </p>
        <p className="pill" data-good={lobby.quirks.wallet === 'ready'}>
          Wallet {lobby.quirks.wallet}
        </p>
        <p className="pill" data-good={!lobby.trouble}>
          Chain {lobby.options.client.chain.id} · block {String(lobby.feeds.block)}
        </p>
        <p className="balance">
          <output aria-label="Balance">{money(lobby.purse.shown)}</output> {symbol}
        </p>
      </header>
      <main>
        <div className="floor">
          {notices.map((notice) => (
            <p key={notice} role="alert" className="problem">
              {notice}
            </p>
          ))}
          <GameFrame lobby={lobby} link={link} title={title} reloads={reloads} />
          <RoundsTable lobby={lobby} link={link} money={money} />
          <BridgeLog link={link} />
        </div>
        <Switches lobby={lobby} onReloadFrame={() => setReloads(reloads + 1)} />
      </main>
    </>
  );
}

function BridgeLog({ link }: { link: GameLink }) {
  return (
    <section className="card">
      <h2>Bridge</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within the keyboard's reach */}
      <ol className="log" aria-label="Bridge log" tabIndex={0}>
        {link.log.map(({ number, method, text, error }) => (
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
