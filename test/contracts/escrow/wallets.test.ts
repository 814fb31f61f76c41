import { loadFixture, setCode } from '@nomicfoundation/hardhat-network-helpers';
import { expect } from 'chai';
import hre from 'hardhat';
import { createClient, custom, http, parseSignature, serializeSignature } from 'viem';
import { buyIn, topUp } from '../../../src/chain/escrow/buy-in.ts';
import { tokenCalls } from '../../../src/chain/escrow/calls.ts';
import { EscrowRefusedError } from '../../../src/chain/escrow/refusal.ts';
import { send } from '../../../src/chain/escrow/send.ts';
import { TransactionFailedError } from '../../../src/chain/transaction.ts';
import { toWord } from '../../../src/sdk/bytes.ts';
import { BadNode } from '../../support/bad-node.ts';
import { deployContractWallet } from '../../support/contract-wallet.ts';
import { TestTable } from './support/table.ts';
import { balanceOf, deployFunded, describeClient, keyNamed, viemWallet } from './support/world.ts';

const SEND = 'eth_sendTransaction';
const SIGN = 'eth_signTypedData_v4';
const CURVE_ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;

async function openTable() {
  return TestTable.open(await deployFunded());
}

describeClient('wallets that cannot give a plain permit', () => {
  let table;
  let world;
  let person;
  beforeEach(async () => {
    table = await loadFixture(openTable);
    ({ world } = table);
    [person] = world.people;
  });

  const sit = async (signer, amount = 500) =>
    buyIn(signer, table.at, { invitation: await table.invite(0, signer.account), key: person.key.address, amount });

  /** The first person's wallet, with `alter` between it and each signature that it gives. */
  function walletThat(alter) {
    const prompts = [];
    async function request(call) {
      if ([SEND, SIGN].includes(call.method)) prompts.push(call.method);
      const result = await hre.network.provider.request(call);
      return call.method === SIGN ? alter(result, call.params) : result;
    }
    return {
      prompts,
      signer: createClient({ account: person.address, transport: custom({ request }, { retryCount: 0 }) }),
    };
  }

  async function claimedContractWallet() {
    const wallet = await deployContractWallet(viemWallet(world.stranger.address));
    await send(wallet.signer, tokenCalls(table.at).claim());
    wallet.prompts.length = 0;
    return wallet;
  }

  it('a contract wallet sits, tops up and leaves by approvals, and no allowance is left over', async () => {
    const wallet = await claimedContractWallet();
    await sit(wallet.signer);
    await topUp(wallet.signer, table.at, 100);
    expect(wallet.prompts).to.deep.equal([SEND, SEND, SEND, SEND]);
    expect((await table.read()).players[0]).to.include({ wallet: wallet.address, stack: 600 });
    expect(await world.token.allowance(wallet.address, table.at.escrow)).to.equal(0);
    await send(wallet.signer, table.player.leave());
    expect(await balanceOf(world, wallet)).to.equal(800);
  });

  it('a contract wallet is not asked to approve a buy-in that would be refused', async () => {
    const wallet = await claimedContractWallet();
    await expect(sit(wallet.signer, 50)).to.be.rejectedWith(EscrowRefusedError, 'The amount must be');
    await expect(sit(wallet.signer, 900)).to.be.rejectedWith(EscrowRefusedError, 'this wallet has 8.00');
    expect(wallet.prompts).to.deep.equal([]);
  });

  it("a call that fails inside a contract wallet's successful transaction is a failure", async () => {
    const { signer, provider } = await claimedContractWallet();
    await sit(signer);
    const { request } = provider;
    const unseatFirst = async (call) => {
      if (call.method === SEND) await table.byDealer(table.dealer.unseat(signer.account.address));
      return request(call);
    };
    const slow = createClient({ account: signer.account, transport: custom({ request: unseatFirst }) });
    await expect(send(slow, table.player.leave())).to.be.rejectedWith(TransactionFailedError);
  });

  for (const [what, alter] of [
    ['signs with another key', (_, [, json]) => keyNamed('a passkey').signTypedData(JSON.parse(json))],
    ['gives a long blob', (signature) => signature + 'ab'.repeat(200)],
    ['cannot sign typed data', () => Promise.reject({ code: 4200 })],
  ]) {
    it(`a wallet with no code yet that ${what} approves instead`, async () => {
      const { signer, prompts } = walletThat(alter);
      await sit(signer);
      expect(prompts).to.deep.equal([SIGN, SEND, SEND]);
      expect(await table.stacks()).to.include(500);
    });
  }

  it('a wallet that declines the permit is not asked for an approval', async () => {
    const { signer, prompts } = walletThat(() => Promise.reject({ code: 4001 }));
    await expect(sit(signer)).to.be.rejectedWith('User rejected');
    expect(prompts).to.deep.equal([SIGN]);
  });

  it('a delegated account still signs a permit, even with a high s', async () => {
    await setCode(person.address, `0xef0100${table.at.token.slice(2)}`);
    const { signer, prompts } = walletThat((signature) => {
      const { r, s, yParity } = parseSignature(signature);
      return serializeSignature({ r, s: toWord(CURVE_ORDER - BigInt(s)), yParity: 1 - yParity });
    });
    await sit(signer);
    expect(prompts).to.deep.equal([SIGN, SEND]);
  });

  it('an approval whose receipt comes before its block is waited for', async () => {
    const node = await BadNode.start(hre.network.provider);
    try {
      const owner = createClient({ account: world.stranger.address, transport: http(node.url) });
      const { signer } = await deployContractWallet(owner);
      await send(signer, tokenCalls(table.at).claim());
      node.faults = { earlyReceipts: 300 };
      await sit(signer);
      expect(node.struck.earlyReceipts).to.be.above(0);
      expect(await table.stacks()).to.include(500);
    } finally {
      await node.stop();
    }
  });
});
