import { type Hex, keccak256, toBytes, toHex } from '../../sdk/bytes.ts';
import { type Action, AWAY, BETS, CALL, CHECK, DRAWS, FOLD, RAISE, sameAction } from '../../sdk/poker/action.ts';
import { UnknownActionError } from '../../sdk/poker/errors.ts';

/** The bytes of contracts/libraries/Actions.sol. */
const CODES: readonly (readonly [code: number, action: Action])[] = [
  ...DRAWS.map((action, mask) => [mask, action] as const),
  ...[CHECK, CALL, RAISE, FOLD, AWAY].map((action, index) => [0x20 + index, action] as const),
  ...BETS.map((action, index) => [0x30 + index, action] as const),
];

const ACTIONS = new Map(CODES);

function codeOf(action: Action): number {
  const found = CODES.find(([, known]) => sameAction(known, action));
  if (!found) throw new UnknownActionError(`${JSON.stringify(action)} is not an action.`);
  return found[0];
}

/** One byte for each action, as the contract reads them. */
export function encodeActions(actions: readonly Action[]): Hex {
  return toHex(Uint8Array.from(actions, codeOf));
}

export function decodeActions(bytes: Hex): Action[] {
  return Array.from(toBytes(bytes), (code, index) => {
    const action = ACTIONS.get(code);
    if (!action) throw new UnknownActionError(`Byte ${index} of the list is ${code}, which is not an action.`);
    return action;
  });
}

/** The running hash: it stands for all the actions of a hand so far. */
export function hashActions(actions: readonly Action[]): Hex {
  return keccak256(encodeActions(actions));
}
