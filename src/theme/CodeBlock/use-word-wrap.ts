import type { useCodeWordWrap } from '@docusaurus/theme-common/internal';
import { useEffect, useRef, useState } from 'react';

/** The classic theme measures every block as the page starts, which lays out even those that are far from view. */
export function useWordWrap(code: string): ReturnType<typeof useCodeWordWrap> {
  const codeBlockRef = useRef<HTMLPreElement>(null);
  const [isEnabled, setIsEnabled] = useState(false);
  const [isCodeScrollable, setIsCodeScrollable] = useState(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: other code of the same height must be measured too
  useEffect(() => {
    // Not the `pre`, which is replaced when the highlighter arrives.
    const frame = codeBlockRef.current?.closest('.theme-code-block > *');
    const sizes = new ResizeObserver(() => {
      const block = codeBlockRef.current;
      if (block) setIsCodeScrollable(block.scrollWidth > block.clientWidth);
    });
    const view = new IntersectionObserver((entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting) sizes.observe(target);
    });
    if (frame) view.observe(frame);
    return () => {
      view.disconnect();
      sizes.disconnect();
    };
  }, [code]);

  return { codeBlockRef, isEnabled, isCodeScrollable, toggle: () => setIsEnabled(!isEnabled) };
}
