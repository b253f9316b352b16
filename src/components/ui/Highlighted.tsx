import Prism from 'prismjs';
import 'prismjs/components/prism-json.js';
import { memo, type ReactNode } from 'react';
import { codeTheme } from '../../config/code-theme.ts';

// Or it would colour the page's other code blocks again.
Prism.manual = true;

// Colouring more than this makes typing lag.
const MOST_HIGHLIGHTED = 40_000;
// Most tokens of JSON are these, and plain text is far cheaper to draw than an element each.
const UNCOLOURED = /^(punctuation|operator)$/;
const STYLES = new Map(codeTheme.styles.flatMap(({ types, style }) => types.map((type) => [type, style] as const)));

function coloured(tokens: Prism.TokenStream, key?: number): ReactNode {
  if (typeof tokens === 'string') return tokens;
  if (Array.isArray(tokens)) return tokens.map(coloured);
  const { type, alias, content } = tokens;
  if (UNCOLOURED.test(type)) return coloured(content);
  return (
    <span key={key} style={STYLES.get(type) ?? STYLES.get(String(alias))}>
      {coloured(content)}
    </span>
  );
}

/** By Prism itself: prism-react-renderer sets up twenty grammars as it loads, which holds a page up. */
export const Highlighted = memo(function Highlighted(props: { text: string; language?: string }): ReactNode {
  const grammar = Prism.languages[props.language ?? 'text'];
  return grammar && props.text.length <= MOST_HIGHLIGHTED ? coloured(Prism.tokenize(props.text, grammar)) : props.text;
});
