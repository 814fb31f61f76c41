import { ACCOUNTS } from './local-client.ts';
import type { startStack } from './stack.ts';

type Stack = Awaited<ReturnType<typeof startStack>>;

/** Every address of a running local stack, as `npm start` writes them for other programs. */
export function addressesOf({ devnet, escrow, service, site, host }: Stack) {
  const { casino, game, tokens, vrf } = devnet.deployment;
  return {
    format: 'replay-casino/local-addresses',
    version: 1,
    site: site.url,
    hostPage: host.url,
    tableService: service.url,
    rpc: devnet.url,
    chainId: escrow.deployment.chainId,
    /** An unlocked account that holds both of the casino's tokens. */
    player: ACCOUNTS.player,
    casino: { casino, game, ...tokens[18] },
    sixDecimalCasino: { casino, game, ...tokens[6] },
    escrow: escrow.deployment,
    vrfCoordinator: vrf.coordinator,
  };
}
