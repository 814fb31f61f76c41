// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice A game that gives whatever answers a test has set, to reach each of the casino's checks.
contract ScriptedGame {
    mapping(bytes4 selector => bytes) private _answers;
    mapping(bytes32 callHash => bool) private _refused;

    error Refused();

    function answer(bytes4 selector, bytes calldata data) external {
        _answers[selector] = data;
    }

    function refuse(bytes calldata call) external {
        _refused[keccak256(call)] = true;
    }

    // solhint-disable-next-line payable-fallback, no-complex-fallback
    fallback(bytes calldata call) external returns (bytes memory) {
        if (_refused[keccak256(call)]) revert Refused();
        return _answers[msg.sig];
    }
}
