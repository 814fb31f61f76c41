// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ITableEscrow} from "../../../contracts/interfaces/ITableEscrow.sol";
import {Jbit} from "../../../contracts/Jbit.sol";
import {SEAT_COUNT} from "../../../contracts/libraries/Seats.sol";
import {TableEscrow} from "../../../contracts/TableEscrow.sol";
import {vm} from "./support/Cheats.sol";
import {EscrowHandler, owedTo, TABLES} from "./support/EscrowHandler.sol";

/// @notice The escrow's invariants. The handler checks two more in each settlement: Bounded loss and Single use.
contract TableEscrowTest {
    struct FuzzSelector {
        address target;
        bytes4[] selectors;
    }

    EscrowHandler private handler;
    TableEscrow private escrow;
    Jbit private token;

    function setUp() external {
        handler = EscrowHandler(vm.deployCode("EscrowHandler.sol:EscrowHandler", ""));
        (escrow, token) = (handler.ESCROW(), handler.TOKEN());
    }

    /// @dev forge calls this and `targetSelectors` to learn what it may call.
    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(handler);
    }

    function targetSelectors() external view returns (FuzzSelector[] memory targets) {
        targets = new FuzzSelector[](1);
        targets[0] = FuzzSelector(address(handler), new bytes4[](1));
        targets[0].selectors[0] = handler.step.selector;
    }

    /// @notice Each table owes its humans just what was paid into it. So Riemann makes and destroys no jbit, no table
    /// pays from another's jbits, and the contract's balance is what it owes.
    function invariant_Solvency() external view {
        uint256 total;
        for (uint256 id; id < TABLES; ++id) {
            ITableEscrow.TableView memory table = escrow.getTable(bytes32(id));
            uint256 owed;
            for (uint256 seat; seat < SEAT_COUNT; ++seat) owed += owedTo(table.seats[seat]);
            vm.assertEq(owed, handler.paidIn(bytes32(id)), "what a table owes");
            total += owed;
        }
        vm.assertEq(token.balanceOf(address(escrow)), total, "the contract's balance");
    }

    /// @notice An hour from now, any player can take all that is theirs, with no help from anyone.
    function invariant_Exit() external {
        for (uint256 id; id < TABLES; ++id) {
            ITableEscrow.TableView memory table = escrow.getTable(bytes32(id));
            for (uint256 seat; seat < SEAT_COUNT; ++seat) {
                address player = table.seats[seat].player;
                if (player == address(0)) continue;
                uint256 snapshot = vm.snapshotState();
                uint256 expected = token.balanceOf(player) + owedTo(table.seats[seat]);
                vm.warp(vm.getBlockTimestamp() + 1 hours);
                vm.prank(player);
                escrow.leaveTable(bytes32(id));
                vm.assertEq(token.balanceOf(player), expected, "what a leaver is paid");
                vm.revertToStateAndDelete(snapshot);
            }
        }
    }

    /// @notice The invariants would hold of a handler that never got as far as a hand.
    function test_StepsReachEveryKindOfEvent() external {
        for (uint256 seed; seed < 600; ++seed) handler.step(bytes32(seed));
        string[8] memory kinds = ["leave", "top-up", "void", "held", "abits", "showdown", "fold", "borrowed signature"];
        for (uint256 i; i < kinds.length; ++i) vm.assertTrue(handler.seen(kinds[i]) > 0, kinds[i]);
    }
}
