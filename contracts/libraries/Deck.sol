// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice Deck 51. A card is its place in `2d 2h 2s 3c ... As`, 0 to 50, and a deck is a rank below 51!.
library Deck {
    uint256 internal constant SIZE = 51;
    /// @dev 51!
    uint256 internal constant COUNT = 1551118753287382280224243016469303211063259720016986112000000000000;
    /// @dev Hashes from here up are drawn again, since they would favour the low ranks.
    uint256 private constant FAIR_LIMIT = type(uint256).max - (type(uint256).max % COUNT);
    bytes private constant UNSHUFFLED =
        hex"000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
        hex"202122232425262728292a2b2c2d2e2f303132";

    /// @notice The uniform deck rank that a dealer's salt and a later random word give together.
    function rankFrom(bytes32 salt, bytes32 word) internal pure returns (uint256) {
        return fairRank(keccak256(abi.encode(salt, word)));
    }

    function fairRank(bytes32 hash) internal pure returns (uint256) {
        while (uint256(hash) >= FAIR_LIMIT) hash = keccak256(abi.encode(hash));
        return uint256(hash) % COUNT;
    }

    /// @notice The ordering with this lexicographic rank, one card a byte, top first.
    /// @dev Each factorial digit of the rank picks one of the cards that are left, which are kept in order. In assembly
    /// because Solidity cannot slide bytes within an array: a version without it took twice the gas.
    function unrank(uint256 rank) internal pure returns (bytes memory deck) {
        deck = UNSHUFFLED;
        uint256 orderings = COUNT;
        rank %= orderings;
        // `pick` is below `left`, so every write stays within the deck.
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            let place := add(deck, 32)
            for {
                let left := SIZE
            } left {
                left := sub(left, 1)
            } {
                orderings := div(orderings, left)
                let pick := div(rank, orderings)
                rank := mod(rank, orderings)
                let card := byte(0, mload(add(place, pick)))
                mcopy(add(place, 1), place, pick)
                mstore8(place, card)
                place := add(place, 1)
            }
        }
    }
}
