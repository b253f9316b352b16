import ExecutionEnvironment from '@docusaurus/ExecutionEnvironment';

declare let __webpack_chunk_load__: (id: string) => Promise<unknown>;

// Starting React and requesting a route's dozen chunks are one long task otherwise, in which a phone takes no input.
if (ExecutionEnvironment.canUseDOM) {
  const load = __webpack_chunk_load__;
  __webpack_chunk_load__ = (id) => new Promise((resolve) => setTimeout(resolve)).then(() => load(id));
}
