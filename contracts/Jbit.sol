// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Permit.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {JBIT} from "./libraries/Amounts.sol";

/// @title Jbit
/// @notice Play money, worth nothing. Jbits come only from an opening claim and from the recovery timer.
/// @dev What the timer has earned is minted before any change to a balance, and on `recover`. So the timer always
/// runs against the balance that the address really had.
contract Jbit is ERC20Permit {
    struct Account {
        bool claimed;
        /// @dev How many tables the address sits at. The timer stands still unless this is 0.
        uint64 tables;
        /// @dev When the period that is now running began.
        uint64 since;
    }

    /// @notice The opening claim, and the balance at which the timer stops.
    uint256 public constant OPENING_BALANCE = 8 * JBIT;
    /// @notice The timer adds one jbit in this many seconds.
    uint256 public constant RECOVERY_PERIOD = 310;

    /// @notice The escrow, which deploys this token. All it can do here is stop and restart a player's timer.
    address public immutable ESCROW = msg.sender;

    mapping(address owner => Account) public accounts;

    event Claimed(address indexed owner);
    event Recovered(address indexed owner, uint256 amount);

    error AlreadyClaimed(address owner);
    error OnlyEscrow(address caller);

    modifier onlyEscrow() {
        if (msg.sender != ESCROW) revert OnlyEscrow(msg.sender);
        _;
    }

    constructor() ERC20("Jbit", "JBIT") ERC20Permit("Jbit") {}

    /// @notice Gives the caller the opening 8 jbits, once.
    function claim() external {
        Account storage account = accounts[msg.sender];
        if (account.claimed) revert AlreadyClaimed(msg.sender);
        account.claimed = true;
        account.since = uint64(block.timestamp);
        emit Claimed(msg.sender);
        _mint(msg.sender, OPENING_BALANCE);
    }

    /// @notice Mints what the timer has earned for `owner`. Anyone may call it, since the timing changes nothing.
    function recover(address owner) external {
        _recover(owner);
    }

    function noteSeated(address player) external onlyEscrow {
        _recover(player);
        ++accounts[player].tables;
    }

    function noteUnseated(address player) external onlyEscrow {
        Account storage account = accounts[player];
        --account.tables;
        account.since = uint64(block.timestamp);
    }

    /// @notice What the timer has earned and not minted yet. It can be spent as if it were in the balance.
    function recoverable(address owner) public view returns (uint256) {
        Account memory account = accounts[owner];
        if (!account.claimed || account.tables != 0) return 0;
        uint256 periods = (block.timestamp - account.since) / RECOVERY_PERIOD;
        return Math.min(periods * JBIT, Math.saturatingSub(OPENING_BALANCE, balanceOf(owner)));
    }

    function decimals() public pure override returns (uint8) {
        return 2;
    }

    function _update(address from, address to, uint256 value) internal override {
        _recover(from);
        _recover(to);
        super._update(from, to, value);
    }

    function _recover(address owner) private {
        Account storage account = accounts[owner];
        if (!account.claimed || account.tables != 0) return;

        uint256 amount = recoverable(owner);
        // Time spent with 8 jbits or more is not saved up. Below that, the part of a period is kept.
        if (balanceOf(owner) + amount >= OPENING_BALANCE) account.since = uint64(block.timestamp);
        else account.since += uint64((amount / JBIT) * RECOVERY_PERIOD);

        if (amount == 0) return;
        emit Recovered(owner, amount);
        super._update(address(0), owner, amount);
    }
}
