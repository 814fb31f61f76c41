import { useSyncExternalStore } from 'react';

function subscribe(changed: () => void) {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}

/** The address's fragment without its `#`, and the table that it names, if any. */
export function useRoute(): { fragment: string; table?: string } {
  const fragment = useSyncExternalStore(subscribe, () => location.hash.slice(1));
  return { fragment, table: /^table=(.*)$/.exec(fragment)?.[1] };
}

/** A table's id rides in the fragment, which browsers keep out of requests and referrers. */
export function tableLink(game: string, table: string): string {
  return new URL(`/${encodeURIComponent(game)}/#table=${table}`, location.href).href;
}
