import * as v from 'valibot';
import { type Address, createClient, custom, type EIP1193Provider, http, numberToHex, parseEther } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { addChain, getAddresses, getChainId, requestAddresses, switchChain } from 'viem/actions';
import type { Signer } from '../../chain/escrow/send.ts';
import { RuleError } from '../../sdk/errors.ts';
import { wordSchema } from '../../sdk/schema.ts';
import { randomWord } from '../../web/ui/table/browser-deps.ts';
import { Store } from '../deps.ts';
import type { Network } from './network.ts';
import { stored } from './storage.ts';

/** A wallet that can be connected. One with no provider is the throwaway. */
export interface Offer {
  readonly id: string;
  readonly name: string;
  readonly provider?: EIP1193Provider;
}

export interface WalletState {
  readonly offers: readonly Offer[];
  readonly offer?: Offer;
  readonly address?: Address;
  readonly wrongNetwork: boolean;
}

const THROWAWAY: Offer = { id: 'throwaway', name: 'Throwaway wallet' };
const THROWAWAY_GAS = numberToHex(parseEther('10'));
const UNKNOWN_CHAIN = 4902;

const throwawaySecret = stored('throwaway', wordSchema);
const lastUsed = stored('wallet', v.string());

const announcementSchema = v.object({
  info: v.object({ rdns: v.string(), name: v.string() }),
  provider: v.custom<EIP1193Provider>((provider) => typeof Object(provider).request === 'function'),
});

function throwawayAccount() {
  const secret = throwawaySecret.read() ?? randomWord();
  throwawaySecret.write(secret);
  return privateKeyToAccount(secret);
}

/** A prompt must not come up twice, so nothing is retried. */
const transportOf = (provider: EIP1193Provider) => custom(provider, { retryCount: 0 });
const clientOf = (provider: EIP1193Provider) => createClient({ transport: transportOf(provider) });

/** The wallets that announce themselves by EIP-6963, and the one in use. The last one is taken up with no prompt. */
export class Wallets extends Store<WalletState> {
  readonly #network: Network;

  constructor(network: Network) {
    super({ offers: [], wrongNetwork: false });
    this.#network = network;
    addEventListener('eip6963:announceProvider', this.#announced);
    dispatchEvent(new Event('eip6963:requestProvider'));
    if (network.config.local) this.#add(THROWAWAY);
  }

  async connect(offer: Offer): Promise<void> {
    if (offer.provider) await requestAddresses(clientOf(offer.provider));
    lastUsed.write(offer.id);
    await this.#use(offer);
  }

  disconnect(): void {
    lastUsed.write('');
    void this.#use(undefined);
  }

  async switchNetwork(): Promise<void> {
    const { provider } = this.snapshot().offer ?? {};
    if (!provider) return;
    const { chain } = this.#network;
    await switchChain(clientOf(provider), chain).catch((error) => {
      if (error.code !== UNKNOWN_CHAIN) throw error;
      return addChain(clientOf(provider), { chain });
    });
    await this.#look();
  }

  get wrongNetworkMessage(): string {
    return `Your wallet is on the wrong network. This table is on ${this.#network.chain.name}.`;
  }

  /** The connected wallet, once it is known to be on the table's network. */
  async signer(): Promise<Signer> {
    await this.#look();
    const { offer, address, wrongNetwork } = this.snapshot();
    if (!offer || !address) throw new RuleError('Connect your wallet first.');
    if (wrongNetwork) throw new RuleError(this.wrongNetworkMessage);
    const { chain, client } = this.#network;
    const shared = { chain, pollingInterval: client.pollingInterval, cacheTime: 0 };
    if (offer.provider) return createClient({ ...shared, account: address, transport: transportOf(offer.provider) });
    // Each time, since a restarted chain has forgotten it.
    await client.request({ method: 'hardhat_setBalance', params: [address, THROWAWAY_GAS] } as never);
    return createClient({ ...shared, account: throwawayAccount(), transport: http() });
  }

  stop(): void {
    removeEventListener('eip6963:announceProvider', this.#announced);
    void this.#use(undefined);
  }

  readonly #announced = (event: Event): void => {
    const parsed = v.safeParse(announcementSchema, (event as CustomEvent).detail);
    if (!parsed.success) return;
    const { info, provider } = parsed.output;
    this.#add({ id: info.rdns, name: info.name, provider });
  };

  #add(offer: Offer): void {
    const { offers } = this.snapshot();
    if (offers.some(({ id }) => id === offer.id)) return;
    this.publish({ offers: [...offers, offer] });
    if (offer.id === lastUsed.read()) void this.#use(offer);
  }

  #use(offer: Offer | undefined): Promise<void> {
    for (const event of ['accountsChanged', 'chainChanged'] as const) {
      this.snapshot().offer?.provider?.removeListener?.(event, this.#look);
      offer?.provider?.on?.(event, this.#look);
    }
    this.publish({ offer, address: undefined, wrongNetwork: false });
    return this.#look();
  }

  /** A wallet that will not say who it is counts as not connected. */
  readonly #look = async (): Promise<void> => {
    const { offer } = this.snapshot();
    if (!offer) return;
    const { id } = this.#network.chain;
    const client = offer.provider && clientOf(offer.provider);
    const [[address], chainId] = client
      ? await Promise.all([getAddresses(client).catch(() => []), getChainId(client).catch(() => id)])
      : [[throwawayAccount().address], id];
    if (offer === this.snapshot().offer) this.publish({ address, wrongNetwork: Boolean(address) && chainId !== id });
  };
}
