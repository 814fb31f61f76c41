import hre from 'hardhat';

/** `it` for a test of thousands of cases. Coverage traces every opcode, so it leaves these to `npm test`. */
export const sweep = hre.__SOLIDITY_COVERAGE_RUNNING ? it.skip : it;
