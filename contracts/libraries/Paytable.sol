// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice Which Replay tickets are sold, on how many paths each wins, and what it pays.
library Paytable {
    uint256 internal constant POINTS = 13;
    uint256 internal constant RETURN_PERCENT = 97;

    /// @dev Tickets 2 to 5 win when the winner falls behind by one less than their id.
    uint256 internal constant STRUCK_FIRST = 0;
    uint256 internal constant NEVER_BEHIND = 1;
    uint256 internal constant FOUR_DOWN = 5;

    /// @dev C(13, k) in bits 16k to 16k + 15, for k from 0 to 6.
    uint256 private constant PASCAL_ROW =
        1 | (13 << 16) | (78 << 32) | (286 << 48) | (715 << 64) | (1287 << 80) | (1716 << 96);

    error UnlistedTicket(uint256 loserPoints, uint256 ticket);
    error WagerTooLarge(uint256 wager, uint256 maxWager);

    /// @notice A listed ticket wins on `count` of its board's `paths`.
    function odds(uint256 loserPoints, uint256 ticket) internal pure returns (uint256 count, uint256 paths) {
        // Safe: each subtraction is guarded by the test before it, and all values are below 2^16.
        unchecked {
            if (loserPoints < 2 || loserPoints > 6 || ticket > FOUR_DOWN) revert UnlistedTicket(loserPoints, ticket);
            paths = _choose(loserPoints);
            // By reflection, C(13, l - k) paths fall k behind.
            if (ticket == STRUCK_FIRST) count = (paths * loserPoints) / POINTS;
            else if (ticket == NEVER_BEHIND) count = paths - _choose(loserPoints - 1);
            else if (ticket - 1 <= loserPoints) count = _choose(loserPoints - (ticket - 1));
            if (count * 100 < paths) revert UnlistedTicket(loserPoints, ticket);
        }
    }

    /// @notice What a win pays, stake included. Every amount that the facet quotes or pays comes from here.
    function payoutDown(uint256 wager, uint256 count, uint256 paths) internal pure returns (uint256 payout) {
        // Safe: a product that overflows needs a wager above uint128, which is refused whatever the product.
        unchecked {
            payout = (wager * RETURN_PERCENT * paths) / (100 * count);
            if ((wager | payout) > type(uint128).max) {
                revert WagerTooLarge(wager, (2 ** 128 * 100 * count - 1) / (RETURN_PERCENT * paths));
            }
        }
    }

    function wins(uint256 ticket, uint256 maxDeficit, bool struckFirst) internal pure returns (bool) {
        if (ticket == STRUCK_FIRST) return struckFirst;
        if (ticket == NEVER_BEHIND) return maxDeficit == 0;
        // Safe: the ticket is at least 2 here.
        unchecked {
            return maxDeficit >= ticket - 1;
        }
    }

    function _choose(uint256 k) private pure returns (uint256) {
        return uint16(PASCAL_ROW >> (k << 4));
    }
}
