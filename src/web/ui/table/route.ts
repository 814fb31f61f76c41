import { useSyncExternalStore } from 'react';

function subscribe(changed: () => void) {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}

/** The address's fragment without its `#`, and the play table or the escrowed table that it names, if any. */
export function useRoute(): { fragment: string; table?: string; escrowed?: string } {
  const fragment = useSyncExternalStore(subscribe, () => location.hash.slice(1));
  return { fragment, table: /^table=(.*)$/.exec(fragment)?.[1], escrowed: /^escrow=(.*)$/.exec(fragment)?.[1] };
}

/**
 * A table's id goes in the fragment, which browsers keep out of requests and referrers. The link itself says that a
 * table is escrowed, so its page finds the chain with no service to ask.
 */
export function tableLink(game: string, table: string, { escrowed = false } = {}): string {
  return new URL(`/${encodeURIComponent(game)}/#${escrowed ? 'escrow' : 'table'}=${table}`, location.href).href;
}
