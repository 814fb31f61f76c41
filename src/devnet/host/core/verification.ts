import { toWord } from '../../../sdk/bytes.ts';
import type { LocalClient } from '../../local-client.ts';
import type { Vrf } from '../../vrf/coordinator.ts';
import { inspectFulfilment } from '../../vrf/inspect.ts';
import type { WordRequest } from './session.ts';

/** Checks a request's proof afresh, and that it yields the word the game was given. There is no enclave to check. */
export async function verifyRequest(client: LocalClient, vrf: Vrf, request: WordRequest) {
  const fulfilment = request.fulfilled ? await inspectFulfilment(client, vrf, request.requestId) : undefined;
  if (!fulfilment) return request;
  const { proof, proofValid, word, fulfiller } = fulfilment;
  const checks = { vrfProofValid: proofValid, vrfBetaMatchesRandomness: word === request.randomness };
  return {
    ...request,
    artifacts: { randomness: word, proof: [...proof.gamma, proof.c, proof.s].map(toWord), alpha: toWord(proof.seed) },
    fulfiller,
    nodePublicKey: proof.pk.map(toWord),
    checks,
    valid: checks.vrfProofValid && checks.vrfBetaMatchesRandomness,
  };
}
