// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

uint256 constant SEAT_COUNT = 5;
/// @dev Stands where a seat number is expected and there is none. No set of seats has it.
uint8 constant NOBODY = 5;

/// @notice A set of seats: bit i stands for seat i. Bits 5 to 7 are clear.
type Seats is uint8;

Seats constant NO_SEATS = Seats.wrap(0);

using SeatsLib for Seats global;

library SeatsLib {
    function has(Seats seats, uint256 seat) internal pure returns (bool) {
        return (uint256(Seats.unwrap(seats)) >> seat) & 1 != 0;
    }

    function with(Seats seats, uint256 seat) internal pure returns (Seats) {
        return Seats.wrap(Seats.unwrap(seats) | uint8(1 << seat));
    }

    function without(Seats seats, uint256 seat) internal pure returns (Seats) {
        return Seats.wrap(Seats.unwrap(seats) & ~uint8(1 << seat));
    }

    function union(Seats a, Seats b) internal pure returns (Seats) {
        return Seats.wrap(Seats.unwrap(a) | Seats.unwrap(b));
    }

    function isEmpty(Seats seats) internal pure returns (bool) {
        return Seats.unwrap(seats) == 0;
    }

    function count(Seats seats) internal pure returns (uint256) {
        // Byte n of the constant is the number of bits set in n.
        return uint8(bytes32(0x0001010201020203010202030203030401020203020303040203030403040405)[Seats.unwrap(seats)]);
    }

    /// @notice The first member above `seat`, wrapping round to `seat` itself. The set must not be empty.
    function next(Seats seats, uint256 seat) internal pure returns (uint256) {
        do {
            seat = addmod(seat, 1, SEAT_COUNT);
        } while (!has(seats, seat));
        return seat;
    }
}
