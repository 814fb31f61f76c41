// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Seats} from "../libraries/Seats.sol";

enum Phase {
    Unopened,
    BetweenHands,
    AwaitingWord,
    Playing,
    Closed
}

/// @notice The types, events and errors of the escrow. Amounts are cents, and arrays of five go by seat.
interface ITableEscrow {
    struct VrfConfig {
        address coordinator;
        bytes32 keyHash;
        uint256 subscription;
        uint16 confirmations;
        /// @dev Whether the subscription pays in the chain's own coin instead of LINK.
        bool nativePayment;
    }

    /// @notice An ECDSA signature in the compact form of ERC-2098. All zero stands for none.
    struct Signature {
        bytes32 r;
        bytes32 vs;
    }

    struct Invitation {
        uint8 seat;
        uint40 deadline;
        Signature signature;
    }

    /// @notice An ERC-2612 permit for the amount of the call. Leave it zero to spend an allowance.
    struct Permit {
        uint256 deadline;
        uint8 v;
        bytes32 r;
        bytes32 s;
    }

    struct Deal {
        /// @dev One more than the table's last hand, so a call that is sent twice deals once.
        uint32 hand;
        bytes32 saltHash;
        Seats seats;
        /// @dev Needed for each of `seats` that is away.
        Signature[5] signIns;
    }

    struct Settlement {
        uint32 hand;
        bytes32 salt;
        bytes actions;
        /// @dev Each human's signature on their last action that is not `away`.
        Signature[5] signatures;
    }

    struct SeatView {
        /// @dev Zero for a free seat and for Riemann's.
        address player;
        address key;
        /// @dev How many players the seat has had, the present one included.
        uint32 sitting;
        /// @dev During a hand, the stack from before it.
        uint48 stack;
        uint48 held;
        uint48 abits;
        /// @dev Paid in during the present hand; joins the stack when it ends.
        uint48 topUp;
    }

    /// @dev `hand` and the fields from `deadline` to `word` are those of the latest hand, which may be over.
    struct TableView {
        Phase phase;
        uint32 hand;
        uint40 deadline;
        uint8 button;
        Seats dealtIn;
        bytes32 saltHash;
        uint256 requestId;
        bytes32 word;
        Seats away;
        Seats leaving;
        /// @dev Riemann's seat and that of the human who added it, or 5 for both.
        uint8 riemann;
        uint8 sponsor;
        uint32 riemannNonce;
        SeatView[5] seats;
    }

    event TableOpened(bytes32 indexed table);
    event TableClosed(bytes32 indexed table);
    event Seated(bytes32 indexed table, address indexed player, uint8 seat, address key, uint256 amount);
    event ToppedUp(bytes32 indexed table, address indexed player, uint8 seat, uint256 amount);
    event KeyChanged(bytes32 indexed table, address indexed player, uint8 seat, address key);
    event LeaveRequested(bytes32 indexed table, address indexed player, uint8 seat);
    event CashedOut(bytes32 indexed table, address indexed player, uint8 seat, uint256 amount);
    event RiemannAdded(bytes32 indexed table, uint8 seat, uint8 riemann, Signature signature);
    /// @notice A human asked for Riemann to go. `RiemannLeft` follows, as it does whenever Riemann goes.
    event RiemannRemoved(bytes32 indexed table, uint8 seat, Signature signature);
    event RiemannLeft(bytes32 indexed table);
    event SignedIn(bytes32 indexed table, uint32 indexed hand, uint8 seat, Signature signature);
    /// @param stacks Every seat's stack, dealt in or not.
    event HandDealt(
        bytes32 indexed table,
        uint32 indexed hand,
        bytes32 saltHash,
        uint256 requestId,
        uint40 deadline,
        uint8 button,
        Seats dealtIn,
        uint8 riemann,
        uint48[5] stacks
    );
    /// @param reason The revert data of the deal that followed a settlement.
    event DealFailed(bytes32 indexed table, uint32 indexed hand, bytes reason);
    event WordReceived(bytes32 indexed table, uint32 indexed hand, bytes32 word);
    /// @notice A word came for a hand that is void or already has one.
    event WordIgnored(uint256 indexed requestId);
    /// @notice The amounts are those after the abit ledger, before any top-up joins and before anyone leaves.
    event HandSettled(
        bytes32 indexed table,
        uint32 indexed hand,
        bytes32 salt,
        bytes actions,
        Signature[5] signatures,
        uint48[5] stacks,
        uint48[5] held,
        uint48[5] abits
    );
    event HandVoided(bytes32 indexed table, uint32 indexed hand);

    error ZeroAddress();
    error OnlyDealer(address caller);
    error OnlyCoordinator(address caller);

    error TableExists(bytes32 table);
    error TableNotOpen();
    error NoSuchSeat(uint256 seat);
    error SeatTaken(uint256 seat);
    /// @notice No human has the seat.
    error SeatEmpty(uint256 seat);
    error AlreadySeated(address player, uint256 seat);
    error NotSeated(address player);
    error InvitationExpired(uint256 deadline);
    error BadInvitation(address player, uint256 seat);
    error AmountOutOfRange(uint256 amount, uint256 least, uint256 most);

    error RiemannAlreadySeated(uint256 seat);
    error RiemannNotSeated();

    error HandInProgress(uint32 hand);
    error WrongHandNumber(uint32 given, uint32 next);
    /// @notice A hand takes two to five of the seats 0 to 4.
    error BadLineUp(Seats seats);
    error StackBelowAnte(uint256 seat, uint256 stack);
    error SeatAway(uint256 seat);

    /// @notice The hand is settled, void, or not dealt yet.
    error HandNotInProgress(uint32 hand);
    error WordNotReceived(uint32 hand);
    error HandExpired(uint32 hand, uint256 deadline);
    error HandNotExpired(uint32 hand, uint256 deadline);
    error WrongSalt(bytes32 salt, bytes32 saltHash);
    error MissingSignature(uint256 seat);
    /// @notice The seat's key did not sign the message that the contract worked out.
    error BadSignature(uint256 seat);
}
