// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice Sets of scores, one word each. The score after t points, j of them the loser's, is bit 8t + j. So a point
/// for the winner moves a score up 8 bits, and a point for the loser moves it up 9.
library Scores {
    uint256 internal constant POINTS = 13;

    /// @notice The scores that a ticket may name: all that lie on a path of this board, but for its first and last.
    /// @param loserPoints Must be at most 7.
    function ofBoard(uint256 loserPoints) internal pure returns (uint256) {
        // Safe: nothing reaches 2^128, and the two bits that are taken away are set.
        unchecked {
            // Each factor is a geometric series with a term for every total that one side can have.
            uint256 winnerTotals = ((1 << (8 * (POINTS + 1 - loserPoints))) - 1) / (2 ** 8 - 1);
            uint256 loserTotals = ((1 << (9 * (loserPoints + 1))) - 1) / (2 ** 9 - 1);
            return winnerTotals * loserTotals - 1 - (1 << (8 * POINTS + loserPoints));
        }
    }

    /// @notice The scores that a path passes through in its first `played` points.
    /// @param mask Bit i is set when the loser scores point i + 1. It holds no later point.
    function along(uint256 mask, uint256 played) internal pure returns (uint256 scores) {
        // Safe: each shift is 8 or 9.
        unchecked {
            uint256 score = 1;
            // A bit above the last point marks the end, which costs less gas than a counter.
            for (mask |= 1 << played; mask > 1; mask >>= 1) {
                score <<= 8 + (mask & 1);
                scores |= score;
            }
        }
    }
}
