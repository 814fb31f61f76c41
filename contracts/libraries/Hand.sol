// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Actions} from "./Actions.sol";
import {Amounts} from "./Amounts.sol";
import {Bets} from "./Betting.sol";
import {Cards} from "./Cards.sol";
import {Strength} from "./Strength.sol";
import {Pots} from "./Pots.sol";
import {NOBODY, SEAT_COUNT, Seats} from "./Seats.sol";

/// @notice One seat's part in a hand.
struct Player {
    /// @dev The five cards that it holds, as the set that `Strength` ranks.
    uint256 cards;
    /// @dev Every card that it has been shown, in order: the five dealt, then those drawn.
    Cards shown;
    /// @dev How many actions there were up to and including its last one that is not `away`. 0 if it made none.
    uint256 actionsVouched;
    /// @dev What it had been shown when it chose that action.
    Cards cardsVouched;
}

/// @notice A hand as it is replayed.
struct Hand {
    uint256 button;
    bytes deck;
    uint256 cardsDealt;
    uint256 actionsPlayed;
    Bets bets;
    Player[5] players;
    /// @dev Seats that had an `away` among their actions.
    Seats away;
}

/// @notice Replays a hand of five-card draw from its deck and its actions.
/// @dev Counters are unchecked because a hand uses at most 50 cards and each action is a byte of the call.
library HandLib {
    /// @notice The action at `index` is unknown, or the rules do not allow it there.
    error IllegalAction(uint256 index, uint8 action);
    /// @notice The list ends while it is still the turn of `seat`.
    error ActionsEndEarly(uint256 length, uint256 seat);
    /// @notice The hand was over after `played` actions, but the list goes on.
    error ActionsAfterEnd(uint256 played, uint256 length);

    uint256 private constant HAND_SIZE = 5;

    /// @param dealtIn Two or more seats, each with at least the ante in `stacks`.
    /// @return hand The finished hand.
    /// @return flows Who paid whom.
    function play(
        bytes memory deck,
        uint256 button,
        Seats dealtIn,
        Amounts stacks,
        bytes calldata actions
    ) internal pure returns (Hand memory hand, Amounts[5] memory flows) {
        hand.deck = deck;
        hand.button = button;
        hand.bets.postAntes(stacks, dealtIn);
        _deal(hand, dealtIn);

        _bettingRound(hand, actions);
        if (hand.bets.unfolded.count() > 1) {
            _drawRound(hand, actions);
            _bettingRound(hand, actions);
        }
        if (hand.actionsPlayed != actions.length) revert ActionsAfterEnd(hand.actionsPlayed, actions.length);
        flows = _showdown(hand);
    }

    function _deal(Hand memory hand, Seats dealtIn) private pure {
        uint256 players = dealtIn.count();
        uint256 seat = hand.button;
        bytes memory deck = hand.deck;
        unchecked {
            uint256 dealt = players * HAND_SIZE;
            for (uint256 turn; turn < players; ++turn) {
                seat = dealtIn.next(seat);
                Player memory player = hand.players[seat];
                Cards shown;
                uint256 cards;
                for (uint256 place = turn; place < dealt; place += players) {
                    uint256 card = uint8(deck[place]);
                    shown = shown.append(card);
                    cards |= Strength.setOf(card);
                }
                (player.shown, player.cards) = (shown, cards);
            }
            hand.cardsDealt = dealt;
        }
    }

    function _bettingRound(Hand memory hand, bytes calldata actions) private pure {
        Bets memory bets = hand.bets;
        bets.openRound();
        for (uint256 seat = bets.nextToAct(hand.button); seat != NOBODY; seat = bets.nextToAct(seat)) {
            uint8 action = _takeAction(hand, seat, actions);
            if (!bets.act(seat, action)) revert IllegalAction(hand.actionsPlayed - 1, action);
        }
    }

    function _drawRound(Hand memory hand, bytes calldata actions) private pure {
        uint256 seat = hand.button;
        for (Seats waiting = hand.bets.unfolded; !waiting.isEmpty(); waiting = waiting.without(seat)) {
            seat = waiting.next(seat);
            uint8 action = _takeAction(hand, seat, actions);
            if (action <= Actions.DRAW_FIVE) _draw(hand, hand.players[seat], action);
            else if (action != Actions.AWAY) revert IllegalAction(hand.actionsPlayed - 1, action);
        }
    }

    function _draw(Hand memory hand, Player memory player, uint256 thrown) private pure {
        (Cards shown, uint256 cards, uint256 top) = (player.shown, player.cards, hand.cardsDealt);
        bytes memory deck = hand.deck;
        unchecked {
            for (uint256 position; position < HAND_SIZE; ++position) {
                if ((thrown >> position) & 1 == 0) continue;
                uint256 card = uint8(deck[top++]);
                cards ^= Strength.setOf(shown.get(position)) | Strength.setOf(card);
                shown = shown.append(card);
            }
        }
        (player.shown, player.cards, hand.cardsDealt) = (shown, cards, top);
    }

    /// @dev Reads the next action as that of `seat`, and notes what the seat's signature must cover.
    function _takeAction(Hand memory hand, uint256 seat, bytes calldata actions) private pure returns (uint8 action) {
        uint256 index = hand.actionsPlayed;
        if (index == actions.length) revert ActionsEndEarly(index, seat);
        action = uint8(actions[index]);
        unchecked {
            hand.actionsPlayed = ++index;
        }
        if (action == Actions.AWAY) {
            hand.away = hand.away.with(seat);
        } else {
            Player memory player = hand.players[seat];
            (player.actionsVouched, player.cardsVouched) = (index, player.shown);
        }
    }

    function _showdown(Hand memory hand) private pure returns (Amounts[5] memory) {
        Seats unfolded = hand.bets.unfolded;
        uint256[5] memory strengths;
        for (uint256 seat; seat < SEAT_COUNT; ++seat) {
            if (unfolded.has(seat)) strengths[seat] = Strength.ofHand(hand.players[seat].cards);
        }
        return Pots.split(hand.bets.put, unfolded, strengths, hand.button);
    }
}
