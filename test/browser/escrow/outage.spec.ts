import { parseAbi } from 'viem';
import { expectAccessible, options, panel } from '../poker/support.ts';
import { PHONE } from '../support/tables.ts';
import {
  alert,
  BY_WALLET,
  balance,
  button,
  buyIn,
  EXTENSION,
  expect,
  giveUp,
  onTurn,
  sit,
  startEscrowCasino,
  THROWAWAY,
  test,
} from './support/casino.ts';

test('with the service gone for good mid-hand, both players get their jbits back', async ({ profile }) => {
  const escrow = await startEscrowCasino();
  try {
    const [ann, bob] = [await profile(), await profile(PHONE)];
    await escrow.walletIn(bob);
    const link = await escrow.open(ann.page);
    const addresses = [await sit(ann.page, link, 'Ann', '5'), await sit(bob.page, link, 'Bob', '8', EXTENSION)];
    const [first, second] = await onTurn(ann, bob);
    await button(first.page, 'Bet 2.00').click();
    await expect(button(second.page, 'Call 2.00')).toBeEnabled();
    await escrow.stopService();

    // Ann keeps her page open.
    await expect(ann.page.getByText('Connection lost.')).toBeVisible();
    await expect(ann.page.getByText(/If hand 1 is not settled within \d+ minutes, you can void it/)).toBeVisible();
    // Her clock runs two hours fast, which the contract knows nothing of.
    await ann.page.clock.setSystemTime(Date.now() + 2 * 3_600_000);
    await giveUp(ann.page, BY_WALLET);
    await expect(ann.page.getByText(/You have asked to leave.*If hand 1 is not settled within/)).toBeVisible();
    await expect(button(ann.page, /^Void/)).toHaveCount(0);
    expect(await escrow.balanceOf(addresses[0])).toBe(300);

    // Bob comes back by the lobby, and then with nothing but the link and his wallet.
    await bob.page.goto(`${escrow.site}/poker/`);
    await panel(bob.page, 'Your escrowed tables').getByRole('link').click();
    await expect(panel(bob.page, 'Your seat')).toContainText('The contract holds 8.00 for you');
    await bob.page.evaluate(() => localStorage.clear());
    await bob.page.reload();
    await expect(bob.page.getByText('The table service cannot be reached.')).toBeVisible();
    await button(bob.page, EXTENSION).click();

    await escrow.devnet.client.increaseTime({ seconds: 3600 });
    await escrow.devnet.client.mine({ blocks: 1 });
    await expect(button(ann.page, 'Void hand 1 and cash out 5.00')).toBeVisible();
    await expectAccessible(bob.page);
    await button(bob.page, 'Void hand 1 and stay').click();
    await expect(bob.page.getByTestId('ended-hand')).toContainText('Hand 1 voided');
    await button(bob.page, 'Leave by wallet with 8.00').click();

    for (const [index, { page }] of [ann, bob].entries()) {
      await expect(page.getByText(`${['5.00', '8.00'][index]} on-chain jbits went to your wallet`)).toBeVisible();
      await expect(balance(page)).toHaveText('8.00');
      expect(await escrow.balanceOf(addresses[index])).toBe(800);
    }
    expect(await escrow.balanceOf(escrow.config.deployment.escrow)).toBe(0);
  } finally {
    await escrow.stop();
  }
});

test('with the dealer lost and the node refusing logs, a player voids the hand and is paid', async ({ profile }) => {
  const escrow = await startEscrowCasino();
  try {
    const { page } = await profile();
    const address = await sit(page, await escrow.open(page), 'Ann', '5');
    await button(page, 'Add Riemann').click();
    await expect(button(page, 'Fold')).toBeEnabled();
    await escrow.restart(null);
    await page.route(escrow.config.rpc, (route) =>
      route.request().postData()?.includes('eth_getLogs') ? route.fulfill({ status: 400 }) : route.continue(),
    );
    await page.reload();
    await expect(page.getByText('The dealer has lost this table’s chain')).toBeVisible();
    await expect(page.getByText('node will not give this table’s history')).toBeVisible();
    await expect(button(page, 'Fold')).toHaveCount(0);

    // No block is mined, as on a local chain that is idle.
    await escrow.devnet.client.increaseTime({ seconds: 3600 });
    await button(page, 'Void hand 1 and cash out 5.00').click();
    await expect(balance(page)).toHaveText('8.00');
    expect(await escrow.balanceOf(address)).toBe(800);
  } finally {
    await escrow.stop();
  }
});

test('a player is told why when there is no randomness, no budget or a drain, and is paid', async ({ profile }) => {
  const escrow = await startEscrowCasino();
  try {
    const [{ page }, bob] = [await profile(), await profile()];
    const link = await escrow.open(page);
    const address = await sit(page, link, 'Ann', '5');
    const { coordinator, subscription } = escrow.devnet.deployment.vrf;
    await escrow.devnet.client.writeContract({
      address: coordinator,
      abi: parseAbi(['function removeConsumer(uint256, address)']),
      args: [BigInt(subscription), escrow.config.deployment.escrow],
    });
    await button(page, 'Add Riemann').click();
    await expect(alert(page, /subscription/)).toBeVisible();
    await expect(options(page).getByRole('button', { name: 'Leave by wallet with 5.00' })).toBeVisible();
    await expect(page.getByText('Waiting for another player')).toHaveCount(0);

    const unopened = await escrow.open(bob.page);
    await button(bob.page, THROWAWAY).click();
    await button(bob.page, 'Claim 8.00 on-chain jbits').click();
    await escrow.restart({ dealsPerDay: 1 });
    await bob.page.reload();
    await buyIn(bob.page, 'Bob', '5');
    await expect(alert(bob.page, '00:00 UTC')).toBeVisible();
    expect(await escrow.onChain(unopened)).toMatchObject({ phase: 'unopened' });

    await escrow.restart({}, { draining: true });
    await expect(page.getByText('This table has closed.')).toBeVisible();
    await expect(page.getByText('5.00 on-chain jbits went to your wallet')).toBeVisible();
    expect(await escrow.balanceOf(address)).toBe(800);
  } finally {
    await escrow.stop();
  }
});
