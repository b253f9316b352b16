import type { Options as ClassicOptions } from '@docusaurus/preset-classic';
import type { Config } from '@docusaurus/types';
import { loadOwnerConfig } from './inocula.config.ts';
import { blogOptions } from './src/config/blog.ts';
import { codeTheme } from './src/config/code-theme.ts';
import { compileAhead } from './src/config/compile-ahead.ts';
import { docsOptions } from './src/config/docs.ts';
import { headTags, socialMetadata } from './src/config/head.ts';
import { referencePresets } from './src/config/reference.ts';
import { searchIndex } from './src/config/search.ts';
import { workspaceSources } from './src/config/workspace-sources.ts';

const owner = loadOwnerConfig();
const siteUrl = new URL(owner.siteUrl);
const baseUrl = siteUrl.pathname.replace(/\/?$/, '/');
const unlistedRoutes = ['features', 'how-it-works', 'vendor/docs/api-documentation', 'search'];
const stylesheets = ['fonts', 'tokens', 'infima', 'base', 'prose', 'docs'].map((name) => `./src/css/${name}.css`);

const config: Config = {
  title: owner.productName,
  url: siteUrl.origin,
  baseUrl,
  favicon: 'img/logo.svg',
  customFields: { owner, buildYear: new Date().getFullYear() },
  headTags: headTags(owner),
  clientModules: [
    './src/client/yield-before-chunks.ts',
    './src/client/no-viewport-prefetch.ts',
    './src/client/report-failed-start.tsx',
    './src/client/page-address.ts',
  ],
  staticDirectories: ['static', '.generated/static'],
  onBrokenLinks: 'throw',
  onBrokenAnchors: 'throw',
  future: { v4: true, faster: true },
  presets: [
    [
      'classic',
      {
        docs: docsOptions,
        blog: blogOptions,
        theme: { customCss: stylesheets },
        sitemap: { ignorePatterns: unlistedRoutes.map((route) => baseUrl + route), changefreq: null, priority: null },
      } satisfies ClassicOptions,
    ],
    ...referencePresets,
  ],
  plugins: [workspaceSources, compileAhead, searchIndex(unlistedRoutes)],
  themeConfig: {
    image: 'img/social-card.png',
    metadata: socialMetadata(owner),
    colorMode: { respectPrefersColorScheme: true },
    prism: { theme: codeTheme },
  },
};

export default config;
