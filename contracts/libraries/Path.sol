// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Paytable} from "./Paytable.sol";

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
    /// @param paths C(13, loserPoints), which `rank` must be below.
    /// @return mask Bit i is set when the loser scores point i + 1.
    /// @return maxDeficit The furthest that the winner falls behind.
    function unrank(
        uint256 rank,
        uint256 loserPoints,
        uint256 paths
    ) internal pure returns (uint256 mask, uint256 maxDeficit) {
        // Safe: rank < paths and loserPoints <= pointsLeft hold at every step, and the deficit is within 13 of 0.
        unchecked {
            int256 deficit = 0;
            // After the loser's last point the winner only gains, so the rest changes neither result.
            for (uint256 pointsLeft = Paytable.POINTS; loserPoints != 0; --pointsLeft) {
                // Of the paths still possible, these give the next point to the loser, and they come first.
                uint256 loserNext = (paths * loserPoints) / pointsLeft;
                if (rank < loserNext) {
                    paths = loserNext;
                    mask |= (1 << Paytable.POINTS) >> pointsLeft;
                    --loserPoints;
                    if (++deficit > int256(maxDeficit)) maxDeficit = uint256(deficit);
                } else {
                    paths -= loserNext;
                    rank -= loserNext;
                    --deficit;
                }
            }
        }
    }
}
