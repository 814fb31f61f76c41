import { netOf, type Receipt, SOURCE_NAMES, type Source } from '../../sdk/bank/receipt.ts';
import { formatJbits } from '../../sdk/cents.ts';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatTime(time: number): string {
  return TIME.format(time);
}

export const receiptsIn = (count: number) => `${count.toLocaleString('en-US')} receipt${count === 1 ? '' : 's'}`;

/** What a page calls each source. Exports keep the SDK's names, which programs may rely on. */
export const SOURCE_LABELS: Record<Source, string> = {
  ...SOURCE_NAMES,
  opening: 'Welcome gift',
  timer: 'Free refill',
  'blackjack-information': 'Blackjack hints',
};

/** What a receipt meant for the player, such as `Won 2.00`. */
export function resultOf(receipt: Receipt): string {
  const { type, source, amount } = receipt;
  const net = netOf(receipt);
  const say = (verb: string, cents: number) => `${verb} ${formatJbits(Math.abs(cents))}`;
  if (type === 'stake') return say(source === 'reserve' ? 'Held back' : 'Put in', amount);
  if (type === 'unstake') return say('Got back', amount);
  if (source === 'opening' || source === 'timer') return say('Received', net);
  if (source === 'memory') return say('Earned', net);
  if (source === 'blackjack-information' && type === 'pay') return say('Spent', net);
  return net === 0 ? 'Broke even' : say(net > 0 ? 'Won' : 'Lost', net);
}

/** A receipt in the terms of the Fed view, such as `burned 2.00`. */
export function bookingOf(receipt: Receipt): string {
  const net = netOf(receipt);
  return net === 0 ? receipt.kind : `${receipt.kind} ${formatJbits(receipt.kind === 'transfer' ? net : Math.abs(net))}`;
}
