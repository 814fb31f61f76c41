// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice An action is one byte and names no seat, since the rules say whose turn it is.
///
///     0x00 to 0x1f   draw: bit i throws the seat's i-th card in dealt order
///     0x20 to 0x24   check, call, raise, fold, away
///     0x30 to 0x33   bet 1, 2, 4, 8
library Actions {
    uint256 internal constant DRAW_FIVE = 0x1f;
    uint256 internal constant CHECK = 0x20;
    uint256 internal constant CALL = 0x21;
    uint256 internal constant RAISE = 0x22;
    uint256 internal constant FOLD = 0x23;
    uint256 internal constant AWAY = 0x24;
    uint256 internal constant BET_1 = 0x30;
    uint256 internal constant BET_8 = 0x33;
}
