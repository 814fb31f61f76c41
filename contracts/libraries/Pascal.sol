// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice Rows of Pascal's triangle, one word each. By the binomial theorem, (2^16 + 1)^n holds C(n, k) in bits 16k
/// to 16k + 15, so a division by `BASE` turns row n into row n - 1.
library Pascal {
    uint256 internal constant BASE = 2 ** 16 + 1;
    uint256 internal constant ROW_13 = (2 ** 16 + 1) ** 13;

    /// @notice C(n, k) from row n. It is 0 for a k past the row's end, or one that has wrapped below 0.
    function choose(uint256 row, uint256 k) internal pure returns (uint256) {
        return uint16(row >> (k << 4));
    }
}
