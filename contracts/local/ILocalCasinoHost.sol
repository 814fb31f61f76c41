// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// @notice The local casino's events and errors, and the call by which its provider answers.
interface ILocalCasinoHost {
    event CasinoSessionOpened(
        uint256 indexed sessionId,
        address indexed game,
        address indexed player,
        address vault,
        uint256 wager
    );
    event CasinoSessionAdvanced(
        uint256 indexed sessionId,
        uint32 indexed step,
        bytes32 requestId,
        bytes32 randomness,
        bytes session
    );
    event CasinoSessionSettled(
        uint256 indexed sessionId,
        address indexed game,
        address indexed player,
        uint8 phase,
        uint256 payout,
        bytes32 randomness,
        bytes gameState
    );

    error LocalCasinoHost__InvalidWager();
    error LocalCasinoHost__UnsupportedVault(address vault);
    error LocalCasinoHost__GameNotRegistered(address game);
    error LocalCasinoHost__RandomnessProviderNotSet();
    error LocalCasinoHost__InvalidSessionCaps(uint256 maxEscrowStake, uint256 wager);
    error LocalCasinoHost__InvalidRiskProbability(uint256 probabilityWad);
    error LocalCasinoHost__BetRiskExceedsLimit(uint256 maxReservedProfit, uint256 limit);
    error LocalCasinoHost__SessionMismatch();
    error LocalCasinoHost__InvalidSessionPhase();
    error LocalCasinoHost__NotSessionPlayer();
    error LocalCasinoHost__ActionDeadlinePassed(uint256 deadlineBlock);
    error LocalCasinoHost__ActionDeadlineNotPassed(uint256 deadlineBlock);
    error LocalCasinoHost__RandomnessDeadlineNotPassed(uint256 deadlineBlock);
    error LocalCasinoHost__OnlyRouter();
    error LocalCasinoHost__InvalidProviderRandomness();
    error LocalCasinoHost__EscrowIncreaseNotAllowed();
    error LocalCasinoHost__EscrowUnderflow();
    error LocalCasinoHost__ReservedProfitUnderflow();
    error LocalCasinoHost__EscrowCapExceeded(uint256 max, uint256 escrowedStake);
    error LocalCasinoHost__ReservedProfitCapExceeded(uint256 max, uint256 reservedProfit);
    error LocalCasinoHost__InvalidStepTransition();
    error LocalCasinoHost__InvalidPayout(uint256 max, uint256 payout);

    function onRandomnessFulfilled(bytes32 requestId, bytes32 randomness, bytes calldata session) external;
}
