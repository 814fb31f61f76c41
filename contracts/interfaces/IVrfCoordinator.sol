// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice The part of Chainlink's VRF v2.5 coordinator that the escrow calls.
/// @dev Declared here because Chainlink's consumer base contract has an owner who can swap the coordinator.
interface IVrfCoordinator {
    struct RandomWordsRequest {
        bytes32 keyHash;
        uint256 subId;
        uint16 requestConfirmations;
        uint32 callbackGasLimit;
        uint32 numWords;
        bytes extraArgs;
    }

    function requestRandomWords(RandomWordsRequest calldata request) external returns (uint256 requestId);
}
