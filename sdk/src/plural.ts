/** A number with its thousands marked. `toLocaleString` holds a page up while it loads its data. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?<!\.\d*)(?=(\d{3})+\b)/g, ',');
}

/** A count with its noun: "1 test", "1,200 tests". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`;
}
