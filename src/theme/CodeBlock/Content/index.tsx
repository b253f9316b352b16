import ExecutionEnvironment from '@docusaurus/ExecutionEnvironment';
import { useCodeBlockContext } from '@docusaurus/theme-common/internal';
import useIsBrowser from '@docusaurus/useIsBrowser';
import type { Props } from '@theme/CodeBlock/Content';
import { type ComponentType, type CSSProperties, lazy, type ReactNode, Suspense, useState } from 'react';
import styles from './content.module.css';

const Highlighted = lazy<ComponentType<Props>>(() => import('./Highlighted.ts').catch(() => ({ default: Plain })));

const AS_BUILT = { __html: '' };

function Plain(): ReactNode {
  const { metadata, wordWrap } = useCodeBlockContext();
  return (
    <pre ref={wordWrap.codeBlockRef} className={styles.plain}>
      <code>{metadata.code}</code>
    </pre>
  );
}

/** While it hydrates, React leaves the inside of such an element as the build wrote it. */
function Prerendered(): ReactNode {
  const { codeBlockRef } = useCodeBlockContext().wordWrap;
  const adopt = (frame: HTMLDivElement | null): void => {
    codeBlockRef.current = frame?.querySelector('pre') ?? null;
  };
  // biome-ignore lint/security/noDangerouslySetInnerHtml: it is never written
  return <div ref={adopt} className={styles.frame} dangerouslySetInnerHTML={AS_BUILT} suppressHydrationWarning />;
}

/** The highlighter is slow to start, so it loads only for a block that the build has not coloured already. */
export default function CodeBlockContent(props: Props): ReactNode {
  const { language, code, lineNumbersStart, lineClassNames } = useCodeBlockContext().metadata;
  const hydrated = useIsBrowser();
  const id = JSON.stringify([language, code, lineNumbersStart, lineClassNames]);
  const [builtId, setBuiltId] = useState(hydrated ? undefined : id);
  // Once other code has been shown here, the build's markup is gone.
  if (builtId && builtId !== id) setBuiltId(undefined);
  if (!ExecutionEnvironment.canUseDOM) {
    return (
      <div className={styles.frame} style={{ '--lines': code.split('\n').length } as CSSProperties}>
        <Highlighted {...props} />
      </div>
    );
  }
  if (id === builtId) return <Prerendered />;
  return (
    <Suspense fallback={<Plain />}>
      <Highlighted {...props} />
    </Suspense>
  );
}
