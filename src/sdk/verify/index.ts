export { verifyDocument } from './document.ts';
export type { Check, Report } from './report.ts';
