// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice Measures the gas that a call's own code uses, far more quickly than a trace of its opcodes does.
contract GasMeter {
    address private constant NO_CODE = address(0xdead);

    error CallFailed();

    /// @dev A call to an address with no code costs what any call costs, so that much is taken off.
    function executionGas(address target, bytes calldata data) external view returns (uint256) {
        return this.gasAround(target, data) - this.gasAround(NO_CODE, data);
    }

    // solhint-disable-next-line gas-calldata-parameters
    function gasAround(address target, bytes memory data) external view returns (uint256 used) {
        bool succeeded;
        // Assembly keeps the copying of the answer out of the figure.
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            // The first call only pays for reaching the address, which costs more once in a transaction.
            pop(staticcall(0, target, 0, 0, 0, 0))
            let before := gas()
            succeeded := staticcall(gas(), target, add(data, 32), mload(data), 0, 0)
            used := sub(before, gas())
        }
        if (!succeeded) revert CallFailed();
    }
}
