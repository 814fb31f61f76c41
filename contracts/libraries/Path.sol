// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Pascal} from "./Pascal.sol";

/// @notice From a random word to the order in which a game's 13 points fell.
library Path {
    /// @notice A uniform rank below `paths`: the first 16-bit window of the word that is in a whole run of `paths`.
    function draw(bytes32 word, uint256 paths) internal pure returns (uint256 rank) {
        // Safe: the remainder is below 2^16, and the shift stops at 256.
        unchecked {
            uint256 limit = 2 ** 16 - (2 ** 16 % paths);
            for (; ; word = keccak256(abi.encode(word))) {
                for (uint256 shift = 0; shift < 256; shift += 16) {
                    uint256 window = uint16(bytes2(word << shift));
                    if (window < limit) return window % paths;
                }
            }
        }
    }

    /// @notice The path of this rank, in lexicographic order of the loser's points, in at most 13 steps.
    /// @param rank Must be below C(13, loserPoints).
    /// @return mask Bit i is set when the loser scores point i + 1.
    /// @return maxDeficit The furthest that the winner falls behind.
    function unrank(uint256 rank, uint256 loserPoints) internal pure returns (uint256 mask, uint256 maxDeficit) {
        // Safe: the scores are at most 13, and each subtraction follows the comparison that guards it.
        unchecked {
            uint256 row = Pascal.ROW_13;
            uint256 winner = 0;
            // After the loser's last point the winner only gains, so the rest changes neither result.
            for (uint256 loser = 0; loser < loserPoints; ++loser) {
                uint256 loserLater = loserPoints - loser - 1;
                for (; ; ++winner) {
                    // The paths that give this point to the loser come first: the ways to place its later points.
                    row /= Pascal.BASE;
                    uint256 loserNow = Pascal.choose(row, loserLater);
                    if (rank < loserNow) break;
                    rank -= loserNow;
                }
                mask |= 1 << (winner + loser);
                // Each point deepens the deficit by one, so it can only pass the record by one.
                if (loser == winner + maxDeficit) ++maxDeficit;
            }
        }
    }
}
