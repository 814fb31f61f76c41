// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ITableEscrow, Phase} from "../../../../contracts/interfaces/ITableEscrow.sol";
import {IVrfCoordinator} from "../../../../contracts/interfaces/IVrfCoordinator.sol";
import {Jbit} from "../../../../contracts/Jbit.sol";
import {JBIT} from "../../../../contracts/libraries/Amounts.sol";
import {Messages} from "../../../../contracts/libraries/Messages.sol";
import {NOBODY, SEAT_COUNT} from "../../../../contracts/libraries/Seats.sol";
import {TableEscrow} from "../../../../contracts/TableEscrow.sol";
import {Dice, vm} from "./Cheats.sol";
import {PlayedHand, RandomHand} from "./RandomHand.sol";

uint256 constant TABLES = 2;
/// @dev The player in seat i has private key i + 1 at every table, and signs moves with it too.
uint256 constant DEALER_KEY = 51;

function owedTo(ITableEscrow.SeatView memory seat) pure returns (uint256) {
    return seat.player == address(0) ? 0 : uint256(seat.stack) + seat.held + seat.topUp;
}

/// @notice The dealer, the players and the coordinator of two tables. The fuzzer calls `step` with any seed, and each
/// step does something that must succeed, or something that must be refused. To add an action, add a branch to `step`.
contract EscrowHandler is IVrfCoordinator {
    bytes32 private constant SALT = "salt";

    TableEscrow public immutable ESCROW;
    Jbit public immutable TOKEN;
    /// @notice The jbits that went into the escrow in steps at a table, less those that came out.
    mapping(bytes32 id => uint256) public paidIn;
    /// @notice How often each kind of thing has happened, so that a test can show that the steps reach it.
    mapping(string what => uint256) public seen;
    uint256 private requests;

    constructor() {
        ITableEscrow.VrfConfig memory vrf;
        vrf.coordinator = address(this);
        ESCROW = TableEscrow(vm.deployCode("TableEscrow.sol:TableEscrow", abi.encode(vm.addr(DEALER_KEY), vrf)));
        TOKEN = ESCROW.TOKEN();
        for (uint256 id; id < TABLES; ++id) _as(DEALER_KEY).openTable(bytes32(id));
        for (uint256 key = 1; key <= SEAT_COUNT; ++key) {
            // Balances are written into the token, so that no claim or timer blurs what a player is paid.
            vm.store(address(TOKEN), keccak256(abi.encode(vm.addr(key), 0)), bytes32(1_000_000 * JBIT));
            vm.prank(vm.addr(key));
            TOKEN.approve(address(ESCROW), type(uint256).max);
        }
    }

    function requestRandomWords(RandomWordsRequest calldata) external returns (uint256) {
        return ++requests;
    }

    function step(bytes32 seed) external {
        Dice memory dice = Dice(seed);
        bytes32 id = bytes32(dice.roll(TABLES));
        ITableEscrow.TableView memory table = ESCROW.getTable(id);
        uint256 balance = TOKEN.balanceOf(address(ESCROW));

        uint256 choice = dice.roll(20);
        if (choice < 6) _playerActs(id, table, dice);
        else if (choice == 6) vm.warp(vm.getBlockTimestamp() + dice.roll(90 minutes));
        else if (table.phase == Phase.BetweenHands && choice < 11) _changeRiemann(id, table, dice);
        else if (table.phase == Phase.BetweenHands) _deal(id, table);
        else if (vm.getBlockTimestamp() >= table.deadline) _void(id, table);
        else if (table.phase == Phase.AwaitingWord) _giveWord(table, dice);
        else _settle(id, table, dice);

        paidIn[id] = paidIn[id] + TOKEN.balanceOf(address(ESCROW)) - balance;
    }

    function _playerActs(bytes32 id, ITableEscrow.TableView memory table, Dice memory dice) private {
        uint8 seat = uint8(dice.roll(SEAT_COUNT));
        uint256 key = seat + 1;
        // Most amounts are small, so that seats go all in and pots split.
        uint256 amount = JBIT + dice.roll(dice.roll(4) == 0 ? 99 * JBIT : 9 * JBIT);
        ITableEscrow.Permit memory noPermit;
        if (seat == table.riemann) return;
        if (table.seats[seat].player == address(0)) {
            bytes32 message = Messages.invitation(id, seat, table.seats[seat].sitting, vm.addr(key), type(uint40).max);
            ITableEscrow.Invitation memory invitation = ITableEscrow.Invitation(
                seat,
                type(uint40).max,
                _sign(DEALER_KEY, message)
            );
            address player = vm.addr(key);
            _as(key).sit(id, invitation, player, amount, noPermit);
        } else if (dice.roll(3) == 0) {
            _as(key).leaveTable(id);
            ++seen["leave"];
        } else if (owedTo(table.seats[seat]) + amount <= 100 * JBIT) {
            _as(key).topUp(id, amount, noPermit);
            ++seen["top-up"];
        }
    }

    function _changeRiemann(bytes32 id, ITableEscrow.TableView memory table, Dice memory dice) private {
        (uint8 seat, uint8 free) = (uint8(dice.roll(SEAT_COUNT)), uint8(dice.roll(SEAT_COUNT)));
        if (table.seats[seat].player == address(0)) return;
        ITableEscrow.Signature memory signature;
        if (table.riemann == NOBODY && table.seats[free].player == address(0) && table.seats[seat].stack >= JBIT) {
            signature = _sign(seat + 1, Messages.addRiemann(id, table.hand + 1, seat, free, table.riemannNonce));
            _as(DEALER_KEY).addRiemann(id, seat, free, signature);
        } else if (table.riemann != NOBODY && free == 0) {
            signature = _sign(seat + 1, Messages.removeRiemann(id, table.hand + 1, seat, table.riemannNonce));
            _as(DEALER_KEY).removeRiemann(id, seat, signature);
        }
    }

    function _deal(bytes32 id, ITableEscrow.TableView memory table) private {
        ITableEscrow.Deal memory deal;
        (deal.hand, deal.saltHash) = (table.hand + 1, keccak256(abi.encode(SALT)));
        for (uint256 seat; seat < SEAT_COUNT; ++seat) {
            if (table.seats[seat].stack >= JBIT) deal.seats = deal.seats.with(seat);
            if (table.away.has(seat)) deal.signIns[seat] = _sign(seat + 1, Messages.signIn(id, deal.hand, seat));
        }
        if (deal.seats.count() >= 2) _as(DEALER_KEY).deal(id, deal);
    }

    function _giveWord(ITableEscrow.TableView memory table, Dice memory dice) private {
        uint256[] memory words = new uint256[](1);
        words[0] = dice.roll(type(uint256).max);
        ESCROW.rawFulfillRandomWords(table.requestId, words);
    }

    function _void(bytes32 id, ITableEscrow.TableView memory table) private {
        ESCROW.voidHand(id, table.hand);
        ++seen["void"];
    }

    function _settle(bytes32 id, ITableEscrow.TableView memory table, Dice memory dice) private {
        PlayedHand memory hand = RandomHand.play(table, SALT, dice);
        ITableEscrow.Settlement memory settlement;
        (settlement.hand, settlement.salt, settlement.actions) = (table.hand, SALT, hand.actions);
        for (uint256 seat; seat < SEAT_COUNT; ++seat)
            settlement.signatures[seat] = _signMove(id, table.hand, seat, hand);
        _tryBorrowedSignature(id, table, hand, settlement, dice);

        uint256[5] memory worth = _worth(table);
        _as(DEALER_KEY).settle(id, settlement);
        ITableEscrow.TableView memory settled = ESCROW.getTable(id);
        uint256[5] memory worthNow = _worth(settled);
        for (uint256 seat; seat < SEAT_COUNT; ++seat) {
            vm.assertLe(worth[seat], worthNow[seat] + hand.bets.put.get(seat), "Bounded loss");
            if (settled.seats[seat].held != 0) ++seen["held"];
            if (settled.seats[seat].abits != 0) ++seen["abits"];
        }
        ++seen[hand.bets.unfolded.count() > 1 ? "showdown" : "fold"];
    }

    /// @dev Single use: a seat's signature for another table, hand or position settles nothing.
    function _tryBorrowedSignature(
        bytes32 id,
        ITableEscrow.TableView memory table,
        PlayedHand memory hand,
        ITableEscrow.Settlement memory settlement,
        Dice memory dice
    ) private {
        uint256 seat = dice.roll(SEAT_COUNT);
        if (seat == table.riemann || hand.signedActions[seat].length == 0) return;
        ITableEscrow.Signature memory genuine = settlement.signatures[seat];
        uint256 kind = dice.roll(3);
        if (kind == 0) hand.signedActions[seat] = bytes.concat(hand.signedActions[seat], hex"20");
        settlement.signatures[seat] = _signMove(kind == 1 ? ~id : id, table.hand - (kind == 2 ? 1 : 0), seat, hand);
        vm.expectPartialRevert(ITableEscrow.BadSignature.selector);
        _as(DEALER_KEY).settle(id, settlement);
        settlement.signatures[seat] = genuine;
        ++seen["borrowed signature"];
    }

    /// @dev Each player's wallet and what this table owes them, so that it does not matter who leaves as a hand ends.
    function _worth(ITableEscrow.TableView memory table) private view returns (uint256[5] memory worth) {
        for (uint256 seat; seat < SEAT_COUNT; ++seat) {
            worth[seat] = TOKEN.balanceOf(vm.addr(seat + 1)) + owedTo(table.seats[seat]);
        }
    }

    function _signMove(
        bytes32 id,
        uint32 number,
        uint256 seat,
        PlayedHand memory hand
    ) private view returns (ITableEscrow.Signature memory) {
        bytes32 move = keccak256("Move(bytes32 table,uint32 hand,uint8 seat,bytes32 actions,bytes cards)");
        (bytes32 actions, bytes32 cards) = (keccak256(hand.signedActions[seat]), keccak256(hand.signedCards[seat]));
        return _sign(seat + 1, keccak256(abi.encode(move, id, number, seat, actions, cards)));
    }

    function _sign(uint256 key, bytes32 message) private view returns (ITableEscrow.Signature memory signature) {
        bytes32 domain = keccak256(
            abi.encode(
                keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"),
                keccak256("Replay TableEscrow"),
                keccak256("1"),
                block.chainid,
                ESCROW
            )
        );
        (signature.r, signature.vs) = vm.signCompact(key, keccak256(bytes.concat(hex"1901", domain, message)));
    }

    /// @dev The escrow, with the next call to it sent by the owner of `key`.
    function _as(uint256 key) private returns (TableEscrow) {
        vm.prank(vm.addr(key));
        return ESCROW;
    }
}
