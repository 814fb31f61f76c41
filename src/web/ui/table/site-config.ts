import { useEffect, useState } from 'react';
import * as v from 'valibot';
import { parseWith } from '../../../sdk/schema.ts';

const schema = v.object({
  tableService: v.nullish(v.pipe(v.string(), v.url(), v.regex(/^https?:/, 'must start with http:// or https://'))),
  // Its schema needs viem, so it is parsed by the page that uses it.
  escrow: v.optional(v.unknown()),
});

/** The table service's address, or why there is none. */
export type Service = ({ readonly url: string } | { readonly url?: undefined; readonly problem: string }) & {
  readonly escrow?: unknown;
};

async function findService(): Promise<Service> {
  try {
    const response = await fetch('/site.config.json', { cache: 'no-cache' });
    const file = response.status === 404 ? {} : await response.json();
    const { tableService, escrow } = parseWith(schema, file, 'configuration');
    if (tableService) return { url: tableService, escrow };
    return { problem: 'Shared tables need a table service, and this site has none.', escrow };
  } catch (error) {
    return {
      problem: `Shared tables are off, because /site.config.json could not be read. ${(error as Error).message}`,
    };
  }
}

let found: Promise<Service> | undefined;

/** `undefined` while the site's configuration is being read. */
export function useService(): Service | undefined {
  const [service, setService] = useState<Service>();
  useEffect(() => {
    found ??= findService();
    void found.then(setService);
  }, []);
  return service;
}
