// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

/// @notice The house's bankroll in one token. The casino draws winnings from it.
contract LocalVault {
    IERC20 public asset;

    constructor(IERC20 token, address casino) {
        asset = token;
        token.approve(casino, type(uint256).max);
    }
}
