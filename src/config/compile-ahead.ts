import type { Plugin } from '@docusaurus/types';

/**
 * Asks Chrome to compile each script whole as it downloads, on another thread. Otherwise it compiles each function
 * at its first call, which is half of the time in which a starting page takes no input.
 */
export function compileAhead(): Plugin {
  return {
    name: 'compile-ahead',
    configureWebpack: (_, isServer, { currentBundler: { instance: bundler } }) => {
      // After the minifier, which would remove the comment.
      const stage = bundler.Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE + 1;
      const banner = new bundler.BannerPlugin({
        banner: '//# allFunctionsCalledOnLoad',
        raw: true,
        test: /\.js$/,
        stage,
      });
      // Taking a compiled script over is one task, as long as the script is large.
      return isServer ? {} : { plugins: [banner], optimization: { splitChunks: { maxAsyncSize: 250_000 } } };
    },
  };
}
