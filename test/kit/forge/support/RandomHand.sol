// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ITableEscrow} from "../../../../contracts/interfaces/ITableEscrow.sol";
import {Actions} from "../../../../contracts/libraries/Actions.sol";
import {Amounts} from "../../../../contracts/libraries/Amounts.sol";
import {Bets} from "../../../../contracts/libraries/Betting.sol";
import {Deck} from "../../../../contracts/libraries/Deck.sol";
import {NOBODY, SEAT_COUNT, Seats} from "../../../../contracts/libraries/Seats.sol";
import {Dice} from "./Cheats.sol";

/// @notice A hand as it was played off chain, with what each seat has to sign.
struct PlayedHand {
    bytes actions;
    Bets bets;
    bytes deck;
    uint256 dealt;
    bytes[5] shown;
    /// @dev The actions up to the seat's last own move, and the cards that it had seen by then.
    bytes[5] signedActions;
    bytes[5] signedCards;
}

/// @notice Plays a hand with random legal moves. It asks the escrow's own `Betting` what is legal, so it tests the
/// money and the signatures. The rules themselves are held to the SDK in test/contracts/escrow/rules.test.ts.
library RandomHand {
    /// @dev Check, call and raise come up more often, so that many hands reach a showdown.
    bytes private constant BETTING_MOVES = hex"20202021212121222223243031323330";

    function play(
        ITableEscrow.TableView memory table,
        bytes32 salt,
        Dice memory dice
    ) internal pure returns (PlayedHand memory hand) {
        Amounts stacks;
        for (uint256 i; i < SEAT_COUNT; ++i) stacks = stacks.add(i, table.seats[i].stack);
        hand.bets.postAntes(stacks, table.dealtIn);
        hand.deck = Deck.unrank(Deck.rankFrom(salt, table.word));
        uint256 seat = table.button;
        while (hand.dealt < 5 * table.dealtIn.count()) _dealTo(hand, seat = table.dealtIn.next(seat));

        _bettingRound(hand, table.button, dice);
        if (hand.bets.unfolded.count() == 1) return hand;
        for (Seats waiting = hand.bets.unfolded; !waiting.isEmpty(); waiting = waiting.without(seat)) {
            seat = waiting.next(waiting.count() == hand.bets.unfolded.count() ? table.button : seat);
            uint256 thrown = dice.roll(Actions.DRAW_FIVE + 1);
            _record(hand, seat, thrown);
            for (; thrown != 0; thrown &= thrown - 1) _dealTo(hand, seat);
        }
        _bettingRound(hand, table.button, dice);
    }

    function _bettingRound(PlayedHand memory hand, uint256 button, Dice memory dice) private pure {
        hand.bets.openRound();
        uint256 seat = hand.bets.nextToAct(button);
        while (seat != NOBODY) {
            uint8 action = uint8(BETTING_MOVES[dice.roll(BETTING_MOVES.length)]);
            // A refused move spoils the bets, so it is tried on a copy.
            Bets memory copy = abi.decode(abi.encode(hand.bets), (Bets));
            if (!copy.act(seat, action)) continue;
            hand.bets = copy;
            _record(hand, seat, action);
            seat = copy.nextToAct(seat);
        }
    }

    function _dealTo(PlayedHand memory hand, uint256 seat) private pure {
        hand.shown[seat] = bytes.concat(hand.shown[seat], hand.deck[hand.dealt++]);
    }

    function _record(PlayedHand memory hand, uint256 seat, uint256 action) private pure {
        hand.actions = bytes.concat(hand.actions, bytes1(uint8(action)));
        if (action != Actions.AWAY)
            (hand.signedActions[seat], hand.signedCards[seat]) = (hand.actions, hand.shown[seat]);
    }
}
