// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Counting} from "./Counting.sol";
import {Pascal} from "./Pascal.sol";
import {Path} from "./Path.sol";
import {Paytable} from "./Paytable.sol";
import {Scores} from "./Scores.sol";

/// @notice Live play. A round on a custom ticket is drawn in stretches, each from a word of its own, so the points
/// after a break do not exist while the player decides whether to cash out.
/// @dev A round's `gameState` is `abi.encode(played, mask, until, winning, remaining, count)`:
/// - `played` points have fallen, and bit i of `mask` is set when the loser scored point i + 1;
/// - `until` is the last break that the player asked for, and 13 once the game has ended;
/// - the ticket wins on `winning` of the `remaining` paths that agree with the points played;
/// - `count` is what `winning` was before the first point.
/// The six travel as separate values, because a struct in memory costs about 500 gas a call.
library Live {
    error MalformedGameState(bytes gameState);

    /// @dev The casino hands back what the facet gave it, so these checks only keep a direct call from panicking.
    function decode(
        bytes calldata gameState
    )
        internal
        pure
        returns (uint256 played, uint256 mask, uint256 until, uint256 winning, uint256 remaining, uint256 count)
    {
        if (gameState.length != 192) revert MalformedGameState(gameState);
        (played, mask, until, winning, remaining, count) = abi.decode(
            gameState,
            (uint256, uint256, uint256, uint256, uint256, uint256)
        );
        if (
            until > Scores.POINTS ||
            (mask | winning | remaining | count) >> Scores.POINTS != 0 ||
            remaining == 0 ||
            count == 0
        ) revert MalformedGameState(gameState);
    }

    /// @notice Draws one of the `remaining` paths that agree with the points in `mask`.
    function drawPath(
        uint256 loserPoints,
        uint256 mask,
        uint256 remaining,
        bytes32 word
    ) internal pure returns (uint256 path) {
        // Safe: the loser has scored no more than its total, and the remaining paths are some of those counted here.
        unchecked {
            uint256 loserLeft = loserPoints - _loserPointsIn(mask);
            // Of all the ways to place the loser's other points, those that put none among the points played rank last.
            uint256 firstRank = Pascal.choose(Pascal.ROW_13, loserLeft) - remaining;
            (uint256 rest, ) = Path.unrank(firstRank + Path.draw(word, remaining), loserLeft);
            return mask | rest;
        }
    }

    /// @notice Keeps a drawn path as far as point `until`, or to its end if that much of it decides the ticket.
    function keep(
        uint256 loserPoints,
        uint256 touch,
        uint256 avoid,
        uint256 path,
        uint256 until
    ) internal pure returns (uint256 played, uint256 mask, uint256 winning, uint256 remaining) {
        // Safe: `until` is at most 13, and the loser scores no more than its total.
        unchecked {
            mask = path & ((1 << until) - 1);
            uint256 loserSoFar = _loserPointsIn(mask);
            winning = Counting.winningPaths(loserPoints, touch, avoid, Scores.along(mask, until), until, loserSoFar);
            remaining = Pascal.choose(Pascal.BASE ** (Scores.POINTS - until), loserPoints - loserSoFar);
            if (winning == 0) return (Scores.POINTS, path, 0, 1);
            if (winning == remaining) return (Scores.POINTS, path, 1, 1);
            return (until, mask, winning, remaining);
        }
    }

    /// @notice A ticket's prize times its chance. This is the cash-out, the forfeit quote and the final payout.
    function valueDown(
        uint256 wager,
        uint256 loserPoints,
        uint256 winning,
        uint256 remaining,
        uint256 count
    ) internal pure returns (uint256) {
        uint256 paths = Pascal.choose(Pascal.ROW_13, loserPoints);
        // The prize is worked out even for a lost ticket, so that a wager that is too large is always refused.
        uint256 prize = Paytable.payoutDown(wager, count, paths);
        if (winning == remaining) return prize;
        // Safe: each count is below 2^16.
        unchecked {
            return Paytable.payoutDown(wager, count * remaining, paths * winning);
        }
    }

    /// @dev Counts the set bits without a loop. Four copies of the mask, 15 bits apart, put each of its bits at the
    /// foot of a hex digit once, and a number leaves the same remainder by 15 as the sum of its hex digits.
    function _loserPointsIn(uint256 mask) private pure returns (uint256) {
        // Safe: a mask has 13 bits.
        unchecked {
            return ((mask * (1 + 2 ** 15 + 2 ** 30 + 2 ** 45)) & 0x111111111111111) % 15;
        }
    }
}
