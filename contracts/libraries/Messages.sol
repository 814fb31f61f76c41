// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice The EIP-712 struct hash of each message that the escrow accepts. The domain adds the chain and the contract.
library Messages {
    bytes32 private constant INVITATION = keccak256(
        "Invitation(bytes32 table,uint8 seat,uint32 sitting,address player,uint40 deadline)"
    );
    bytes32 private constant MOVE = keccak256("Move(bytes32 table,uint32 hand,uint8 seat,bytes32 actions,bytes cards)");
    bytes32 private constant SIGN_IN = keccak256("SignIn(bytes32 table,uint32 hand,uint8 seat)");
    bytes32 private constant ADD_RIEMANN = keccak256(
        "AddRiemann(bytes32 table,uint32 hand,uint8 seat,uint8 riemann,uint32 nonce)"
    );
    bytes32 private constant REMOVE_RIEMANN = keccak256(
        "RemoveRiemann(bytes32 table,uint32 hand,uint8 seat,uint32 nonce)"
    );

    /// @param sitting How many players the seat has had, so an invitation seats one player once.
    function invitation(
        bytes32 table,
        uint256 seat,
        uint32 sitting,
        address player,
        uint40 deadline
    ) internal pure returns (bytes32) {
        return keccak256(abi.encode(INVITATION, table, seat, sitting, player, deadline));
    }

    /// @param actions The hand's actions up to and including this move.
    /// @param cards Every card that the seat had been shown when it chose the move.
    function move(
        bytes32 table,
        uint32 hand,
        uint256 seat,
        bytes calldata actions,
        bytes memory cards
    ) internal pure returns (bytes32) {
        return keccak256(abi.encode(MOVE, table, hand, seat, keccak256(actions), keccak256(cards)));
    }

    function signIn(bytes32 table, uint32 hand, uint256 seat) internal pure returns (bytes32) {
        return keccak256(abi.encode(SIGN_IN, table, hand, seat));
    }

    /// @param nonce How many signed Riemann changes the table has had, since several may precede one hand.
    function addRiemann(
        bytes32 table,
        uint32 hand,
        uint256 seat,
        uint256 riemann,
        uint32 nonce
    ) internal pure returns (bytes32) {
        return keccak256(abi.encode(ADD_RIEMANN, table, hand, seat, riemann, nonce));
    }

    function removeRiemann(bytes32 table, uint32 hand, uint256 seat, uint32 nonce) internal pure returns (bytes32) {
        return keccak256(abi.encode(REMOVE_RIEMANN, table, hand, seat, nonce));
    }
}
