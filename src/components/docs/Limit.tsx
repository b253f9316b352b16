import { LIMITS, withCommas } from '@inocula/sdk/internal';
import type { ReactNode } from 'react';

const { rate, ...others } = LIMITS;
const values = { ...rate, ...others };

/** One limit of the contract, for use in a sentence. */
export function Limit({ of }: { of: keyof typeof values }): ReactNode {
  return of === 'bodyBytes' ? `${values[of] / 2 ** 20} MiB` : withCommas(values[of]);
}
