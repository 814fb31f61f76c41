// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Actions} from "./Actions.sol";
import {Amounts, JBIT} from "./Amounts.sol";
import {NOBODY, NO_SEATS, SEAT_COUNT, Seats} from "./Seats.sol";

/// @notice The chips of one hand, and the betting round in progress.
struct Bets {
    /// @dev What each seat has behind.
    Amounts stacks;
    /// @dev What each seat has put in during the whole hand.
    Amounts put;
    /// @dev The most that any seat has put in. A seat owes the difference.
    uint256 level;
    Seats unfolded;
    /// @dev Unfolded seats that are not all in.
    Seats withChips;
    /// @dev Seats that have yet to answer the last bet or raise.
    Seats waiting;
    /// @dev Seats that have acted since the bet or the last full raise, and so may not raise.
    Seats acted;
    uint256 step;
    uint256 fullRaises;
}

using Betting for Bets global;

/// @notice Fixed-step betting: who acts, what is legal and what it costs.
/// @dev The arithmetic is unchecked because amounts are below 2^48 and no seat has put in more than `level`.
library Betting {
    uint256 internal constant ANTE = JBIT;
    uint256 private constant MAX_FULL_RAISES = 2;

    /// @dev Every seat in `dealtIn` must have the ante.
    function postAntes(Bets memory bets, Amounts stacks, Seats dealtIn) internal pure {
        bets.stacks = stacks;
        bets.unfolded = dealtIn;
        bets.withChips = dealtIn;
        for (uint256 seat; seat < SEAT_COUNT; ++seat) {
            if (dealtIn.has(seat)) _putIn(bets, seat, ANTE);
        }
    }

    function openRound(Bets memory bets) internal pure {
        bets.waiting = bets.withChips;
        bets.fullRaises = 0;
    }

    /// @return seat Who acts after `previous`, or NOBODY when the round is over.
    function nextToAct(Bets memory bets, uint256 previous) internal pure returns (uint256 seat) {
        if (bets.waiting.isEmpty()) return NOBODY;
        seat = bets.waiting.next(previous);
        if (bets.withChips.without(seat).isEmpty() && bets.put.get(seat) == bets.level) return NOBODY;
    }

    /// @return legal False if the rules refuse the action. The caller must then drop `bets`.
    function act(Bets memory bets, uint256 seat, uint256 action) internal pure returns (bool legal) {
        uint256 owed;
        unchecked {
            owed = bets.level - bets.put.get(seat);
        }
        bets.waiting = bets.waiting.without(seat);
        if (action == Actions.AWAY) action = owed == 0 ? Actions.CHECK : Actions.FOLD;

        if (action == Actions.FOLD) {
            bets.unfolded = bets.unfolded.without(seat);
            bets.withChips = bets.withChips.without(seat);
            return true;
        }
        if (owed == 0) return action == Actions.CHECK || _bet(bets, seat, action);
        if (action == Actions.CALL) {
            _putIn(bets, seat, owed);
            bets.acted = bets.acted.with(seat);
            return true;
        }
        return action == Actions.RAISE && _raise(bets, seat, owed);
    }

    function _bet(Bets memory bets, uint256 seat, uint256 action) private pure returns (bool legal) {
        if (action < Actions.BET_1 || action > Actions.BET_8) return false;
        unchecked {
            bets.step = JBIT << (action - Actions.BET_1);
        }
        // The next size down would already put the seat all in.
        if (action != Actions.BET_1 && bets.stacks.get(seat) <= bets.step / 2) return false;

        _putIn(bets, seat, bets.step);
        bets.acted = NO_SEATS.with(seat);
        bets.waiting = bets.withChips.without(seat);
        return true;
    }

    function _raise(Bets memory bets, uint256 seat, uint256 owed) private pure returns (bool legal) {
        uint256 stack = bets.stacks.get(seat);
        Seats others = bets.withChips.without(seat);
        if (stack <= owed || bets.fullRaises == MAX_FULL_RAISES || others.isEmpty() || bets.acted.has(seat)) {
            return false;
        }
        unchecked {
            _putIn(bets, seat, owed + bets.step);
            // A short raise must be answered, but is not counted and gives nobody a new right to raise.
            if (stack >= owed + bets.step) {
                ++bets.fullRaises;
                bets.acted = NO_SEATS.with(seat);
            }
        }
        bets.waiting = others;
        return true;
    }

    /// @dev Puts in `cents`, or the whole stack.
    function _putIn(Bets memory bets, uint256 seat, uint256 cents) private pure {
        uint256 stack = bets.stacks.get(seat);
        if (cents >= stack) {
            cents = stack;
            bets.withChips = bets.withChips.without(seat);
        }
        bets.stacks = bets.stacks.sub(seat, cents);
        bets.put = bets.put.add(seat, cents);
        bets.level = Math.max(bets.level, bets.put.get(seat));
    }
}
