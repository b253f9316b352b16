import { expect, test } from 'vitest';
import { plural } from './plural.ts';

test.each([
  [1, '1 year'],
  [999, '999 years'],
  [1_234_567, '1,234,567 years'],
  [0.0833, '0.0833 years'],
  [1234.5678, '1,234.5678 years'],
])('%d is written %s', (count, text) => expect(plural(count, 'year')).toBe(text));
