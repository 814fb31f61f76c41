// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice The cheat codes of forge that these tests use. To use another, add its signature from Foundry's reference.
interface Vm {
    function addr(uint256 key) external pure returns (address);
    function assertEq(uint256 left, uint256 right, string calldata why) external pure;
    function assertEq(bytes calldata left, bytes calldata right, string calldata why) external pure;
    function assertLe(uint256 left, uint256 right, string calldata why) external pure;
    function assertTrue(bool condition, string calldata why) external pure;
    function deployCode(string calldata artifact, bytes calldata arguments) external returns (address);
    function expectPartialRevert(bytes4 selector) external;
    function getBlockTimestamp() external view returns (uint256);
    function prank(address sender) external;
    function revertToStateAndDelete(uint256 snapshot) external returns (bool);
    function signCompact(uint256 key, bytes32 digest) external pure returns (bytes32 r, bytes32 vs);
    function snapshotState() external returns (uint256);
    function store(address target, bytes32 slot, bytes32 value) external;
    function warp(uint256 timestamp) external;
}

Vm constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));

/// @notice Any number of choices from one fuzzed seed.
struct Dice {
    bytes32 state;
}

using {roll} for Dice global;

/// @return A number below `bound`.
function roll(Dice memory dice, uint256 bound) pure returns (uint256) {
    dice.state = keccak256(abi.encode(dice.state));
    return uint256(dice.state) % bound;
}
