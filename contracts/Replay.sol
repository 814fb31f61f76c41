// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ICasinoGameV2, SessionContext, SessionPhase, StepResult} from "./interfaces/ICasinoGameV2.sol";
import {Path} from "./libraries/Path.sol";
import {Paytable} from "./libraries/Paytable.sol";

/// @title Replay
/// @notice A 13-point game has ended and its score is known. The player bets on the order in which the points fell.
/// Every order is equally likely, and every ticket returns 97%.
/// @dev `gameData` is `abi.encode(uint8 loserPoints, uint8 ticket)`. A settled `gameState` is those two, then
/// `uint16 rank, uint16 mask, uint8 maxDeficit, bool struckFirst, bool won`.
contract Replay is ICasinoGameV2 {
    error MalformedGameData(bytes gameData);
    error NoPlayerAction();

    /// @inheritdoc ICasinoGameV2
    function quoteCaps(
        uint256 wager,
        bytes calldata gameData
    ) external pure returns (uint256 maxEscrowStake, uint256 maxReservedProfit) {
        return (wager, _profit(wager, gameData));
    }

    /// @inheritdoc ICasinoGameV2
    /// @dev A ticket has one prize, so no variance is left once that prize is set aside.
    function quoteRiskParams(
        uint256 wager,
        bytes calldata gameData
    )
        external
        pure
        returns (uint256 maxPayout, uint256 probabilityWad, uint256 expectedPayout, uint256 bodyVarianceScaled)
    {
        (, , uint256 count, uint256 paths) = _decode(gameData);
        maxPayout = Paytable.payoutDown(wager, count, paths);
        // Safe: the count is below 2^16, and the wager has just been held to uint128.
        unchecked {
            return (maxPayout, (count * 1e18) / paths, (wager * Paytable.RETURN_PERCENT) / 100, 0);
        }
    }

    /// @inheritdoc ICasinoGameV2
    /// @dev Reads only the wager and `gameData`, because some hosts call it twice. It takes the whole reserve now.
    function onSessionStart(SessionContext calldata ctx) external pure returns (StepResult memory result) {
        result.reservedProfitDelta = int256(_profit(ctx.wagerBase, ctx.gameData));
        result.nextPhase = SessionPhase.WAITING_RANDOMNESS;
        result.requestRandomnessNow = true;
    }

    /// @inheritdoc ICasinoGameV2
    function onPlayerAction(SessionContext calldata, bytes calldata) external pure returns (StepResult memory) {
        revert NoPlayerAction();
    }

    /// @inheritdoc ICasinoGameV2
    /// @dev Both deltas stay 0: the casino caps the payout at stake plus reserve, and a win is exactly that.
    function onRandomness(
        SessionContext calldata ctx,
        bytes32 randomness
    ) external pure returns (StepResult memory result) {
        (uint256 loserPoints, uint256 ticket, uint256 count, uint256 paths) = _decode(ctx.gameData);
        uint256 prize = Paytable.payoutDown(ctx.wagerBase, count, paths);

        uint256 rank = Path.draw(randomness, paths);
        (uint256 mask, uint256 maxDeficit) = Path.unrank(rank, loserPoints);
        bool struckFirst = mask & 1 == 1;
        bool won = Paytable.wins(ticket, maxDeficit, struckFirst);

        result.newGameState = abi.encode(loserPoints, ticket, rank, mask, maxDeficit, struckFirst, won);
        result.nextPhase = SessionPhase.SETTLED;
        if (won) result.payout = prize;
    }

    /// @inheritdoc ICasinoGameV2
    /// @dev A round never waits for the player, so none can be forfeited.
    function quoteForfeitPayout(SessionContext calldata) external pure returns (uint256 cashoutValue) {
        return 0;
    }

    function _profit(uint256 wager, bytes calldata gameData) private pure returns (uint256) {
        (, , uint256 count, uint256 paths) = _decode(gameData);
        // Safe: every listed ticket is priced above 1.
        unchecked {
            return Paytable.payoutDown(wager, count, paths) - wager;
        }
    }

    function _decode(
        bytes calldata gameData
    ) private pure returns (uint256 loserPoints, uint256 ticket, uint256 count, uint256 paths) {
        if (gameData.length != 64) revert MalformedGameData(gameData);
        // Read as whole words, so that dirty high bits get a named error and not the decoder's empty one.
        (loserPoints, ticket) = abi.decode(gameData, (uint256, uint256));
        if ((loserPoints | ticket) > type(uint8).max) revert MalformedGameData(gameData);
        (count, paths) = Paytable.odds(loserPoints, ticket);
    }
}
