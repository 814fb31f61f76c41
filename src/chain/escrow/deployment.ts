export { addressSchema, deploymentSchema, type EscrowDeployment } from '../../sdk/poker/escrow.ts';
