import { styled } from 'redoc';

// Not a CSS module: Docusaurus joins those into one sheet that every page loads.
const menu = `
  .reference-menu {
    position: sticky;
    top: var(--ifm-navbar-height);
    flex: 0 0 260px;
    max-height: calc(100vh - var(--ifm-navbar-height));
    padding: 24px 12px 24px 20px;
    overflow-y: auto;
    font-size: var(--text-sm);
    font-weight: 650;
  }
  .reference-menu ul { margin: 0; padding: 0; list-style: none; }
  .reference-menu ul ul { margin-bottom: 8px; font-weight: 400; }
  .reference-menu a {
    display: flex;
    align-items: baseline;
    padding: 6px 10px;
    border-radius: var(--radius-sm);
    color: var(--color-text);
    text-decoration: none;
  }
  .reference-menu a:hover { background: var(--color-sunken); }
  .reference-menu a[aria-current] { background: var(--color-brand-soft); color: var(--color-brand); }
  [data-method] { flex: 0 0 2.4rem; color: var(--color-info); font: 700 0.6875rem var(--font-mono); text-transform: uppercase; }
  [data-method='post'] { color: var(--color-brand); }
`;

const content = `
  .api-content { border-left: 1px solid var(--color-border); }
  .api-content h1 { color: var(--color-text); font-size: var(--text-2xl); }
  .api-content h1 span { color: var(--color-text-muted); font-size: var(--text-lg); font-weight: 400; }
  .api-content h5 > span { color: var(--color-text-muted); }
  .api-content :is(h1, h2, h3) > a[aria-label] { display: none; }
  .api-content > div::after { border-color: var(--color-border); }
  .api-content > div:last-child { min-height: 0; }
  .api-content > div[id^='tag/']:not([id*='/operation/']) { padding-bottom: 0; }
  .api-content > div[id^='section/'] { padding-block: 8px; }
  [id^='operation/'] h2 { font-size: var(--text-lg); }
  .api-content :is(button, [role='tab']):focus-visible { outline: 2px solid var(--color-brand); box-shadow: none; }
  .api-content polygon { fill: currentColor; }
  .api-info p { margin-bottom: 0.75em; }
  a[download] { border-radius: var(--radius-sm); text-decoration: none; }
  a[href*='explorer?operation='] {
    display: inline-block;
    padding: 5px 12px;
    border-radius: var(--radius-sm);
    background: var(--color-brand-soft);
    font-size: var(--text-sm);
    font-weight: 600;
    text-decoration: none;
  }
  a[href*='explorer?operation=']::after { content: ' →' / ''; }
`;

// Undoes the site's rules for tables and code in running text.
const fields = `
  table { display: table; margin: 0; }
  table tr, table tr:nth-child(2n) { border: 0; background: none; }
  table td { border-top: 0; border-right: 0; }
  table td:first-child { border-bottom: 0; }
  table td + td { border-left: 0; border-bottom-color: var(--color-border); overflow-wrap: anywhere; }
  table td[colspan] { border: 0; padding: 0; }
  td[kind='field'] > button { min-height: 24px; }
`;

const samples = `
  button:has(> .http-verb) { border: 1px solid var(--color-border); border-radius: var(--radius-md); padding-left: 10px; }
  button:has(> .http-verb) > span + span { font-size: 13px; white-space: normal; overflow-wrap: anywhere; }
  div:has(> [data-rttabs]) > h3 { margin: 20px 0 10px; font-size: var(--text-md); }
  .http-verb { border-radius: var(--radius-sm); color: var(--color-on-brand); font: 700 var(--text-xs) / 20px var(--font-mono); }
  [data-rttabs] > ul > li[role='tab'] { min-width: 48px; border-color: var(--color-border); }
  [data-rttabs] > ul > li[aria-selected='true'] { border-color: currentColor; background: var(--color-sunken); }
  [role='tabpanel']:not(:empty) {
    margin: 4px 0 20px;
    border: 1px solid var(--code-border);
    border-radius: var(--radius-md);
    background: var(--code-background);
    color: var(--code-text);
  }
  [role='tabpanel'] > div { padding: 20px 16px 14px; }
  [role='tabpanel'] div { background: none; opacity: 1; }
  [role='tabpanel'] div > button { min-height: 24px; color: var(--code-comment); font-size: var(--text-sm); }
  [role='tabpanel'] :is(button:focus-visible, div:has(> select:focus-visible)) { outline: 2px solid var(--code-string); }
  [role='tabpanel'] div > span:first-child { color: var(--code-comment); }
  [role='tabpanel'] :is(label, polyline) { color: var(--code-text); }
  [role='tabpanel'] pre { padding: 0; background: none; color: var(--code-text); font-size: 12px; white-space: pre; tab-size: 2; color-scheme: dark; }
  [role='tabpanel'] pre .token { color: inherit; opacity: 1; }
  [role='tabpanel'] pre .token.comment { color: var(--code-comment); }
  [role='tabpanel'] pre .token.keyword { color: var(--code-keyword); }
  [role='tabpanel'] pre .token.string { color: var(--code-string); }
  [role='tabpanel'] pre .token:is(.number, .boolean) { color: var(--code-number); }
  [role='tabpanel'] pre .token:is(.function, .class-name) { color: var(--code-name); }
  .redoc-json code { padding: 0; background: none; color: var(--code-text); font-size: inherit; overflow-wrap: anywhere; }
  .redoc-json ul { margin-left: 18px; }
  .redoc-json li + li { margin: 0; }
  .redoc-json div > .collapser { min-height: 0; }
  .redoc-json .token:is(.number, .boolean, .keyword) { color: var(--code-number); opacity: 1; }
  .redoc-json .token.punctuation { color: var(--code-comment); opacity: 1; }
  .redoc-json :is(.token.string, .token.string + a) { color: var(--code-string); }
  .redoc-json .token.property.string { color: var(--code-name); }
`;

const narrow = `
  @media (max-width: 996px) {
    .redoc-wrap { flex-direction: column; }
    .reference-menu { position: static; flex: none; max-height: none; padding: 12px 6px; border-bottom: 1px solid var(--color-border); }
    .reference-menu > ul { columns: 240px; }
    .reference-menu li { break-inside: avoid; }
    .api-content { border: 0; }
    .api-content > div > div > div { padding: 12px 16px; }
    .api-content > div > div { padding: 0; }
    .api-content > div > div + div > div { padding-top: 0; }
  }
`;

/** Bends Redoc's markup to the site's tokens, where its theme has no setting. */
export const Restyled = styled.div`
  max-width: 1600px;
  min-height: 100vh;
  margin: 0 auto;
  && {
    ${menu} ${content} ${fields} ${samples} ${narrow}
  }
`;
