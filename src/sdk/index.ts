export type { Hex } from './bytes.ts';
export { ActionCountError, MalformedInputError, RefusedActionError, RuleError } from './errors.ts';
export { verifyDocument } from './verify/document.ts';
export type { Check, Report } from './verify/report.ts';
