import { useThemeConfig } from '@docusaurus/theme-common';
import { CodeBlockContextProvider, createCodeBlockMetadata } from '@docusaurus/theme-common/internal';
import type { Props } from '@theme/CodeBlock';
import ElementContent from '@theme/CodeBlock/Content/Element';
import CodeBlockLayout from '@theme/CodeBlock/Layout';
import { Children, isValidElement, type ReactNode } from 'react';
import styles from './Content/content.module.css';
import { useWordWrap } from './use-word-wrap.ts';

function TextBlock({ code, ...props }: Omit<Props, 'children'> & { code: string }): ReactNode {
  const { className, metastring, language, title, showLineNumbers } = props;
  const { magicComments, defaultLanguage } = useThemeConfig().prism;
  const given = { code, className, metastring, language, title, showLineNumbers, magicComments, defaultLanguage };
  const wordWrap = useWordWrap(code);
  return (
    <CodeBlockContextProvider metadata={createCodeBlockMetadata(given)} wordWrap={wordWrap}>
      <CodeBlockLayout className={wordWrap.isEnabled ? styles.wrapped : undefined} />
    </CodeBlockContextProvider>
  );
}

/** The classic theme builds every block again after hydration, to switch its colours. Ours are CSS variables. */
export default function CodeBlock({ children, ...props }: Props): ReactNode {
  const parts = Children.toArray(children);
  if (parts.some(isValidElement)) return <ElementContent {...props}>{children}</ElementContent>;
  return <TextBlock {...props} code={parts.join('')} />;
}
