import { type ReactNode, startTransition, useDeferredValue, useEffect, useMemo, useState } from 'react';
import {
  ApiContentWrap,
  ApiInfo,
  type AppStore,
  type ContentItemModel,
  ContentItems,
  OptionsProvider,
  RedocWrap,
  StoreProvider,
  ThemeProvider,
} from 'redoc';
import { Menu } from './Menu.tsx';
import { Outline } from './Outline.tsx';
import { followLanguageTab, showChosenLanguage } from './sample-language.ts';
import { Restyled } from './styles.ts';
import { useContract } from './use-contract.ts';
import { useStore } from './use-store.ts';

/**
 * Redoc's example pickers have no name, its code scrolls out of the keyboard's reach, and its headings skip levels.
 * They come and go with their tabs.
 */
function mendMarkup(root: HTMLDivElement): () => void {
  const mend = (): void => {
    for (const picker of root.querySelectorAll('select:not([aria-label])')) picker.ariaLabel = 'Example';
    for (const code of root.querySelectorAll<HTMLElement>('pre:not([tabindex="0"])')) code.tabIndex = 0;
    for (const heading of root.querySelectorAll('h5:not([aria-level])')) heading.ariaLevel = '3';
  };
  mend();
  const changes = new MutationObserver(mend);
  changes.observe(root, { childList: true, subtree: true });
  return () => changes.disconnect();
}

/** Each group without its operations, which follow it. */
function flatSections(items: ContentItemModel[]): ContentItemModel[] {
  return items.flatMap((item) => [Object.create(item, { items: { value: [] } }), ...flatSections(item.items)]);
}

function Contents({ store }: { store: AppStore }): ReactNode {
  const sections = useMemo(() => flatSections(store.spec.contentItems), [store]);
  // A section to a frame, since a phone takes no input while it lays them all out. A link to one needs those above it.
  const [drawn, setDrawn] = useState(location.hash ? sections.length : 0);
  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      // Before Redoc scrolls to the address's section, since the samples differ in height.
      showChosenLanguage();
      if (drawn < sections.length) startTransition(() => setDrawn(drawn + 1));
      else store.menu.updateOnHistory();
    });
    return () => cancelAnimationFrame(frame);
  }, [store, sections, drawn]);
  return (
    <ThemeProvider theme={store.options.theme}>
      <StoreProvider value={store}>
        <OptionsProvider value={store.options}>
          <Restyled ref={mendMarkup} onClick={followLanguageTab} onKeyUp={followLanguageTab}>
            <RedocWrap className="redoc-wrap">
              <Menu menu={store.menu} />
              <ApiContentWrap className="api-content">
                <ApiInfo store={store} />
                <ContentItems items={sections.slice(0, drawn)} />
              </ApiContentWrap>
            </RedocWrap>
          </Restyled>
        </OptionsProvider>
      </StoreProvider>
    </ThemeProvider>
  );
}

/** Redoc's content beside a menu of our own: Redoc's cannot be worked by keyboard. */
export default function Reference(): ReactNode {
  const { contract, failed } = useContract();
  const store = useStore(contract);
  // Deferred, so that a phone takes input while it is first drawn.
  const isReady = useDeferredValue(store !== undefined);
  return store && isReady ? <Contents store={store} /> : <Outline failed={failed} />;
}
