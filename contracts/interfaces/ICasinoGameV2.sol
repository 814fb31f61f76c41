// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

enum SessionPhase {
    NONE,
    WAITING_RANDOMNESS,
    WAITING_PLAYER_ACTION,
    SETTLED,
    FORFEITED,
    CANCELLED
}

/// @notice What the casino knows about a round when it calls the game.
struct SessionContext {
    uint256 sessionId;
    address player;
    address vault;
    uint256 wagerBase;
    uint256 escrowedStake;
    uint256 reservedProfit;
    uint32 step;
    bytes gameData;
    bytes gameState;
}

/// @notice What the game asks the casino to do. `payout` includes the stake and is read only when the round ends.
struct StepResult {
    bytes newGameState;
    int256 escrowDelta;
    int256 reservedProfitDelta;
    SessionPhase nextPhase;
    bool requestRandomnessNow;
    uint256 payout;
}

/// @notice A game of the chain.wtf casino. It holds no money and no state; the casino reaches it by staticcall.
interface ICasinoGameV2 {
    /// @notice The most that a round may ever hold in escrow, and reserve from the vault.
    function quoteCaps(
        uint256 wager,
        bytes calldata gameData
    ) external view returns (uint256 maxEscrowStake, uint256 maxReservedProfit);

    /// @notice The top prize, its chance (1e18 is certain), the mean payout, and the variance of the lesser prizes.
    function quoteRiskParams(
        uint256 wager,
        bytes calldata gameData
    )
        external
        view
        returns (uint256 maxPayout, uint256 probabilityWad, uint256 expectedPayout, uint256 bodyVarianceScaled);

    function onSessionStart(SessionContext calldata ctx) external view returns (StepResult memory);

    function onPlayerAction(
        SessionContext calldata ctx,
        bytes calldata actionData
    ) external view returns (StepResult memory);

    function onRandomness(SessionContext calldata ctx, bytes32 randomness) external view returns (StepResult memory);

    /// @notice What a round that the player walked away from is worth.
    function quoteForfeitPayout(SessionContext calldata ctx) external view returns (uint256 cashoutValue);
}
