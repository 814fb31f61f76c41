// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Dice} from "./Cheats.sol";

/// @notice A custom ticket, counted by walking every path. It shares no code with the facet.
struct NaiveTicket {
    uint256 loserPoints;
    uint256 touch;
    uint256 avoid;
}

using NaiveTickets for NaiveTicket global;

library NaiveTickets {
    uint256 private constant POINTS = 13;

    /// @notice Up to three scores to touch and three to avoid. The ticket may be one that is not sold.
    function any(Dice memory dice) internal pure returns (NaiveTicket memory ticket) {
        ticket.loserPoints = 2 + dice.roll(5);
        for (uint256 left = dice.roll(4); left > 0; --left) ticket.touch |= _anyScore(dice, ticket.loserPoints);
        for (uint256 left = dice.roll(4); left > 0; --left) ticket.avoid |= _anyScore(dice, ticket.loserPoints);
    }

    function anySold(Dice memory dice) internal pure returns (NaiveTicket memory ticket) {
        do ticket = any(dice); while (!ticket.isSold());
    }

    function isSold(NaiveTicket memory ticket) internal pure returns (bool) {
        (uint256 winning, uint256 paths) = ticket.count(0, 0);
        return paths <= 100 * winning && 100 * winning <= 95 * paths;
    }

    function gameData(NaiveTicket memory ticket, uint256 until) internal pure returns (bytes memory) {
        return abi.encode(ticket.loserPoints, ticket.touch, ticket.avoid, until);
    }

    /// @notice Of the paths whose first `played` points are those of `mask`, how many win and how many there are.
    function count(
        NaiveTicket memory ticket,
        uint256 played,
        uint256 mask
    ) internal pure returns (uint256 winning, uint256 paths) {
        uint256 lost;
        uint256 passed;
        for (uint256 point; point < played; ++point) {
            lost += (mask >> point) & 1;
            passed |= _score(point + 1, lost);
        }
        return _walk(ticket, played, lost, passed);
    }

    function _walk(
        NaiveTicket memory ticket,
        uint256 played,
        uint256 lost,
        uint256 passed
    ) private pure returns (uint256 winning, uint256 paths) {
        // Checked arithmetic would triple the time, and no number here is above 2^13.
        unchecked {
            if (lost > ticket.loserPoints || played - lost > POINTS - ticket.loserPoints) return (0, 0);
            passed |= _score(played, lost);
            if (played == POINTS) {
                bool wins = passed & ticket.avoid == 0 && (ticket.touch == 0 || passed & ticket.touch != 0);
                return (wins ? 1 : 0, 1);
            }
            (winning, paths) = _walk(ticket, played + 1, lost, passed);
            (uint256 moreWinning, uint256 morePaths) = _walk(ticket, played + 1, lost + 1, passed);
            return (winning + moreWinning, paths + morePaths);
        }
    }

    function _anyScore(Dice memory dice, uint256 loserPoints) private pure returns (uint256) {
        uint256 lost = dice.roll(loserPoints + 1);
        uint256 played = lost + dice.roll(POINTS - loserPoints + 1);
        return played == 0 || played == POINTS ? 0 : _score(played, lost);
    }

    function _score(uint256 played, uint256 lost) private pure returns (uint256) {
        unchecked {
            return 1 << (8 * played + lost);
        }
    }
}
