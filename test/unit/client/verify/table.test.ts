import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verifyTableLink } from '../../../../src/client/verify/table.ts';
import { serviceUrls } from '../../../../src/protocol/messages.ts';

const site = 'http://127.0.0.1:1';
const service = 'http://127.0.0.1:2';
const id = 'a'.repeat(32);
const CONFIG = `${site}/site.config.json`;
const LOG = serviceUrls(service).log(id);

/** Checks a link with a `fetch` that answers from `pages`, and with 404 for every other address. */
function verify(pages, link = {}, given = undefined) {
  const fetch = async (url) => (url in pages ? Response.json(pages[url]) : new Response('', { status: 404 }));
  return verifyTableLink({ fetch }, { site, id, escrowed: false, ...link }, given);
}

test("a play table's link is verified from the log of the service that its site names", async () => {
  const log = JSON.parse(readFileSync('test/fixtures/poker-log-v1.json', 'utf8'));
  const report = await verify({ [CONFIG]: { tableService: service }, [LOG]: log });
  expect(report).toMatchObject({ ok: true, standing: 'consistent', subject: 'Poker log, hands 1 to 2' });
});

test.each([
  ['has no site', {}, { site: null }, {}, 'Give the whole link'],
  ['names a site with no configuration', {}, {}, {}, `${CONFIG} cannot be read: The site answered 404.`],
  ['names a site with a broken escrow', { [CONFIG]: { escrow: { rpc: 5 } } }, {}, {}, `${CONFIG} cannot be read`],
  ['is for a play table at a site with no service', { [CONFIG]: {} }, {}, {}, 'has no table service'],
  ['is for a play table and comes with a node', { [CONFIG]: {} }, {}, { rpc: site }, 'takes no node or escrow'],
  ['is for an escrowed table at a site with no escrow', { [CONFIG]: {} }, { escrowed: true }, {}, 'names no escrow'],
  ['is for a table that the service lacks', { [CONFIG]: { tableService: service } }, {}, {}, 'answered 404'],
])('a link that %s is refused with the cause', async (_, pages, link, given, cause) => {
  await expect(verify(pages, link, given)).rejects.toThrow(cause);
});

// `verify` exits with 1 for a RuleError, which would blame the table's log for the service's trouble.
test.each(['settings', 'origin', 'internal', 'no-table'])(
  'a service that answers "%s" breaks no rule',
  async (code) => {
    const fetch = async (url) =>
      url === CONFIG
        ? Response.json({ tableService: service })
        : Response.json({ code, message: 'No.' }, { status: 500 });
    await expect(verifyTableLink({ fetch }, { site, id, escrowed: false })).rejects.toMatchObject({
      name: 'Error',
      cause: code,
    });
  },
);
