import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { LoadContext, Plugin, Preset } from '@docusaurus/types';
import redocusaurus from 'redocusaurus';

/** The classic theme loads the highlighter on every page. Here it comes with src/theme/CodeBlock/Content instead. */
function highlighterOnDemand({ siteConfigPath }: LoadContext): Plugin {
  const classicTheme = createRequire(siteConfigPath).resolve('@docusaurus/theme-classic');
  return {
    name: 'highlighter-on-demand',
    configureWebpack: () => ({ resolve: { alias: { [join(classicTheme, '../prism-include-languages')]: false } } }),
  };
}

// Its loader of contracts, its search and its menu, which the page does not use, and its grammars.
const UNUSED_BY_REFERENCE = [
  '@redocly/openapi-core',
  'yaml',
  'lunr',
  'mark.js',
  'perfect-scrollbar',
  'prismjs/components',
];

/** Leaves out the half of Redoc's download that would only be set up and never called. */
function leanRedoc(): Plugin {
  const alias = Object.fromEntries(UNUSED_BY_REFERENCE.map((name) => [name, false as const]));
  return {
    name: 'lean-redoc',
    configureWebpack: () => ({ module: { rules: [{ test: /[\\/]redoc[\\/]bundles[\\/]/, resolve: { alias } }] } }),
  };
}

/** Redocusaurus without its plugin, which would put the whole contract into every page's bundle. */
export default async function referencePreset(context: LoadContext): Promise<Preset> {
  const { themes } = await redocusaurus(context);
  return { themes: themes.map(([name, options]) => [name, { ...options }]), plugins: [highlighterOnDemand, leanRedoc] };
}
