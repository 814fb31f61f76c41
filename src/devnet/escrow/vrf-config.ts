import { type Address, type Client, getContract, type Hex } from 'viem';
import { RuleError } from '../../sdk/errors.ts';
import { vrfCoordinatorAbi } from '../abi/vrf-coordinator.ts';

/** Where an escrow is to get its words. None of it can be changed after the deployment. */
export interface VrfOptions {
  readonly coordinator: Address;
  /** In decimal. */
  readonly subscription: string;
  /** May be left out if the coordinator has just one key. */
  readonly keyHash?: Hex;
  /** By default the least that the coordinator allows. */
  readonly confirmations?: number;
  /** Whether the subscription pays in LINK instead of the chain's own coin. */
  readonly link?: boolean;
}

/** The escrow would not work as it was asked for, so nothing was sent. */
export class DeploymentError extends RuleError {
  override name = 'DeploymentError';
}

/** A read that reverts, or finds no code, gives `null`. A lost connection stays an error. */
function unlessRefused<Result>(reading: Promise<Result>): Promise<Result | null> {
  return reading.catch((error: Error) => {
    if (/revert|returned no data/i.test(error.message)) return null;
    throw error;
  });
}

/** Checks the options against the coordinator. Gives the constructor's argument and the subscription's owner. */
export async function resolveVrf(client: Client, options: VrfOptions) {
  const { coordinator } = options;
  const { read } = getContract({ address: coordinator, abi: vrfCoordinatorAbi, client });
  const config = await unlessRefused(read.s_config());
  if (!config) throw new DeploymentError(`${coordinator} is not a VRF v2.5 coordinator on this chain.`);

  const subscription = BigInt(options.subscription);
  const found = await unlessRefused(read.getSubscription([subscription]));
  if (!found) throw new DeploymentError(`The coordinator has no subscription ${subscription}.`);

  const keys: Hex[] = [];
  for (;;) {
    const key = await unlessRefused(read.s_provingKeyHashes([BigInt(keys.length)]));
    if (!key) break;
    keys.push(key);
  }
  const keyHash = options.keyHash ?? (keys.length === 1 ? keys[0] : undefined);
  if (!keyHash || !keys.includes(keyHash)) {
    throw new DeploymentError(`The key hash must be one of the coordinator's: ${keys.join(', ')}.`);
  }

  const [least, most] = [config[0], await read.MAX_REQUEST_CONFIRMATIONS()];
  const { confirmations = least } = options;
  if (confirmations < least || confirmations > most) {
    throw new DeploymentError(`The coordinator takes ${least} to ${most} confirmations, not ${confirmations}.`);
  }
  return { vrf: { coordinator, keyHash, subscription, confirmations, nativePayment: !options.link }, owner: found[3] };
}
