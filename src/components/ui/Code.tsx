import clsx from 'clsx';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useRef, useState } from 'react';
import styles from './Code.module.css';
import { Highlighted } from './Highlighted.tsx';

interface CodeProps {
  title: string;
  detail?: string;
  /** A language that Prism knows. Without one, the text is not coloured. */
  language?: string | undefined;
  text: string;
  /** What is copied, where `text` is cut short or laid out for reading. */
  whole?: string;
  /** For one long line without spaces. */
  breakAnywhere?: boolean;
  /** Keeps each line whole, so that a long body does not bury the commands after it. */
  program?: boolean;
  /** More buttons for the caption. */
  children?: ReactNode;
}

/** A titled block of code, with a button that copies it exactly. */
export function Code({ title, detail, language, text, whole, breakAnywhere, program, children }: CodeProps): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const shown = useDeferredValue(text);
  // Plain at first, so that colouring never keeps a click waiting.
  const colouredAs = useDeferredValue(language, 'text');
  const [outcome, setOutcome] = useState<'Copied' | 'Selected'>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(whole ?? text);
      setOutcome('Copied');
    } catch {
      // The browser withholds the clipboard, so the reader copies the selection by hand.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setOutcome('Selected');
    }
  }

  return (
    <figure className={styles.code} aria-label={title}>
      <figcaption>
        <strong>{title}</strong>
        <span>{detail}</span>
        {children}
        <button type="button" onClick={copy}>
          {outcome ? <Check aria-hidden /> : <Copy aria-hidden />}
          <span aria-live="polite">{outcome ?? 'Copy'}</span>
        </button>
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <pre ref={block} tabIndex={0} className={clsx(breakAnywhere && styles.breakAnywhere, program && styles.program)}>
        <Highlighted text={shown} language={colouredAs} />
      </pre>
    </figure>
  );
}
