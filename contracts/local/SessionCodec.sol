// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {SessionContext, SessionPhase} from "../interfaces/ICasinoGameV2.sol";

struct Session {
    SessionContext ctx;
    address game;
    address token;
    uint256 maxEscrowStake;
    uint256 maxReservedProfit;
    uint256 deadlineBlock;
    SessionPhase phase;
    uint256 maxPayout;
    uint256 probabilityWad;
    uint256 variance;
    uint8 flags;
    address operator;
}

/// @notice A round in the packed form that callers hand back to the casino: 255 fixed bytes, then `gameData` and
/// `gameState`, each behind a 2-byte length.
library SessionCodec {
    using SafeCast for uint256;

    function encode(Session memory s) internal pure returns (bytes memory) {
        SessionContext memory ctx = s.ctx;
        return
            bytes.concat(
                abi.encodePacked(ctx.sessionId.toUint64(), ctx.player, ctx.vault, s.game, s.token),
                abi.encodePacked(
                    ctx.wagerBase.toUint128(),
                    ctx.escrowedStake.toUint128(),
                    ctx.reservedProfit.toUint128()
                ),
                abi.encodePacked(s.maxEscrowStake.toUint128(), s.maxReservedProfit.toUint128()),
                abi.encodePacked(s.deadlineBlock.toUint40(), ctx.step, s.phase),
                abi.encodePacked(s.maxPayout.toUint128(), s.probabilityWad.toUint64(), s.variance, s.flags, s.operator),
                abi.encodePacked(ctx.gameData.length.toUint16(), ctx.gameData),
                abi.encodePacked(ctx.gameState.length.toUint16(), ctx.gameState)
            );
    }

    function idOf(bytes calldata packed) internal pure returns (uint256) {
        return uint64(bytes8(packed));
    }

    /// @dev Only for bytes whose hash has been matched.
    function decode(bytes calldata packed) internal pure returns (Session memory s) {
        s.ctx.sessionId = idOf(packed);
        s.ctx.player = address(bytes20(packed[8:28]));
        s.ctx.vault = address(bytes20(packed[28:48]));
        s.game = address(bytes20(packed[48:68]));
        s.token = address(bytes20(packed[68:88]));
        s.ctx.wagerBase = _number(packed[88:104]);
        s.ctx.escrowedStake = _number(packed[104:120]);
        s.ctx.reservedProfit = _number(packed[120:136]);
        s.maxEscrowStake = _number(packed[136:152]);
        s.maxReservedProfit = _number(packed[152:168]);
        s.deadlineBlock = _number(packed[168:173]);
        s.ctx.step = uint32(_number(packed[173:177]));
        s.phase = SessionPhase(uint8(packed[177]));
        s.maxPayout = _number(packed[178:194]);
        s.probabilityWad = _number(packed[194:202]);
        s.variance = _number(packed[202:234]);
        s.flags = uint8(packed[234]);
        s.operator = address(bytes20(packed[235:255]));
        uint256 dataEnd = 257 + _number(packed[255:257]);
        s.ctx.gameData = packed[257:dataEnd];
        s.ctx.gameState = packed[dataEnd + 2:];
    }

    function _number(bytes calldata bigEndian) private pure returns (uint256) {
        return uint256(bytes32(bigEndian)) >> (256 - 8 * bigEndian.length);
    }
}
