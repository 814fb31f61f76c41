// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ILocalCasinoHost} from "./ILocalCasinoHost.sol";
import {RandomnessProvider} from "./RandomnessProvider.sol";

/// @notice Delivers whatever word it is told to. Left alone, it is a provider that never answers.
contract ChosenWordProvider is RandomnessProvider {
    uint256 public requests;

    constructor(ILocalCasinoHost casino) RandomnessProvider(casino) {}

    function deliver(bytes32 requestId, bytes32 word) external {
        _deliver(requestId, word);
    }

    function _request() internal override returns (bytes32) {
        return bytes32(++requests);
    }
}
