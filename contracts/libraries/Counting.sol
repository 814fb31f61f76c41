// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Pascal} from "./Pascal.sol";
import {Scores} from "./Scores.sol";

/// @notice On how many paths a custom ticket wins. This is Pascal's triangle with some cells struck out: the paths that
/// miss `avoid`, less those that miss `touch` as well.
/// @dev One word holds a column of both triangles, in cells of 16 bits. Cell j counts the paths that have missed
/// `avoid` and given the loser j points. Cell 8 + j counts those of them that have missed `touch` too.
library Counting {
    uint256 private constant SECOND_HALF = 128;
    /// @dev Picks one column's scores out of two sets, one in each half of a word. The loser has at most 6 points.
    uint256 private constant COLUMN = 0x7f | (0x7f << SECOND_HALF);
    /// @dev A product with this holds seven copies of a column's scores, 15 bits apart, so copy j has its bit j at 16j.
    uint256 private constant COPIES = (2 ** 105 - 1) / (2 ** 15 - 1);
    /// @dev The lowest bit of every cell.
    uint256 private constant CELLS = type(uint256).max / type(uint16).max;

    /// @notice The winning paths among those that go on from a game in progress, in one step for each point left.
    /// @param passed The scores that the game has passed through. It is empty before the first point.
    /// @param played The points played so far.
    /// @param loserSoFar How many of them the loser has scored.
    function winningPaths(
        uint256 loserPoints,
        uint256 touch,
        uint256 avoid,
        uint256 passed,
        uint256 played,
        uint256 loserSoFar
    ) internal pure returns (uint256) {
        if (passed & avoid != 0) return 0;
        // Safe: no count exceeds C(13, 6), so no cell carries into the next, and the second count is part of the first.
        unchecked {
            bool needsTouch = touch != 0 && passed & touch == 0;
            uint256 column = (needsTouch ? 1 | (1 << SECOND_HALF) : 1) << (16 * loserSoFar);
            uint256 open = ~(avoid | ((avoid | touch) << SECOND_HALF));
            for (uint256 shift = 8 * played; shift < 8 * Scores.POINTS;) {
                shift += 8;
                uint256 openCells = ((((open >> shift) & COLUMN) * COPIES) & CELLS) * type(uint16).max;
                column = (column * Pascal.BASE) & openCells;
            }
            return Pascal.choose(column, loserPoints) - Pascal.choose(column >> SECOND_HALF, loserPoints);
        }
    }
}
