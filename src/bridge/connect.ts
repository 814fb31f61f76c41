import { connect, WindowMessenger } from 'penpal';
import { createCasinoHost } from './casino.ts';
import { createDemoHost } from './demo.ts';
import type { Host, HostState } from './host.ts';
import { attempt, type CasinoMethods } from './protocol.ts';
import { CONNECTING } from './refusal.ts';
import { createHostStore } from './store.ts';

/** How long a framed page waits for a casino before free play starts. */
export const HOST_WAIT_MS = 600;

/**
 * The page's host. Call it once, at module level: a second handshake gets no snapshot.
 * In a frame it starts free play after a short wait, and switches to the casino when a snapshot arrives, however late.
 */
export function connectHost(view: Window & typeof globalThis): Host {
  const demo = createDemoHost(() => view.crypto.getRandomValues(new Uint8Array(32)));
  // At top level penpal would shake hands with the page itself.
  if (view.parent === view) return demo;

  let active: Host = demo;
  let waiting = true;
  const current = (): HostState =>
    waiting ? { ...demo.getState(), source: 'connecting', blocked: CONNECTING } : active.getState();
  const store = createHostStore(current());
  const publish = () => store.publish(current());
  const follow = (host: Host) => {
    waiting = false;
    active = host;
    publish();
  };
  const freePlay = setTimeout(follow, HOST_WAIT_MS, demo);

  const connection = connect<CasinoMethods>({
    messenger: new WindowMessenger({ remoteWindow: view.parent, allowedOrigins: [parentOrigin(view)] }),
    methods: {
      setState(snapshot: unknown) {
        casino.receive(snapshot);
        if (!snapshot) return;
        clearTimeout(freePlay);
        follow(casino);
      },
    },
  });
  const casino = createCasinoHost(connection.promise);
  demo.subscribe(publish);
  casino.subscribe(publish);
  void attempt(async () => {
    const remote = await connection.promise;
    watchHeight(view, (minHeight) => attempt(() => remote.reportContentSize({ minHeight })));
  });

  return {
    subscribe: store.subscribe,
    getState() {
      // Inside a listener, the inner host's notice of a change waits its turn, but a read must not lag behind.
      publish();
      return store.getState();
    },
    select: casino.select,
    bet: (bet, wager) => (waiting ? CONNECTING : active.bet(bet, wager)),
    reveal: (key) => active.reveal(key),
    cancel: (key) => active.cancel(key),
    verify: (key) => active.verify(key),
    refill: () => active.refill(),
    newReel: () => active.newReel(),
  };
}

/** The referrer names the parent, except after the page has reloaded itself, or under a no-referrer policy. */
function parentOrigin({ document, location }: Window): string {
  const origin = location.ancestorOrigins?.[0];
  if (origin && origin !== 'null') return origin;
  try {
    return new URL(document.referrer).origin;
  } catch {
    return '*';
  }
}

/** Reports the height of the page now, on load and on every resize, at most once a frame. */
function watchHeight(view: Window & typeof globalThis, report: (height: number) => void): void {
  const elements = [view.document.body, view.document.documentElement];
  let scheduled = false;
  const schedule = () => {
    if (scheduled) return;
    scheduled = true;
    view.requestAnimationFrame(() => {
      scheduled = false;
      report(Math.ceil(Math.max(...elements.flatMap((element) => [element.scrollHeight, element.offsetHeight]))));
    });
  };
  const observer = new view.ResizeObserver(schedule);
  for (const element of elements) observer.observe(element);
  view.addEventListener('load', schedule);
  schedule();
}
