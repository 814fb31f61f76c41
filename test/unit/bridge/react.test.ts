import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, it } from 'vitest';
import { createDemoHost } from '../../../src/bridge/index.ts';
import { useHost } from '../../../src/bridge/react.ts';

function Balance({ host }) {
  const { balance, token } = useHost(host);
  return `${balance} ${token.symbol}`;
}

it('gives a component the state of a host, on a server too', () => {
  const host = createDemoHost(() => new Uint8Array(32));
  expect(renderToString(createElement(Balance, { host }))).toBe('2000 chips');
  host.bet({ board: '8-5', ticket: 'two-down' }, 20n);
  expect(renderToString(createElement(Balance, { host }))).toBe('1980 chips');
});
