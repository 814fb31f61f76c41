import type { Basis } from '../../verify/report.ts';
import type { OnChain } from './on-chain.ts';
import type { AnyReceipt } from './receipt.ts';

/** What a receipt's checks establish if they all pass, and what they leave to trust. */
export function basisOf({ source }: AnyReceipt, onChain: OnChain | undefined): Basis {
  if (onChain && typeof onChain.round !== 'string') {
    const { casino, token } = onChain.round;
    const unnamed = `that ${casino} is the real casino: you named none, and anyone can deploy a contract that emits such events`;
    return {
      standing: 'confirmed',
      trusted: [
        ...(onChain.casino ? [] : [unnamed]),
        `that ${token.address} is the token that you know by that name`,
        'that the casino drew its words fairly, since their VRF proofs are not checked here',
        'that the node tells the truth about the chain',
      ],
    };
  }
  if (source.kind === 'chain') {
    const trusted = [
      'that this round was ever played, with these random words, this ticket and this stake: no chain was asked, and anyone can write such a receipt',
    ];
    return { standing: 'consistent', trusted };
  }
  const words = source.seed
    ? `that the reel's hash ${source.hash} was on show before the bet: the seed proves that the words follow from that hash, but anyone can make up a reel`
    : 'that the random words came from the reel: its seed is still secret, so they could have been chosen';
  return {
    standing: 'consistent',
    trusted: [words, 'that this ticket and this stake were played, which no reel records'],
  };
}
