// Classic one-player Blackjack, written the plain way and sharing nothing with the SDK. Cards are names.

const worth = (card) => (card[0] === 'A' ? 11 : 'TJQK'.includes(card[0]) ? 10 : Number(card[0]));

function score(cards) {
  let total = 0;
  let aces = 0;
  for (const card of cards) {
    total += worth(card);
    if (card[0] === 'A') aces++;
  }
  while (total > 21 && aces > 0) {
    total -= 10;
    aces--;
  }
  return total;
}

/** Takes cards off the front of `shoe`. `choose` picks one of the options it is given. */
export function playClassic(shoe, bet, choose) {
  const player = [shoe.shift()];
  const dealer = [shoe.shift()];
  player.push(shoe.shift());
  dealer.push(shoe.shift());

  if (score(player) === 21 || score(dealer) === 21) {
    let returned = 0;
    if (score(player) === 21) returned = score(dealer) === 21 ? bet : bet * 2.5;
    return { dealer, hands: [{ cards: player, stake: bet, returned }] };
  }

  const hands = [{ cards: player, stake: bet, returned: 0 }];
  let splitAces = false;
  for (let i = 0; i < hands.length; i++) {
    const hand = hands[i];
    while (!splitAces && score(hand.cards) < 21) {
      const options = ['hit', 'stand'];
      if (hand.cards.length === 2) options.push('double');
      if (hands.length === 1 && hand.cards.length === 2 && worth(hand.cards[0]) === worth(hand.cards[1])) {
        options.push('split');
      }
      const choice = choose(options);
      if (choice === 'stand') break;
      if (choice === 'split') {
        const second = hand.cards.pop();
        splitAces = second[0] === 'A';
        hand.cards.push(shoe.shift());
        hands.push({ cards: [second, shoe.shift()], stake: bet, returned: 0 });
        continue;
      }
      hand.cards.push(shoe.shift());
      if (choice === 'double') {
        hand.stake *= 2;
        break;
      }
    }
  }

  if (hands.some((hand) => score(hand.cards) <= 21)) {
    while (score(dealer) < 17) dealer.push(shoe.shift());
  }
  for (const hand of hands) {
    if (score(hand.cards) > 21) continue;
    if (score(dealer) > 21 || score(hand.cards) > score(dealer)) hand.returned = hand.stake * 2;
    else if (score(hand.cards) === score(dealer)) hand.returned = hand.stake;
  }
  return { dealer, hands };
}
