import BrowserOnly from '@docusaurus/BrowserOnly';
import { lazy, type ReactNode, Suspense } from 'react';
import { Outline } from './Outline.tsx';

// Two scripts, so that the browser can take input between them.
const Reference = lazy(async () => (await Promise.all([import('./Reference.tsx'), import('./grammars.ts')]))[0]);

/**
 * Replaces Redocusaurus's component, which adds Redoc's styles to every page, fails to hydrate on React 19
 * and loads a logo from another origin.
 */
export default function Redoc(): ReactNode {
  return (
    <BrowserOnly fallback={<Outline />}>
      {() => (
        <Suspense fallback={<Outline />}>
          <Reference />
        </Suspense>
      )}
    </BrowserOnly>
  );
}
