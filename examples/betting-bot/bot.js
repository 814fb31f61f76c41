// Plays live rounds at the local casino, cashes out by a rule, and confirms each receipt on chain.
// Run "npm start" in a checkout, then: node bot.js CHECKOUT/build/addresses.json [ROUNDS]
import { readFileSync } from 'node:fs';
import { verifyDocument } from 'replay-casino';
import { cashOut, findRound, placeBet, playOn, waitForRound } from 'replay-casino/casino';
import { customBet, describeBet, formatPrice, priceOf } from 'replay-casino/replay';
import { createWalletClient, formatEther, http, parseEther } from 'viem';

const [file = 'build/addresses.json', rounds = 5] = process.argv.slice(2);
const { rpc, player, casino: at } = JSON.parse(readFileSync(file, 'utf8'));
// The local chain signs for its own accounts. On any other, give `account` a key with privateKeyToAccount.
const wallet = createWalletClient({ account: player, transport: http(rpc), pollingInterval: 250 });

const bet = customBet({ board: '8-5', reach: -1, through: ['5-5'] });
const wager = parseEther('20');
const POINTS_PER_STRETCH = 3;

/** Takes the money once the stake has doubled. Every such rule returns 97% on average. */
const shouldCashOut = ({ value }) => value >= wager * 2n;

console.log(`${describeBet(bet)} It pays ${formatPrice(priceOf(bet))}×.`);
let net = 0n;
for (let played = 0; played < Number(rounds); played++) {
  let round = await waitForRound(wallet, await placeBet(wallet, at, { bet, wager, until: POINTS_PER_STRETCH }));
  while (round.status === 'break') {
    const next = Math.min(round.state.played + POINTS_PER_STRETCH, 13);
    round = await (shouldCashOut(round.state) ? cashOut(wallet, round) : playOn(wallet, round, next));
  }
  if (round.status === 'refunded') continue;

  const { receipt, payout, sessionId } = round;
  const report = verifyDocument(receipt, { onChain: await findRound(wallet, receipt, { casino: at.casino }) });
  console.log(`Round ${sessionId}: ${receipt.ending}, paid ${formatEther(payout)}, ${report.standing}.`);
  if (report.standing !== 'confirmed') throw new Error(report.checks.at(-1).detail);
  net += payout - wager;
}
console.log(`Net: ${formatEther(net)} chUSD.`);
