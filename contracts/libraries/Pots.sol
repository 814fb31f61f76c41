// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Amounts} from "./Amounts.sol";
import {NO_SEATS, SEAT_COUNT, Seats} from "./Seats.sol";

/// @notice Splits the chips into pots and gives every cent a payer and a payee.
/// @dev `flows[i].get(j)` is what seat i paid seat j. The arithmetic is unchecked because amounts are below 2^48,
/// and each subtraction takes a number from one that is at least as great.
library Pots {
    /// @param strengths Each unfolded seat's hand, as `Strength` ranks it.
    function split(
        Amounts put,
        Seats unfolded,
        uint256[5] memory strengths,
        uint256 button
    ) internal pure returns (Amounts[5] memory flows) {
        uint256 floor;
        while (true) {
            (uint256 level, Seats winners) = _nextPot(put, unfolded, strengths, floor);
            if (winners.isEmpty()) return flows;
            _payPot(flows, put, floor, level, winners, button);
            floor = level;
        }
    }

    /// @notice The stacks from before the hand, less each seat's row, plus its column.
    function pay(Amounts stacks, Amounts[5] memory flows) internal pure returns (Amounts) {
        for (uint256 payer; payer < SEAT_COUNT; ++payer) {
            Amounts row = flows[payer];
            stacks = stacks.plus(row).sub(payer, row.total());
        }
        return stacks;
    }

    /// @dev The pot above `floor` closes at the least total of the unfolded seats that put in more than `floor`.
    function _nextPot(
        Amounts put,
        Seats unfolded,
        uint256[5] memory strengths,
        uint256 floor
    ) private pure returns (uint256 level, Seats winners) {
        level = type(uint256).max;
        uint256 best;
        for (uint256 seat; seat < SEAT_COUNT; ++seat) {
            uint256 total = put.get(seat);
            if (total <= floor || !unfolded.has(seat)) continue;
            if (total < level) level = total;
            uint256 strength = strengths[seat];
            if (strength > best) (best, winners) = (strength, NO_SEATS);
            if (strength == best) winners = winners.with(seat);
        }
    }

    /// @dev Payers hand cents to the winners in rotation. So each winner gets an equal part of a share, and the odd
    /// cents go to the winners who come after the one last paid.
    function _payPot(
        Amounts[5] memory flows,
        Amounts put,
        uint256 floor,
        uint256 level,
        Seats winners,
        uint256 button
    ) private pure {
        uint256 lastPaid = button;
        uint256 ways = winners.count();
        unchecked {
            for (uint256 turn = 1; turn <= SEAT_COUNT; ++turn) {
                uint256 payer = (button + turn) % SEAT_COUNT;
                if (winners.has(payer) || put.get(payer) <= floor) continue;
                uint256 share = Math.min(put.get(payer), level) - floor;
                uint256 payee = lastPaid;
                for (uint256 place; place < ways; ++place) {
                    payee = winners.next(payee);
                    uint256 cents = share / ways;
                    if (place < share % ways) (cents, lastPaid) = (cents + 1, payee);
                    flows[payer] = flows[payer].add(payee, cents);
                }
            }
        }
    }
}
