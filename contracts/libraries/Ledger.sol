// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Amounts, NO_AMOUNTS} from "./Amounts.sol";
import {SEAT_COUNT} from "./Seats.sol";

/// @notice A table's money between hands. A human owns `stacks + held`. Riemann's stack and `abits` are not jbits.
struct Ledger {
    Amounts stacks;
    /// @dev Jbits that Riemann has won from each human and keeps for them.
    Amounts held;
    /// @dev What each human has won from Riemann beyond that: a score, never bet and never paid.
    Amounts abits;
}

using LedgerLib for Ledger global;

/// @notice The ledger that keeps Riemann from creating or destroying a jbit.
library LedgerLib {
    /// @notice Books a hand's flows with Riemann, after the pots have been paid into `ledger.stacks`.
    function book(Ledger storage ledger, Amounts[5] memory flows, uint256 riemann) internal {
        (Amounts stacks, Amounts held, Amounts abits) = (ledger.stacks, ledger.held, ledger.abits);
        // Each difference is guarded by the comparison or the minimum before it.
        unchecked {
            for (uint256 seat; seat < SEAT_COUNT; ++seat) {
                uint256 won = flows[riemann].get(seat);
                uint256 lost = flows[seat].get(riemann);
                if (lost >= won) {
                    held = held.add(seat, lost - won);
                } else {
                    uint256 repaid = Math.min(won - lost, held.get(seat));
                    uint256 scored = won - lost - repaid;
                    held = held.sub(seat, repaid);
                    stacks = stacks.sub(seat, scored);
                    abits = abits.add(seat, scored);
                }
            }
        }
        (ledger.stacks, ledger.held, ledger.abits) = (stacks, held, abits);
    }

    /// @notice Riemann leaves: what it held goes back, the scores are wiped and its stack vanishes.
    function release(Ledger storage ledger, uint256 riemann) internal {
        ledger.stacks = ledger.stacks.clear(riemann).plus(ledger.held);
        ledger.held = NO_AMOUNTS;
        ledger.abits = NO_AMOUNTS;
    }

    /// @notice A human leaves.
    function clear(Ledger storage ledger, uint256 seat) internal {
        ledger.stacks = ledger.stacks.clear(seat);
        ledger.held = ledger.held.clear(seat);
        ledger.abits = ledger.abits.clear(seat);
    }
}
