// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Ledger} from "../../libraries/Ledger.sol";
import {Amounts} from "../../libraries/Amounts.sol";
import {Deck} from "../../libraries/Deck.sol";
import {Strength} from "../../libraries/Strength.sol";
import {Pots} from "../../libraries/Pots.sol";
import {Hand, HandLib} from "../../libraries/Hand.sol";
import {NOBODY, SEAT_COUNT, Seats} from "../../libraries/Seats.sol";

/// @notice Lets tests call the escrow's libraries with any deck, and meter them.
contract PokerHarness {
    struct Record {
        uint256 deckRank;
        uint8 button;
        Seats dealtIn;
        uint8 riemann;
        uint48[5] stacks;
        uint48[5] held;
        uint48[5] abits;
        bytes actions;
    }

    struct Result {
        uint256[5] hands;
        uint48[5] put;
        uint48[5][5] flows;
        uint48[5] stacks;
        uint48[5] held;
        uint48[5] abits;
    }

    Ledger private _ledger;

    /// @return outputs What `play` returned or reverted with, for each record.
    function playAll(Record[] calldata records) external returns (bytes[] memory outputs) {
        outputs = new bytes[](records.length);
        for (uint256 i; i < records.length; ++i) {
            try this.play(records[i]) returns (Result memory result) {
                outputs[i] = abi.encode(result);
            } catch (bytes memory reason) {
                outputs[i] = reason;
            }
        }
    }

    function play(Record calldata record) external returns (Result memory result) {
        Amounts stacks = _pack(record.stacks);
        (Hand memory hand, Amounts[5] memory flows) = HandLib.play(
            Deck.unrank(record.deckRank),
            record.button,
            record.dealtIn,
            stacks,
            record.actions
        );
        _ledger = Ledger(Pots.pay(stacks, flows), _pack(record.held), _pack(record.abits));
        if (record.riemann != NOBODY) _ledger.book(flows, record.riemann);

        for (uint256 seat; seat < SEAT_COUNT; ++seat) {
            result.hands[seat] = hand.players[seat].cards;
            result.flows[seat] = flows[seat].toArray();
        }
        result.put = hand.bets.put.toArray();
        result.stacks = _ledger.stacks.toArray();
        result.held = _ledger.held.toArray();
        result.abits = _ledger.abits.toArray();
    }

    function unrank(uint256 rank) external view returns (bytes memory deck, uint256 gas) {
        gas = gasleft();
        deck = Deck.unrank(rank);
        gas -= gasleft();
    }

    /// @return values The strength of each hand of five card bytes.
    /// @return mostGas The most that one of them took, from its bytes to its strength.
    function strengths(bytes5[] calldata hands) external view returns (uint256[] memory values, uint256 mostGas) {
        values = new uint256[](hands.length);
        for (uint256 i; i < hands.length; ++i) {
            uint256 gas = gasleft();
            bytes5 cards = hands[i];
            values[i] = Strength.ofHand(
                Strength.setOf(uint8(cards[0])) |
                    Strength.setOf(uint8(cards[1])) |
                    Strength.setOf(uint8(cards[2])) |
                    Strength.setOf(uint8(cards[3])) |
                    Strength.setOf(uint8(cards[4]))
            );
            gas -= gasleft();
            if (gas > mostGas) mostGas = gas;
        }
    }

    function rankFrom(bytes32 salt, bytes32 word) external pure returns (uint256) {
        return Deck.rankFrom(salt, word);
    }

    function fairRank(bytes32 hash) external pure returns (uint256) {
        return Deck.fairRank(hash);
    }

    function _pack(uint48[5] calldata array) private pure returns (Amounts amounts) {
        for (uint256 seat; seat < SEAT_COUNT; ++seat) amounts = amounts.add(seat, array[seat]);
    }
}
