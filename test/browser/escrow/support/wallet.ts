import type { BrowserContext } from '@playwright/test';
import { createWalletClient, http, numberToHex } from 'viem';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { hardhat } from 'viem/chains';

const PROMPTS = ['eth_requestAccounts', 'eth_signTypedData_v4', 'eth_sendTransaction', 'wallet_switchEthereumChain'];
const UNKNOWN_CHAIN = { code: 4902, message: 'Unrecognized chain ID.' };
const WRAPPED_UNKNOWN_CHAIN = { code: -32603, message: 'Internal error', data: { originalError: UNKNOWN_CHAIN } };

function announce(onPhone) {
  const provider = {
    async request(call) {
      const { result, error } = await window.askTestWallet(call);
      if (error) throw Object.assign(new Error(error.message), error);
      return result;
    },
    on() {},
    removeListener() {},
  };
  if (onPhone) return void Object.assign(window, { ethereum: provider });
  const detail = { info: { uuid: '1', name: 'Test Wallet', rdns: 'test.wallet', icon: 'data:,' }, provider };
  addEventListener('eip6963:requestProvider', () =>
    dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail })),
  );
}

/** An EIP-6963 wallet whose key stays outside the page, as an extension's does. */
export class TestWallet {
  readonly account = privateKeyToAccount(generatePrivateKey());
  /** Every request that a person would have had to answer. */
  readonly prompts: string[] = [];
  chainId: number = hardhat.id;
  declines = false;
  knowsChain = true;
  /** As in a phone's wallet app, it only sets `window.ethereum`, and wraps its errors. */
  onPhone = false;
  /** A contract wallet, which then answers for the account, its signatures and its transactions. */
  contract;
  #rpc: string;
  #allowed = false;

  constructor(rpc: string) {
    this.#rpc = rpc;
  }

  async install(context: BrowserContext) {
    await context.exposeFunction('askTestWallet', (call) => this.#answer(call));
    await context.addInitScript(announce, this.onPhone);
  }

  async #answer({ method, params = [] }) {
    if (PROMPTS.includes(method)) {
      this.prompts.push(method);
      if (this.declines) return { error: { code: 4001, message: 'User rejected the request.' } };
    }
    if (this.contract && ['eth_signTypedData_v4', 'eth_sendTransaction'].includes(method)) {
      return { result: await this.contract.provider.request({ method, params }) };
    }
    const address = (this.contract ?? this.account).address.toLowerCase();
    switch (method) {
      case 'eth_requestAccounts':
        this.#allowed = true;
        return { result: [address] };
      case 'eth_accounts':
        return { result: this.#allowed ? [address] : [] };
      case 'eth_chainId':
        return { result: numberToHex(this.chainId) };
      case 'wallet_addEthereumChain':
        this.knowsChain = params[0].rpcUrls[0] === this.#rpc;
        this.chainId = Number(params[0].chainId);
        return { result: null };
      case 'wallet_switchEthereumChain':
        if (!this.knowsChain) return { error: this.onPhone ? WRAPPED_UNKNOWN_CHAIN : UNKNOWN_CHAIN };
        this.chainId = Number(params[0].chainId);
        return { result: null };
      case 'eth_signTypedData_v4':
        return { result: await this.account.signTypedData(JSON.parse(params[1])) };
      case 'eth_sendTransaction':
        return this.#relay('eth_sendRawTransaction', [await this.#sign(params[0])]);
      default:
        return this.#relay(method, params);
    }
  }

  async #sign({ to, data, gas }) {
    const client = createWalletClient({ account: this.account, chain: hardhat, transport: http(this.#rpc) });
    return client.signTransaction(await client.prepareTransactionRequest({ to, data, gas: BigInt(gas) }));
  }

  async #relay(method, params) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const response = await fetch(this.#rpc, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body });
    return response.json();
  }
}
