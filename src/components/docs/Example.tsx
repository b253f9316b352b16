import { regionOf, regionsOf } from '@site/common/site-data/regions.ts';
import CodeBlock from '@theme/CodeBlock';
import { type ReactNode, useRef } from 'react';
import { useIsNear } from '../ui/use-is-near.ts';
import { Download, Downloads } from './Download.tsx';
import styles from './Example.module.css';
import { LanguageTabs } from './LanguageTabs.tsx';

const LINES_THAT_FILL_THE_BOX = 32;

/** Marked regions of the example clients. `name` is one, or several with spaces between. */
export function ExampleRegion({ name }: { name: string }): ReactNode {
  return (
    <LanguageTabs
      show={({ grammar, clientSource }) => (
        <CodeBlock language={grammar}>{regionsOf(clientSource, name.split(' '))}</CodeBlock>
      )}
    />
  );
}

/** The example programs in full, with their files and the command that runs them. */
export function ExampleProgram(): ReactNode {
  const tabs = useRef<HTMLDivElement>(null);
  // A whole program is thousands of elements, which would slow the first load of its page.
  const near = useIsNear(tabs, '200%');
  return (
    <LanguageTabs
      ref={tabs}
      show={({ id, grammar, mainSource, client, clientSource, files, run }) => (
        <>
          <Downloads>
            {files.map((file) => (
              <Download key={file} path={`/examples/${id}/${file}`} label={file} />
            ))}
          </Downloads>
          <CodeBlock language="bash">{run}</CodeBlock>
          {[
            [files[0], regionOf(mainSource)],
            [client, regionOf(clientSource)],
          ].map(([file, code = '']) => (
            <CodeBlock key={file} language={grammar} title={file} className={styles.program}>
              {near ? code : code.split('\n', LINES_THAT_FILL_THE_BOX).join('\n')}
            </CodeBlock>
          ))}
        </>
      )}
    />
  );
}
