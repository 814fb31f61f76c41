// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";

/// @notice A short list of cards in one word, a byte each.
///
///     255  248 247  240         7      0
///     | first | second | ... | length |
type Cards is uint256;

using CardsLib for Cards global;

/// @dev A seat sees at most 10 cards, so the unchecked arithmetic stays small and the cards never reach the length.
library CardsLib {
    function get(Cards cards, uint256 index) internal pure returns (uint256 card) {
        unchecked {
            return (Cards.unwrap(cards) << (8 * index)) >> 248;
        }
    }

    function append(Cards cards, uint256 card) internal pure returns (Cards) {
        uint256 word = Cards.unwrap(cards);
        unchecked {
            return Cards.wrap(word + ((card << 248) >> (8 * (word & 0xff))) + 1);
        }
    }

    function toBytes(Cards cards) internal pure returns (bytes memory) {
        return Bytes.splice(abi.encode(cards), 0, Cards.unwrap(cards) & 0xff);
    }
}
