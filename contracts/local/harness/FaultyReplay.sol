// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {ICasinoGameV2, SessionContext, StepResult} from "../../interfaces/ICasinoGameV2.sol";

/// @notice Passes every call on to a true facet, except for one planted fault that an audit must find.
/// @dev The faults are written for the 11-2 board.
contract FaultyReplay {
    enum Fault {
        None,
        OneWeiTooMuch,
        BiasedDraw,
        SwappedPaths,
        ReserveReleasedEarly,
        ShortReserve,
        RevertsOnOnePath
    }

    uint16 private constant PATHS = 78;

    ICasinoGameV2 private immutable TRUE_FACET;
    Fault private immutable FAULT;

    error Jammed();

    constructor(ICasinoGameV2 trueFacet, Fault fault) {
        TRUE_FACET = trueFacet;
        FAULT = fault;
    }

    function quoteCaps(uint256 wager, bytes calldata gameData) external view returns (uint256, uint256) {
        return TRUE_FACET.quoteCaps(wager, gameData);
    }

    function quoteRiskParams(
        uint256 wager,
        bytes calldata gameData
    ) external view returns (uint256, uint256, uint256, uint256) {
        return TRUE_FACET.quoteRiskParams(wager, gameData);
    }

    function onSessionStart(SessionContext calldata ctx) external view returns (StepResult memory result) {
        result = TRUE_FACET.onSessionStart(ctx);
        if (FAULT == Fault.ShortReserve) --result.reservedProfitDelta;
    }

    function onRandomness(SessionContext calldata ctx, bytes32 word) external view returns (StepResult memory result) {
        uint16 window = uint16(bytes2(word));
        if (FAULT == Fault.RevertsOnOnePath && window == 9) revert Jammed();
        if (FAULT == Fault.BiasedDraw) word = bytes2(window % PATHS);
        // Paths 40 and 41 win the same tickets, so no count or return can show this one.
        if (FAULT == Fault.SwappedPaths && window / 2 == 20) word = bytes2(window ^ 1);

        result = TRUE_FACET.onRandomness(ctx, word);
        if (FAULT == Fault.OneWeiTooMuch && result.payout > 0) ++result.payout;
        if (FAULT == Fault.ReserveReleasedEarly) result.reservedProfitDelta = -int256(ctx.reservedProfit);
    }
}
