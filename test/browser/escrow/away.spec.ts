import { button, expect, sit, startEscrowCasino, test, warning } from './support/casino.ts';

test('a seat whose clock ran out is dealt in again only when the player says so', async ({ profile }) => {
  const escrow = await startEscrowCasino({ turn: 300 });
  try {
    const { page, wire } = await profile();
    const link = await escrow.open(page);
    const signIns = () => wire.sent.filter(({ type }) => type === 'sit-in').map(({ hand }) => hand);
    await sit(page, link, 'Ann', '5');
    await button(page, 'Add Riemann').click();
    await expect(page.getByTestId('ended-hand')).toHaveText(/Hand 1 settled.*✓ matches this page/);
    expect(await escrow.onChain(link)).toMatchObject({ handNumber: 1, hand: null });
    expect(signIns()).toEqual([]);

    await button(page, 'I’m back: deal me in').click();
    await expect(page.getByTestId('ended-hand')).toHaveText(/Hand 2 settled.*✓ matches this page/);
    await button(page, 'Remove Riemann').click();
    await expect.poll(() => escrow.onChain(link)).toMatchObject({ handNumber: 2, riemann: null });
    expect(signIns(), 'one press is worth one ante').toEqual([2]);
    await expect(warning(page)).toHaveCount(0);
  } finally {
    await escrow.stop();
  }
});
