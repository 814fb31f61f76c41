import { readContract } from 'viem/actions';
import { tableEscrowAbi } from '../../../chain/abi/table-escrow.ts';
import { readRequestPrice, readSubscription, type VrfSource } from '../../../chain/vrf-subscription.ts';
import type { Problem } from './order.ts';
import type { DealerSettings } from './settings.ts';

const NOT_DEALT = 'so no hand is dealt until whoever runs the service mends that. You can leave at any time.';
const EMPTY: Problem = {
  code: 'vrf',
  message: `The subscription that pays for random numbers (Chainlink VRF) has too little in it, ${NOT_DEALT}`,
};
const NOT_A_CONSUMER: Problem = {
  code: 'vrf',
  message: `The subscription that pays for random numbers (Chainlink VRF) does not list this escrow, ${NOT_DEALT}`,
};

/** The coordinator takes a request that it will never answer, and that would lock a table's players in for an hour. */
export class Subscription {
  readonly #settings: DealerSettings;
  /** An escrow's source never changes, and the coordinator's prices hardly ever do. */
  #known?: { readonly vrf: VrfSource; readonly price: bigint };

  constructor(settings: DealerSettings) {
    this.#settings = settings;
  }

  /** `price` is what one request needs, and `problem` is why no hand may be dealt now. */
  async read() {
    const { client, deployment } = this.#settings;
    if (!this.#known) {
      const vrf = await readContract(client, {
        abi: tableEscrowAbi,
        address: deployment.escrow,
        functionName: 'vrfConfig',
      });
      this.#known = { vrf, price: await readRequestPrice(client, vrf) };
    }
    const { vrf, price } = this.#known;
    const { balance, isConsumer } = await readSubscription(client, vrf, deployment.escrow);
    const funding = balance === 0n || balance < price ? EMPTY : null;
    return { balance, price, inLink: !vrf.nativePayment, problem: isConsumer ? funding : NOT_A_CONSUMER };
  }
}
