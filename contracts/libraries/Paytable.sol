// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Pascal} from "./Pascal.sol";

/// @notice Which Replay tickets are sold, on how many paths each wins, and what it pays.
library Paytable {
    uint256 internal constant RETURN_PERCENT = 97;

    /// @dev Tickets 2 to 5 win when the winner falls behind by one less than their id.
    uint256 internal constant STRUCK_FIRST = 0;
    uint256 internal constant NEVER_BEHIND = 1;
    uint256 internal constant FOUR_DOWN = 5;

    error UnlistedTicket(uint256 loserPoints, uint256 ticket);
    error WagerTooLarge(uint256 wager, uint256 maxWager);

    /// @notice A listed ticket wins on `count` of its board's `paths`.
    function odds(uint256 loserPoints, uint256 ticket) internal pure returns (uint256 count, uint256 paths) {
        // Safe: counts are below 2^16, and a k that wraps below 0 counts no paths.
        unchecked {
            paths = Pascal.choose(Pascal.ROW_13, loserPoints);
            // By reflection, C(13, l - k) paths fall k behind.
            if (ticket > NEVER_BEHIND) count = Pascal.choose(Pascal.ROW_13, loserPoints - (ticket - 1));
            else if (ticket == NEVER_BEHIND) count = paths - Pascal.choose(Pascal.ROW_13, loserPoints - 1);
            else count = (paths * loserPoints) / 13;

            if (!isBoard(loserPoints) || ticket > FOUR_DOWN || count * 100 < paths) {
                revert UnlistedTicket(loserPoints, ticket);
            }
        }
    }

    /// @notice The boards run from 11-2 to 7-6.
    function isBoard(uint256 loserPoints) internal pure returns (bool) {
        // Safe: a number below 2 wraps to a huge one, so one comparison checks both ends.
        unchecked {
            return loserPoints - 2 <= 6 - 2;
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
}
