// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

/// @notice A wallet that is a contract. Its owner pays the gas, and signs for it by ERC-1271.
contract ContractWallet is IERC1271 {
    address private immutable OWNER = msg.sender;

    event Executed(bool success);

    error OnlyOwner();

    /// @dev As in wallets that are in wide use, a call that fails does not fail the transaction.
    function execute(address to, bytes calldata data) external {
        if (msg.sender != OWNER) revert OnlyOwner();
        // solhint-disable-next-line avoid-low-level-calls
        (bool success, ) = to.call(data);
        emit Executed(success);
    }

    /// @param signature The owner's 65 bytes, followed by anything.
    function isValidSignature(bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        return ECDSA.recover(hash, signature[:65]) == OWNER ? this.isValidSignature.selector : bytes4(0);
    }
}
