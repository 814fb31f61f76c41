import type { Lobby } from './lobby.ts';
import type { HostSnapshot } from './snapshot.ts';

const REPEAT_MS = 200;

/** Pushes a snapshot now and whenever its JSON changes. Returns a function that pushes one regardless. */
export function pushSnapshots(lobby: Lobby, setState: (snapshot: HostSnapshot) => void): () => void {
  let pushed = '';
  const push = (snapshot: HostSnapshot) => {
    const json = JSON.stringify(snapshot);
    if (json === pushed) return;
    pushed = json;
    setState(JSON.parse(json));
  };
  const repeat = () => setState(JSON.parse(pushed));

  if (lobby.quirks.emptyFirst === 'on') push(lobby.snapshot([]));
  push(lobby.snapshot());
  lobby.subscribe(() => push(lobby.snapshot()));
  lobby.timers.every('repeat', REPEAT_MS, async () => lobby.quirks.repeat === 'on' && repeat());
  return repeat;
}
