// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ITableEscrow, Phase} from "../interfaces/ITableEscrow.sol";
import {Ledger} from "./Ledger.sol";
import {Amounts} from "./Amounts.sol";
import {NOBODY, SEAT_COUNT, Seats} from "./Seats.sol";

struct Seat {
    address key;
    address player;
    uint32 sitting;
}

/// @notice A table in storage. `ITableEscrow.TableView` describes the fields. Those up to `riemannNonce` share a slot.
struct Table {
    Phase phase;
    uint32 hand;
    uint40 deadline;
    uint8 button;
    Seats dealtIn;
    Seats humans;
    Seats away;
    Seats leaving;
    uint8 riemann;
    uint8 sponsor;
    uint32 riemannNonce;
    bytes32 saltHash;
    uint256 requestId;
    bytes32 word;
    Ledger ledger;
    Amounts topUps;
    Seat[5] seats;
}

using Tables for Table global;

/// @notice Questions about a table. Nothing here changes one.
library Tables {
    function inHand(Table storage table) internal view returns (bool) {
        return table.phase == Phase.AwaitingWord || table.phase == Phase.Playing;
    }

    /// @dev A settlement needs this false and a void needs it true, so no block allows both.
    function isExpired(Table storage table) internal view returns (bool) {
        return block.timestamp >= table.deadline;
    }

    /// @notice The jbits that the human in `seat` would be paid on leaving.
    function owedTo(Table storage table, uint256 seat) internal view returns (uint256) {
        return table.ledger.stacks.plus(table.ledger.held).plus(table.topUps).get(seat);
    }

    /// @return The player's seat, or NOBODY.
    function findSeat(Table storage table, address player) internal view returns (uint8) {
        Seats humans = table.humans;
        for (uint8 seat; seat < SEAT_COUNT; ++seat) {
            if (humans.has(seat) && table.seats[seat].player == player) return seat;
        }
        return NOBODY;
    }

    function seatOf(Table storage table, address player) internal view returns (uint8 seat) {
        seat = findSeat(table, player);
        if (seat == NOBODY) revert ITableEscrow.NotSeated(player);
    }

    function checkOpen(Table storage table) internal view {
        if (table.phase == Phase.Unopened || table.phase == Phase.Closed) revert ITableEscrow.TableNotOpen();
    }

    function checkBetweenHands(Table storage table) internal view {
        checkOpen(table);
        if (table.phase != Phase.BetweenHands) revert ITableEscrow.HandInProgress(table.hand);
    }

    function checkInProgress(Table storage table, uint32 hand) internal view {
        if (!inHand(table) || table.hand != hand) revert ITableEscrow.HandNotInProgress(hand);
    }

    function checkFree(Table storage table, uint256 seat) internal view {
        if (seat >= SEAT_COUNT) revert ITableEscrow.NoSuchSeat(seat);
        if (table.humans.has(seat) || table.riemann == seat) revert ITableEscrow.SeatTaken(seat);
    }

    function checkHuman(Table storage table, uint256 seat) internal view {
        if (!table.humans.has(seat)) revert ITableEscrow.SeatEmpty(seat);
    }

    function toView(Table storage table) internal view returns (ITableEscrow.TableView memory result) {
        result.phase = table.phase;
        result.hand = table.hand;
        result.deadline = table.deadline;
        result.button = table.button;
        result.dealtIn = table.dealtIn;
        result.away = table.away;
        result.leaving = table.leaving;
        result.riemann = table.riemann;
        result.sponsor = table.sponsor;
        result.riemannNonce = table.riemannNonce;
        result.saltHash = table.saltHash;
        result.requestId = table.requestId;
        result.word = table.word;
        for (uint256 i; i < SEAT_COUNT; ++i) {
            ITableEscrow.SeatView memory seat = result.seats[i];
            seat.player = table.seats[i].player;
            seat.key = table.seats[i].key;
            seat.sitting = table.seats[i].sitting;
            seat.stack = table.ledger.stacks.get(i);
            seat.held = table.ledger.held.get(i);
            seat.abits = table.ledger.abits.get(i);
            seat.topUp = table.topUps.get(i);
        }
    }
}
