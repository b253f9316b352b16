import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import type { AssetContext } from '../build-site-assets.ts';
import { sourceAliases } from '../source-aliases.ts';

const [WIDTH, HEIGHT] = [1200, 700];
const SIZE = `width="${WIDTH}" height="${HEIGHT}"`;
const BUILT = resolve('.generated/cache/dashboard-picture');

// Safari does not scale what is positioned inside a picture, and a picture has no reader for hidden text.
const STILL = '* { position: static !important } .visually-hidden { display: none }';

function svg(content: string, attributes = ''): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" ${SIZE} viewBox="0 0 ${WIDTH} ${HEIGHT}" ${attributes}>${content}</svg>`;
}

// Not Base64, which a server cannot compress.
const dataUrl = (picture: string): string => `data:image/svg+xml,${encodeURIComponent(picture)}`;

/**
 * Pictures the dashboard from its own components and styles, in each theme. The picture is an SVG file that holds the
 * page, so the reader's browser draws it and the build needs none.
 */
export default async function publishDashboardPicture({ writeStatic }: AssetContext): Promise<void> {
  await build({
    entryPoints: ['src/dashboard/picture.tsx'],
    outdir: BUILT,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    minify: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    alias: Object.fromEntries(sourceAliases('.')),
    loader: { '.woff2': 'dataurl' },
    logLevel: 'warning',
  });
  const { markup } = createRequire(import.meta.url)(`${BUILT}/picture.cjs`);
  const page: string = markup(dataUrl(await readFile('static/img/logo.svg', 'utf8')));
  // The picture shows no code, whose font would be half of it.
  const styles = (await readFile(`${BUILT}/picture.css`, 'utf8')).replace(/@font-face\{[^}]*Mono[^}]*\}/, '');
  for (const theme of ['light', 'dark']) {
    const body = `<body xmlns="http://www.w3.org/1999/xhtml">${page}</body>`;
    const content = `<style><![CDATA[${styles}${STILL}]]></style><foreignObject ${SIZE}>${body}</foreignObject>`;
    // One inside another, or the page would take its phone layout when the picture is shown small.
    const inner = dataUrl(svg(content, `data-theme="${theme}"`));
    await writeStatic(`img/dashboard-${theme}.svg`, svg(`<image ${SIZE} href="${inner}"/>`));
  }
}
