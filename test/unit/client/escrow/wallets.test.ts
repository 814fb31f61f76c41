import { createClient, custom } from 'viem';
import { expect, test, vi } from 'vitest';
import { networkOf } from '../../../../src/client/escrow/network.ts';
import { NO_GAS, walletErrorMessage } from '../../../../src/client/escrow/wallet-errors.ts';
import { Wallets } from '../../../../src/client/escrow/wallets.ts';
import { RuleError } from '../../../../src/sdk/errors.ts';
import { nodeDeps, stateWhen } from '../../../support/client-deps.ts';

const ADDRESS = '0x7E5F4552091A69125d5DfCb7b8C2659029395Bdf';
const NETWORK = networkOf({ rpc: 'http://127.0.0.1:1', deployment: { chainId: 5 } }, 'aa', fetch);

/** An extension that is on chain 1 and has never heard of another, announced twice and among junk. */
function extension() {
  const wallet = { chainId: '0x1', prompts: [], failure: { code: 4902 }, locked: false };
  async function request({ method, params }) {
    if (wallet.locked) throw { code: 4100 };
    if (method === 'eth_chainId') return wallet.chainId;
    if (method !== 'eth_accounts') wallet.prompts.push(method);
    if (method === 'wallet_switchEthereumChain' && !wallet.added) throw wallet.failure;
    if (method === 'wallet_addEthereumChain' && wallet.staysPut) wallet.added = params[0];
    else if (method.startsWith('wallet_')) wallet.chainId = params[0].chainId;
    return [ADDRESS];
  }
  const provider = { request, on: vi.fn(), removeListener: vi.fn() };
  const announcement = { info: { rdns: 'test.wallet', name: 'Test' }, provider };
  const findWallets = (found) => {
    for (const detail of [null, { ...announcement, provider: {} }, announcement, announcement]) found(detail);
    return () => {};
  };
  const deps = { ...nodeDeps(), findWallets };
  return { wallet, provider, openPage: (network = NETWORK) => new Wallets(network, deps) };
}

test('a wallet signs only once it is connected and on the table’s network', async () => {
  const { wallet, openPage } = extension();
  const wallets = openPage();
  const { offers } = wallets.state.get();
  expect(offers.map(({ name }) => name)).toEqual(['Test']);
  await wallets.switchNetwork();
  await expect(wallets.signer()).rejects.toThrow('Connect your wallet first.');
  await wallets.connect(offers[0]);
  await expect(wallets.signer()).rejects.toThrow('This table is on chain 5.');
  await wallets.switchNetwork();
  expect((await wallets.signer()).account.address).toBe(ADDRESS);
  expect(wallet.prompts).toEqual(['eth_requestAccounts', 'wallet_switchEthereumChain', 'wallet_addEthereumChain']);

  wallet.failure = { code: 4001 };
  expect(await wallets.switchNetwork().catch(walletErrorMessage)).toMatch(/^You declined/);
  wallet.locked = true;
  await expect(wallets.signer()).rejects.toThrow('Connect your wallet first.');
});

test('a phone wallet that reports an unknown chain as an internal error is offered the chain, by its name', async () => {
  const { wallet, openPage } = extension();
  Object.assign(wallet, { failure: { code: -32603, data: { originalError: { code: 4902 } } }, staysPut: true });
  const wallets = openPage(networkOf({ rpc: 'http://127.0.0.1:1', deployment: { chainId: 8453 } }, 'aa', fetch));
  await wallets.connect(wallets.state.get().offers[0]);
  await wallets.switchNetwork();
  expect(wallet.added).toMatchObject({ chainName: 'Base', rpcUrls: ['http://127.0.0.1:1'] });
  expect(wallets.state.get().wrongNetwork).toBe(false);
});

test('a program’s own signer is connected from the start, and is refused on another chain', async () => {
  const { wallet, provider } = extension();
  const signer = createClient({ account: ADDRESS, transport: custom(provider) });
  const wallets = new Wallets(NETWORK, { ...nodeDeps(), findWallets: undefined, signer });
  expect(wallets.state.get().address).toBe(ADDRESS);
  await expect(wallets.signer()).rejects.toThrow('This table is on chain 5.');
  wallet.chainId = '0x5';
  expect(await wallets.signer()).toBe(signer);
});

test('the last wallet is connected again with no prompt, unless it was disconnected', async () => {
  const { wallet, provider, openPage } = extension();
  const first = openPage();
  await first.connect(first.state.get().offers[0]);
  first.stop();
  expect(provider.removeListener.mock.calls).toEqual(provider.on.mock.calls);
  const second = openPage();
  expect((await stateWhen(second, ({ address }) => address)).address).toBe(ADDRESS);
  expect(wallet.prompts).toHaveLength(1);
  second.disconnect();
  expect(openPage().state.get().offer).toBeUndefined();
});

test.each([
  [new RuleError('Too few jbits.'), 'Too few jbits.'],
  [new Error('Failed', { cause: new Error('insufficient funds for gas') }), NO_GAS],
  [{ name: 'TimeoutError' }, 'The chain cannot be reached. Try again in a moment.'],
  [{ shortMessage: 'Short.', message: 'Long.' }, 'Short.'],
  [new Error('Long.'), 'Long.'],
  ['Only text.', 'Only text.'],
])('a wallet’s failure is put in plain words: %#', (error, words) => {
  expect(walletErrorMessage(error)).toBe(words);
});
