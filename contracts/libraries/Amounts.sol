// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {SEAT_COUNT} from "./Seats.sol";

/// @dev Amounts are cents.
uint256 constant JBIT = 100;

/// @notice One amount for each seat, in a single word.
///
///     255   240 239    192 191    144 143     96 95      48 47       0
///     | clear | seat 4   | seat 3   | seat 2   | seat 1   | seat 0   |
///
/// @dev No lane can carry into the next. A seat buys in for at most 100 jbits and wins under 400 in a hand, and a
/// table deals fewer than 2^32 hands, so every amount stays below 2^48 cents.
type Amounts is uint256;

Amounts constant NO_AMOUNTS = Amounts.wrap(0);

using AmountsLib for Amounts global;

/// @dev The arithmetic is unchecked because of the bound above, and because `seat` is at most 5.
library AmountsLib {
    uint256 private constant LANE = 48;

    function get(Amounts amounts, uint256 seat) internal pure returns (uint48) {
        unchecked {
            return uint48(Amounts.unwrap(amounts) >> (seat * LANE));
        }
    }

    function add(Amounts amounts, uint256 seat, uint256 cents) internal pure returns (Amounts) {
        unchecked {
            return Amounts.wrap(Amounts.unwrap(amounts) + (cents << (seat * LANE)));
        }
    }

    /// @dev The seat must have at least `cents`.
    function sub(Amounts amounts, uint256 seat, uint256 cents) internal pure returns (Amounts) {
        unchecked {
            return Amounts.wrap(Amounts.unwrap(amounts) - (cents << (seat * LANE)));
        }
    }

    function clear(Amounts amounts, uint256 seat) internal pure returns (Amounts) {
        return sub(amounts, seat, get(amounts, seat));
    }

    /// @notice Adds seat by seat.
    function plus(Amounts a, Amounts b) internal pure returns (Amounts) {
        unchecked {
            return Amounts.wrap(Amounts.unwrap(a) + Amounts.unwrap(b));
        }
    }

    /// @dev The sum must be below 2^48 - 1. It is then the remainder, as in casting out nines.
    function total(Amounts amounts) internal pure returns (uint256) {
        return Amounts.unwrap(amounts) % type(uint48).max;
    }

    function toArray(Amounts amounts) internal pure returns (uint48[5] memory array) {
        for (uint256 seat; seat < SEAT_COUNT; ++seat) array[seat] = get(amounts, seat);
    }
}
