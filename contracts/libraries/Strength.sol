// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice Ranks five cards with no table and no loop.
///
/// A hand is a set: card c is bit c + 1, so each rank has one hex digit (twos lowest) and each suit one bit of it.
/// A set of ranks has a 1 in the digit of each member, so the greater number is the one with the higher cards.
///
///     Strength:  107     104 103                              52 51         0
///                | category | ranks that make the combination  | kickers    |
library Strength {
    enum Category {
        HighCard,
        Pair,
        TwoPair,
        Trips,
        Straight,
        Flush,
        FullHouse,
        Quads,
        StraightFlush
    }

    uint256 private constant EVERY_RANK = 0x1111111111111;
    uint256 private constant FIVE_IN_A_ROW = 0x11111;
    uint256 private constant ACE_TO_FIVE = 0x1000000001111;

    /// @notice The set that has just this card.
    function setOf(uint256 card) internal pure returns (uint256) {
        return 2 << card;
    }

    /// @notice A number that is greater for the better hand and equal for hands that tie.
    function ofHand(uint256 hand) internal pure returns (uint256) {
        uint256 clubs = hand & EVERY_RANK;
        uint256 diamonds = (hand >> 1) & EVERY_RANK;
        uint256 hearts = (hand >> 2) & EVERY_RANK;
        uint256 spades = (hand >> 3) & EVERY_RANK;
        uint256 ranks = clubs | diamonds | hearts | spades;

        // A digit counts to at most 4, and `pairs` is not zero where one is taken from it.
        unchecked {
            uint256 counts = clubs + diamonds + hearts + spades;
            if (counts == ranks) {
                return _unpaired(ranks, ranks == clubs || ranks == diamonds || ranks == hearts || ranks == spades);
            }
            uint256 quads = (counts >> 2) & EVERY_RANK;
            if (quads != 0) return _pack(Category.Quads, quads, ranks ^ quads);

            uint256 trips = counts & (counts >> 1) & EVERY_RANK;
            uint256 pairs = ((counts >> 1) & EVERY_RANK) ^ trips;
            if (trips != 0) return _pack(pairs != 0 ? Category.FullHouse : Category.Trips, trips, ranks ^ trips);
            return _pack(pairs & (pairs - 1) != 0 ? Category.TwoPair : Category.Pair, pairs, ranks ^ pairs);
        }
    }

    function _unpaired(uint256 ranks, bool flush) private pure returns (uint256) {
        Category straight = flush ? Category.StraightFlush : Category.Straight;
        if (ranks == ACE_TO_FIVE) return _pack(straight, 0, 0);
        // The two's complement is meant to wrap: it picks out the lowest rank, which is below 2^52.
        unchecked {
            if (ranks == (ranks & (0 - ranks)) * FIVE_IN_A_ROW) return _pack(straight, ranks, 0);
        }
        return _pack(flush ? Category.Flush : Category.HighCard, ranks, 0);
    }

    function _pack(Category category, uint256 ranks, uint256 kickers) private pure returns (uint256) {
        return (uint256(category) << 104) | (ranks << 52) | kickers;
    }
}
