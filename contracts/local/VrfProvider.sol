// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {IVRFCoordinatorV2Plus} from "@chainlink/contracts/src/v0.8/vrf/dev/interfaces/IVRFCoordinatorV2Plus.sol";
import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";
import {ILocalCasinoHost} from "./ILocalCasinoHost.sol";
import {RandomnessProvider} from "./RandomnessProvider.sol";

/// @notice Gets the local casino's words from Chainlink's coordinator, which checks a proof for each.
contract VrfProvider is RandomnessProvider {
    IVRFCoordinatorV2Plus private immutable COORDINATOR;
    bytes32 private immutable KEY_HASH;
    uint256 private immutable SUBSCRIPTION;

    error OnlyCoordinator(address caller);

    constructor(
        ILocalCasinoHost casino,
        IVRFCoordinatorV2Plus coordinator,
        bytes32 keyHash,
        uint256 subscription
    ) RandomnessProvider(casino) {
        COORDINATOR = coordinator;
        KEY_HASH = keyHash;
        SUBSCRIPTION = subscription;
    }

    function rawFulfillRandomWords(uint256 requestId, uint256[] calldata words) external {
        if (msg.sender != address(COORDINATOR)) revert OnlyCoordinator(msg.sender);
        _deliver(bytes32(requestId), bytes32(words[0]));
    }

    function _request() internal override returns (bytes32) {
        VRFV2PlusClient.RandomWordsRequest memory request = VRFV2PlusClient.RandomWordsRequest({
            keyHash: KEY_HASH,
            subId: SUBSCRIPTION,
            requestConfirmations: 1,
            callbackGasLimit: 1_000_000,
            numWords: 1,
            extraArgs: VRFV2PlusClient._argsToBytes(VRFV2PlusClient.ExtraArgsV1({nativePayment: true}))
        });
        return bytes32(COORDINATOR.requestRandomWords(request));
    }
}
