// SPDX-License-Identifier: MIT
pragma solidity 0.8.19;

// Brings Chainlink's coordinator, unchanged, into the build for the local chain.
// solhint-disable-next-line no-unused-import
import {VRFCoordinatorV2_5} from "@chainlink/contracts/src/v0.8/vrf/dev/VRFCoordinatorV2_5.sol";
