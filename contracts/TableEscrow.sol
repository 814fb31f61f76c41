// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ITableEscrow, Phase} from "./interfaces/ITableEscrow.sol";
import {IVrfCoordinator} from "./interfaces/IVrfCoordinator.sol";
import {Jbit} from "./Jbit.sol";
import {Ledger} from "./libraries/Ledger.sol";
import {Amounts, JBIT, NO_AMOUNTS} from "./libraries/Amounts.sol";
import {Betting} from "./libraries/Betting.sol";
import {Deck} from "./libraries/Deck.sol";
import {Pots} from "./libraries/Pots.sol";
import {Messages} from "./libraries/Messages.sol";
import {Hand, HandLib, Player} from "./libraries/Hand.sol";
import {NOBODY, SEAT_COUNT, Seats} from "./libraries/Seats.sol";
import {Seat, Table} from "./libraries/Tables.sol";

/// @title TableEscrow
/// @notice Holds the jbits of every Poker 51 table and judges each hand itself, from a VRF word, the dealer's salt
/// and the players' signed actions. It has no owner and cannot be upgraded.
/// @dev The token is this contract's own. It calls nobody back and cannot refuse a payout, so payouts are pushed.
contract TableEscrow is ITableEscrow, EIP712 {
    uint256 public constant MIN_BUY_IN = JBIT;
    uint256 public constant MAX_BUY_IN = 100 * JBIT;
    /// @notice From this long after its deal, a hand can be voided and can no longer be settled.
    uint256 public constant HAND_TIMEOUT = 1 hours;
    /// @dev Several times what the callback uses, in case storage is repriced. Only gas that is used is billed.
    uint32 private constant CALLBACK_GAS = 150_000;
    /// @dev Kept back from a deal that follows a settlement, to finish the call if the deal uses up all the rest.
    uint256 private constant DEAL_FAILED_GAS = 10_000;
    bytes4 private constant VRF_EXTRA_ARGS_V1 = bytes4(keccak256("VRF ExtraArgsV1"));

    Jbit public immutable TOKEN;
    address public immutable DEALER;
    address private immutable COORDINATOR;
    bytes32 private immutable KEY_HASH;
    uint256 private immutable SUBSCRIPTION;
    uint16 private immutable CONFIRMATIONS;
    bool private immutable NATIVE_PAYMENT;

    /// @notice How many hands the dealer has let go void, at all tables.
    uint256 public voidedHands;
    mapping(bytes32 id => Table) private _tables;
    mapping(uint256 requestId => bytes32 id) private _tableOfRequest;

    modifier onlyDealer() {
        // The contract calls itself only in `settleAndDeal`, which only the dealer can call.
        if (msg.sender != DEALER && msg.sender != address(this)) revert OnlyDealer(msg.sender);
        _;
    }

    constructor(address dealer, VrfConfig memory vrf) EIP712("Replay TableEscrow", "1") {
        if (dealer == address(0) || vrf.coordinator == address(0)) revert ZeroAddress();
        TOKEN = new Jbit();
        DEALER = dealer;
        COORDINATOR = vrf.coordinator;
        KEY_HASH = vrf.keyHash;
        SUBSCRIPTION = vrf.subscription;
        CONFIRMATIONS = vrf.confirmations;
        NATIVE_PAYMENT = vrf.nativePayment;
    }

    // Players

    /// @notice Buys in. A player who sits during a hand has no part in it.
    /// @param key The address that may sign the caller's moves at this table, and do nothing else.
    function sit(
        bytes32 id,
        Invitation calldata invitation,
        address key,
        uint256 amount,
        Permit calldata permit
    ) external {
        Table storage table = _tables[id];
        uint8 seat = invitation.seat;
        table.checkOpen();
        table.checkFree(seat);
        uint8 present = table.findSeat(msg.sender);
        if (present != NOBODY) revert AlreadySeated(msg.sender, present);
        if (key == address(0)) revert ZeroAddress();
        if (amount < MIN_BUY_IN || amount > MAX_BUY_IN) revert AmountOutOfRange(amount, MIN_BUY_IN, MAX_BUY_IN);
        if (block.timestamp > invitation.deadline) revert InvitationExpired(invitation.deadline);
        uint32 sitting = table.seats[seat].sitting;
        bytes32 message = Messages.invitation(id, seat, sitting, msg.sender, invitation.deadline);
        if (_signer(message, invitation.signature) != DEALER) revert BadInvitation(msg.sender, seat);

        table.seats[seat] = Seat({key: key, player: msg.sender, sitting: sitting + 1});
        table.humans = table.humans.with(seat);
        table.ledger.stacks = table.ledger.stacks.add(seat, amount);
        emit Seated(id, msg.sender, seat, key, amount);

        TOKEN.noteSeated(msg.sender);
        _collect(amount, permit);
    }

    /// @notice Adds to the caller's stack, at once or when the present hand ends.
    /// @dev During a hand the limit is measured against the stack from before it.
    function topUp(bytes32 id, uint256 amount, Permit calldata permit) external {
        Table storage table = _tables[id];
        uint8 seat = table.seatOf(msg.sender);
        uint256 room = Math.saturatingSub(MAX_BUY_IN, table.owedTo(seat));
        if (amount == 0 || amount > room) revert AmountOutOfRange(amount, 1, room);

        if (table.inHand()) table.topUps = table.topUps.add(seat, amount);
        else table.ledger.stacks = table.ledger.stacks.add(seat, amount);
        emit ToppedUp(id, msg.sender, seat, amount);

        _collect(amount, permit);
    }

    /// @notice Replaces a lost signing key. Refused while the caller is dealt in, since it would undo their signatures.
    function changeKey(bytes32 id, address key) external {
        Table storage table = _tables[id];
        uint8 seat = table.seatOf(msg.sender);
        if (key == address(0)) revert ZeroAddress();
        if (table.inHand() && table.dealtIn.has(seat)) revert HandInProgress(table.hand);

        table.seats[seat].key = key;
        emit KeyChanged(id, msg.sender, seat, key);
    }

    /// @notice Pays the caller all that is theirs, at once or when the present hand ends. Voids a hand that has expired.
    function leaveTable(bytes32 id) external {
        Table storage table = _tables[id];
        uint8 seat = table.seatOf(msg.sender);
        if (!table.inHand()) return _cashOut(id, seat);

        table.leaving = table.leaving.with(seat);
        emit LeaveRequested(id, msg.sender, seat);
        if (table.isExpired()) _void(id);
    }

    /// @notice Ends an expired hand with the stacks as they were before it. Anyone may call it.
    function voidHand(bytes32 id, uint32 hand) external {
        Table storage table = _tables[id];
        table.checkInProgress(hand);
        if (!table.isExpired()) revert HandNotExpired(hand, table.deadline);
        _void(id);
    }

    // The dealer

    function openTable(bytes32 id) external onlyDealer {
        Table storage table = _tables[id];
        if (table.phase != Phase.Unopened) revert TableExists(id);

        table.phase = Phase.BetweenHands;
        // So the first button is the lowest seat that is dealt in.
        table.button = uint8(SEAT_COUNT - 1);
        table.riemann = NOBODY;
        table.sponsor = NOBODY;
        emit TableOpened(id);
    }

    /// @notice Pays everyone. The table never opens again.
    function closeTable(bytes32 id) external onlyDealer {
        Table storage table = _tables[id];
        table.checkBetweenHands();

        table.phase = Phase.Closed;
        _cashOutAll(id, table.humans);
        emit TableClosed(id);
    }

    /// @notice Pays a player just as their own `leaveTable` would.
    function unseat(bytes32 id, address player) external onlyDealer {
        Table storage table = _tables[id];
        table.checkBetweenHands();
        _cashOut(id, table.seatOf(player));
    }

    /// @notice Seats Riemann at `riemann`, on the signature of the human in `seat` and with a stack equal to theirs.
    function addRiemann(bytes32 id, uint8 seat, uint8 riemann, Signature calldata signature) external onlyDealer {
        Table storage table = _tables[id];
        table.checkBetweenHands();
        if (table.riemann != NOBODY) revert RiemannAlreadySeated(table.riemann);
        table.checkHuman(seat);
        table.checkFree(riemann);
        uint256 stack = _checkAnte(table, seat);
        _checkSigned(
            table,
            seat,
            Messages.addRiemann(id, table.hand + 1, seat, riemann, table.riemannNonce),
            signature
        );

        ++table.riemannNonce;
        table.riemann = riemann;
        table.sponsor = seat;
        table.ledger.stacks = table.ledger.stacks.add(riemann, stack);
        emit RiemannAdded(id, seat, riemann, signature);
    }

    /// @notice Removes Riemann, on the signature of the human in `seat`.
    function removeRiemann(bytes32 id, uint8 seat, Signature calldata signature) external onlyDealer {
        Table storage table = _tables[id];
        table.checkBetweenHands();
        if (table.riemann == NOBODY) revert RiemannNotSeated();
        table.checkHuman(seat);
        _checkSigned(table, seat, Messages.removeRiemann(id, table.hand + 1, seat, table.riemannNonce), signature);

        ++table.riemannNonce;
        emit RiemannRemoved(id, seat, signature);
        _dismissRiemann(id);
    }

    /// @notice Commits to a salt, fixes the seats, stacks and button, and asks for the hand's one random word.
    function deal(bytes32 id, Deal calldata next) external onlyDealer {
        Table storage table = _tables[id];
        table.checkBetweenHands();
        if (next.hand != table.hand + 1) revert WrongHandNumber(next.hand, table.hand + 1);
        _admit(id, next);

        table.phase = Phase.AwaitingWord;
        table.hand = next.hand;
        table.deadline = uint40(block.timestamp + HAND_TIMEOUT);
        table.button = uint8(next.seats.next(table.button));
        table.dealtIn = next.seats;
        table.saltHash = next.saltHash;

        uint256 requestId = _requestWord();
        table.requestId = requestId;
        _tableOfRequest[requestId] = id;
        emit HandDealt(
            id,
            next.hand,
            next.saltHash,
            requestId,
            table.deadline,
            table.button,
            next.seats,
            table.riemann,
            table.ledger.stacks.toArray()
        );
    }

    /// @notice Replays the hand and pays it.
    /// @dev For the dealer alone: a player who saw this call could otherwise send it first, with the others' last
    /// actions replaced by `away`.
    function settle(bytes32 id, Settlement calldata settlement) public onlyDealer {
        Table storage table = _tables[id];
        table.checkInProgress(settlement.hand);
        if (table.isExpired()) revert HandExpired(settlement.hand, table.deadline);
        if (table.phase != Phase.Playing) revert WordNotReceived(settlement.hand);
        if (keccak256(abi.encode(settlement.salt)) != table.saltHash) revert WrongSalt(settlement.salt, table.saltHash);

        Ledger storage ledger = table.ledger;
        bytes memory deck = Deck.unrank(Deck.rankFrom(settlement.salt, table.word));
        (Hand memory hand, Amounts[5] memory flows) = HandLib.play(
            deck,
            table.button,
            table.dealtIn,
            ledger.stacks,
            settlement.actions
        );
        _checkMoves(id, settlement, hand);

        ledger.stacks = Pots.pay(ledger.stacks, flows);
        if (table.riemann != NOBODY) ledger.book(flows, table.riemann);
        table.away = table.away.union(hand.away.without(table.riemann));
        emit HandSettled(
            id,
            settlement.hand,
            settlement.salt,
            settlement.actions,
            settlement.signatures,
            ledger.stacks.toArray(),
            ledger.held.toArray(),
            ledger.abits.toArray()
        );
        _endHand(id);
    }

    /// @notice Settles, then deals. A deal that fails leaves the settlement standing and emits `DealFailed`.
    /// @dev A gas estimate can therefore be one at which the deal runs out of gas. Add the cost of a deal to it.
    function settleAndDeal(bytes32 id, Settlement calldata settlement, Deal calldata next) external {
        settle(id, settlement);
        // solhint-disable-next-line no-empty-blocks
        try this.deal{gas: Math.saturatingSub(gasleft(), DEAL_FAILED_GAS)}(id, next) {} catch (bytes memory reason) {
            emit DealFailed(id, next.hand, reason);
        }
    }

    // The coordinator

    /// @notice Stores a hand's word. It never reverts for the coordinator, which would not try again.
    function rawFulfillRandomWords(uint256 requestId, uint256[] calldata words) external {
        if (msg.sender != COORDINATOR) revert OnlyCoordinator(msg.sender);
        bytes32 id = _tableOfRequest[requestId];
        Table storage table = _tables[id];
        if (table.phase != Phase.AwaitingWord || table.requestId != requestId || words.length == 0) {
            emit WordIgnored(requestId);
            return;
        }

        delete _tableOfRequest[requestId];
        table.phase = Phase.Playing;
        table.word = bytes32(words[0]);
        emit WordReceived(id, table.hand, table.word);
    }

    // Views

    function getTable(bytes32 id) external view returns (TableView memory) {
        return _tables[id].toView();
    }

    function vrfConfig() external view returns (VrfConfig memory) {
        return VrfConfig(COORDINATOR, KEY_HASH, SUBSCRIPTION, CONFIRMATIONS, NATIVE_PAYMENT);
    }

    // Steps

    /// @dev Checks that each seat of the line-up may be dealt in, and signs those back in that were away.
    function _admit(bytes32 id, Deal calldata next) private {
        Table storage table = _tables[id];
        if (Seats.unwrap(next.seats) >> SEAT_COUNT != 0 || next.seats.count() < 2) revert BadLineUp(next.seats);
        for (uint8 seat; seat < SEAT_COUNT; ++seat) {
            // Riemann always has the ante, since it leaves when it has not.
            if (!next.seats.has(seat) || seat == table.riemann) continue;
            table.checkHuman(seat);
            _checkAnte(table, seat);
            if (!table.away.has(seat)) continue;

            Signature calldata signature = next.signIns[seat];
            if (signature.r == 0) revert SeatAway(seat);
            _checkSigned(table, seat, Messages.signIn(id, next.hand, seat), signature);
            table.away = table.away.without(seat);
            emit SignedIn(id, next.hand, seat, signature);
        }
    }

    function _requestWord() private returns (uint256 requestId) {
        return
            IVrfCoordinator(COORDINATOR).requestRandomWords(
                IVrfCoordinator.RandomWordsRequest({
                    keyHash: KEY_HASH,
                    subId: SUBSCRIPTION,
                    requestConfirmations: CONFIRMATIONS,
                    callbackGasLimit: CALLBACK_GAS,
                    numWords: 1,
                    extraArgs: abi.encodeWithSelector(VRF_EXTRA_ARGS_V1, NATIVE_PAYMENT)
                })
            );
    }

    function _void(bytes32 id) private {
        ++voidedHands;
        emit HandVoided(id, _tables[id].hand);
        _endHand(id);
    }

    /// @dev Carries out what waited for the hand, so no deal can come between a request to leave and its payout.
    function _endHand(bytes32 id) private {
        Table storage table = _tables[id];
        table.phase = Phase.BetweenHands;
        table.ledger.stacks = table.ledger.stacks.plus(table.topUps);
        table.topUps = NO_AMOUNTS;
        if (table.riemann != NOBODY && table.ledger.stacks.get(table.riemann) < Betting.ANTE) _dismissRiemann(id);
        _cashOutAll(id, table.leaving);
    }

    function _cashOutAll(bytes32 id, Seats seats) private {
        for (uint8 seat; seat < SEAT_COUNT; ++seat) {
            if (seats.has(seat)) _cashOut(id, seat);
        }
    }

    function _cashOut(bytes32 id, uint8 seat) private {
        Table storage table = _tables[id];
        if (seat == table.sponsor) _dismissRiemann(id);
        address player = table.seats[seat].player;
        uint256 amount = table.owedTo(seat);

        table.ledger.clear(seat);
        table.humans = table.humans.without(seat);
        table.away = table.away.without(seat);
        table.leaving = table.leaving.without(seat);
        delete table.seats[seat].player;
        delete table.seats[seat].key;
        emit CashedOut(id, player, seat, amount);

        TOKEN.transfer(player, amount);
        TOKEN.noteUnseated(player);
    }

    function _dismissRiemann(bytes32 id) private {
        Table storage table = _tables[id];
        table.ledger.release(table.riemann);
        table.riemann = NOBODY;
        table.sponsor = NOBODY;
        emit RiemannLeft(id);
    }

    /// @dev Anyone who sees a permit can send it first, so its failure is no error. The transfer decides.
    function _collect(uint256 amount, Permit calldata permit) private {
        // solhint-disable-next-line no-empty-blocks
        try TOKEN.permit(msg.sender, address(this), amount, permit.deadline, permit.v, permit.r, permit.s) {} catch {}
        TOKEN.transferFrom(msg.sender, address(this), amount);
    }

    /// @dev One signature for each human who chose an action. It covers all the actions before it, theirs included.
    function _checkMoves(bytes32 id, Settlement calldata settlement, Hand memory hand) private view {
        Table storage table = _tables[id];
        for (uint256 seat; seat < SEAT_COUNT; ++seat) {
            Player memory player = hand.players[seat];
            if (player.actionsVouched == 0 || seat == table.riemann) continue;
            bytes calldata actions = settlement.actions[:player.actionsVouched];
            bytes32 message = Messages.move(id, settlement.hand, seat, actions, player.cardsVouched.toBytes());
            _checkSigned(table, seat, message, settlement.signatures[seat]);
        }
    }

    function _checkAnte(Table storage table, uint256 seat) private view returns (uint256 stack) {
        stack = table.ledger.stacks.get(seat);
        if (stack < Betting.ANTE) revert StackBelowAnte(seat, stack);
    }

    function _checkSigned(
        Table storage table,
        uint256 seat,
        bytes32 message,
        Signature calldata signature
    ) private view {
        if (signature.r == 0) revert MissingSignature(seat);
        if (_signer(message, signature) != table.seats[seat].key) revert BadSignature(seat);
    }

    /// @return signer Zero for a malformed signature. Neither the dealer nor a seated human's key is ever zero.
    function _signer(bytes32 message, Signature calldata signature) private view returns (address signer) {
        (signer, , ) = ECDSA.tryRecover(_hashTypedDataV4(message), signature.r, signature.vs);
    }
}
