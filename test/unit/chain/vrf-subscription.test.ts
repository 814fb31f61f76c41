import { createClient, custom, encodeAbiParameters, parseAbiParameters, zeroAddress, zeroHash } from 'viem';
import { expect, it } from 'vitest';
import { readSubscription } from '../../../src/chain/vrf-subscription.ts';

const ESCROW = `0x${'ab'.repeat(20)}`;
const SUBSCRIPTION = parseAbiParameters('uint96, uint96, uint64, address, address[]');

function read(request, nativePayment = true) {
  const client = createClient({ transport: custom({ request }, { retryCount: 0 }) });
  const vrf = { coordinator: zeroAddress, keyHash: zeroHash, subscription: 1n, nativePayment };
  return readSubscription(client, vrf, ESCROW);
}

const holding = (link, native, consumers) => async () =>
  encodeAbiParameters(SUBSCRIPTION, [link, native, 0n, zeroAddress, consumers]);

it('counts only the balance that the escrow pays with, and looks for the escrow among the consumers', async () => {
  expect(await read(holding(5n, 7n, [zeroAddress, ESCROW]))).toEqual({ balance: 7n, isConsumer: true });
  expect(await read(holding(5n, 7n, [zeroAddress]), false)).toEqual({ balance: 5n, isConsumer: false });
});

it('calls a cancelled subscription empty, but not one whose node is down', async () => {
  const failing = (code, message) => () => Promise.reject({ code, message });
  expect(await read(failing(3, 'execution reverted'))).toEqual({ balance: 0n, isConsumer: false });
  await expect(read(failing(-32000, 'upstream is down'))).rejects.toThrow('upstream is down');
});
