import { type Address, type Client, getContract, type Hex, isAddressEqual, parseAbi, parseEther } from 'viem';
import { causesOf } from './node-faults.ts';

const coordinatorAbi = parseAbi([
  'function getSubscription(uint256) view returns (uint96 link, uint96 native, uint64, address, address[] consumers)',
  'function s_config() view returns (uint16, uint32, bool, uint32, uint32, uint32 flatFee, uint32, uint8 nativePremium, uint8 linkPremium)',
  'function s_provingKeys(bytes32) view returns (bool, uint64 maxGasPrice)',
  'function s_fallbackWeiPerUnitLink() view returns (int256)',
]);

/** The escrow's limit for its callback, and what Chainlink allows for checking a proof. */
const REQUEST_GAS = 150_000n + 200_000n;
/** The coordinator's flat fee is in millionths of a coin. */
const FLAT_FEE_UNIT = parseEther('0.000001');

/** An escrow's `vrfConfig()`. */
export interface VrfSource {
  readonly coordinator: Address;
  readonly keyHash: Hex;
  readonly subscription: bigint;
  readonly nativePayment: boolean;
}

/**
 * What a subscription must hold for the oracle to answer one request, in the smallest unit of the coin or of LINK. The
 * oracle reckons with its lane's highest gas price. LINK is valued at the coordinator's fallback price.
 */
export async function readRequestPrice(client: Client, vrf: VrfSource): Promise<bigint> {
  const { read } = getContract({ address: vrf.coordinator, abi: coordinatorAbi, client });
  const [config, [, gasPrice], weiPerUnit] = await Promise.all([
    read.s_config(),
    read.s_provingKeys([vrf.keyHash]),
    vrf.nativePayment ? parseEther('1') : read.s_fallbackWeiPerUnitLink(),
  ]);
  const [, , , , , flatFee, , nativePremium, linkPremium] = config;
  const percent = BigInt(100 + (vrf.nativePayment ? nativePremium : linkPremium));
  const wei = (gasPrice * REQUEST_GAS * percent) / 100n + BigInt(flatFee) * FLAT_FEE_UNIT;
  return (wei * parseEther('1')) / weiPerUnit;
}

/** The subscription's balance in what it pays with, and whether `consumer` may spend it. A cancelled one has nothing. */
export async function readSubscription(client: Client, vrf: VrfSource, consumer: Address) {
  const { read } = getContract({ address: vrf.coordinator, abi: coordinatorAbi, client });
  try {
    const [link, native, , , consumers] = await read.getSubscription([vrf.subscription]);
    const isConsumer = consumers.some((one) => isAddressEqual(one, consumer));
    return { balance: vrf.nativePayment ? native : link, isConsumer };
  } catch (error) {
    if (causesOf(error).some(({ details }) => /revert/i.test(details ?? ''))) return { balance: 0n, isConsumer: false };
    throw error;
  }
}
