// `@inocula/sdk/internal`: what the sandbox, the bridge, the command and the site share with the SDK.
// It is left out of the manual, and may change in any release.

export { builtFile } from './built-file.ts';
export * from './drugs/index.ts';
export * from './generated/contract.ts';
export { chooseFetch } from './http/choose-fetch.ts';
export { exchange } from './http/exchange.ts';
export { causeOf } from './http/network-error.ts';
export { proxyFor } from './http/proxy.ts';
export { retryAfterMs } from './http/retry-after.ts';
export { batchStopper } from './http/retry-policy.ts';
export { loadTls } from './http/tls.ts';
export { plural, withCommas } from './plural.ts';
export { ageOnTestDay, OLDEST_AGE, parseAge, readAge } from './report/age.ts';
export {
  codedAllergies,
  gestationalWeeks,
  icd10CodesIn,
  POSTPARTUM_CODES,
  statesPregnancy,
} from './report/diagnoses.ts';
export { isNormalFiltration, kidneyLine, NORMAL_FILTRATION } from './report/kidney-function.ts';
export { omittedResults } from './report/omissions.ts';
export { isCorrection, isPreliminary, mayReplace } from './report-status.ts';
export { isLoopback, SETTING_VARIABLES } from './settings.ts';
export { sha256 } from './signing/crypto.ts';
export { isIsoTime } from './validation/iso-time.ts';
export { describeProblems } from './validation/validate.ts';
export { allergyStatement } from './vocabulary/no-allergy.ts';
