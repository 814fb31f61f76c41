import { createRoot } from 'react-dom/client';
import { localClient } from '../../local-client.ts';
import { HostState } from '../core/host-state.ts';
import { fetchManifest, type Manifest } from '../core/manifest.ts';
import { parseQuirks } from '../core/quirks.ts';
import type { HostConfig } from '../serve.ts';
import { App } from './app.tsx';
import { GameConnection } from './game-connection.ts';
import './host.css';

/** A game without a usable manifest is framed all the same, under this one. */
const STAND_IN_MANIFEST = { gameId: 'replay', defaultLocale: 'en', locales: { en: { name: 'Unnamed game' } } };

const root = createRoot(document.getElementById('root') as HTMLElement);
try {
  const { gameUrl, chainUrl, deployment }: HostConfig = await (await fetch('/host.config.json')).json();
  const { quirks, problems } = parseQuirks(location.search);
  const manifest: Pick<Manifest, keyof typeof STAND_IN_MANIFEST> = await fetchManifest(gameUrl).catch(
    (error: Error) => {
      problems.push(`A real casino would not list this game. ${error.message}`);
      return STAND_IN_MANIFEST;
    },
  );
  const host = await new HostState({ client: localClient(chainUrl), deployment, manifest, quirks }).start();
  const title = manifest.locales[manifest.defaultLocale].name;
  root.render(<App host={host} connection={new GameConnection(host, gameUrl)} title={title} problems={problems} />);
} catch (error) {
  root.render(
    <p role="alert" className="problem">
      The local casino cannot start: {(error as Error).message.split('\n')[0]} Is “npm start” still running?
    </p>,
  );
}
