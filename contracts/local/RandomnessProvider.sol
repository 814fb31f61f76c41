// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ILocalCasinoHost} from "./ILocalCasinoHost.sol";

/// @notice Keeps a round's bytes while its word is on the way, and hands both to the casino.
abstract contract RandomnessProvider {
    ILocalCasinoHost private immutable CASINO;
    mapping(bytes32 requestId => bytes session) private _waiting;

    error OnlyCasino(address caller);

    constructor(ILocalCasinoHost casino) {
        CASINO = casino;
    }

    function requestRandomness(bytes calldata session) external returns (bytes32 requestId) {
        if (msg.sender != address(CASINO)) revert OnlyCasino(msg.sender);
        requestId = _request();
        _waiting[requestId] = session;
    }

    function _request() internal virtual returns (bytes32 requestId);

    function _deliver(bytes32 requestId, bytes32 word) internal {
        CASINO.onRandomnessFulfilled(requestId, word, _waiting[requestId]);
    }
}
