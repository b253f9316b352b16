import Link from '@docusaurus/Link';
import { groupBy } from '@inocula/sdk/report';
import cli from '@site/.generated/data/cli.json';
import CodeBlock from '@theme/CodeBlock';
import type { ReactNode } from 'react';
import styles from './CliReference.module.css';
import { Prose } from './Prose.tsx';
import { Row, Rows } from './Row.tsx';

type Parameter = (typeof cli.globalOptions)[number];

const allOptions: Parameter[] = cli.commands.flatMap(({ options }) => options);

/** `--output` for `-o, --output <file>`. */
const flagOf = ({ term }: Parameter): string => /--[\w-]+/.exec(term)?.[0] ?? term;

const isSame = (one: Parameter, other: Parameter): boolean =>
  one.term === other.term && one.description === other.description;

/** Of a flag with several meanings only the commonest is shared, so that the flag has one shared entry. */
function sharedMeaningOf(uses: Parameter[]): Parameter[] {
  const [commonest = []] = uses
    .map((use) => uses.filter((other) => isSame(use, other)))
    .sort((one, other) => other.length - one.length);
  return commonest.length > 1 ? commonest.slice(0, 1) : [];
}

const sharedOptions = groupBy(allOptions, flagOf).flatMap(sharedMeaningOf);
const isShared = (option: Parameter): boolean => sharedOptions.some((shared) => isSame(shared, option));

const anchorOf = (owner: string, parameter: Parameter): string => `${owner}-${flagOf(parameter).replace(/^--/, '')}`;

/** Help is plain text, in which flags, variables and field names can be told by their shape. */
function Help({ text }: { text: string }): ReactNode {
  return <Prose text={text.replace(/(?<=^|\s)(--?[a-z][\w-]*|<?\w+_\w+(>\.\w+)?)/g, '`$&`')} />;
}

function Parameters({ owner, list }: { owner: string; list: Parameter[] }): ReactNode {
  if (list.length === 0) return null;
  return (
    <Rows>
      {list.map((parameter) => (
        <Row key={parameter.term} id={anchorOf(owner, parameter)} name={parameter.term}>
          <Help text={parameter.description} />
        </Row>
      ))}
    </Rows>
  );
}

/** Every command in one line each. */
export function CommandTable(): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th>Command</th>
          <th>What it does</th>
        </tr>
      </thead>
      <tbody>
        {cli.commands.map(({ name, summary }) => (
          <tr key={name}>
            <td>
              <Link to={`#${name}`}>{name}</Link>
            </td>
            <td>{summary}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One command's help. Options that it shares with others are only linked. */
export function Command({ name }: { name: string }): ReactNode {
  const command = cli.commands.find((candidate) => candidate.name === name);
  if (!command) throw new Error(`The CLI has no command "${name}".`);
  const options: Parameter[] = command.options;
  const shared = options.filter(isShared);
  return (
    <>
      <p className={styles.usage}>{command.usage}</p>
      <p>
        <Help text={command.description} />
      </p>
      <CodeBlock language="bash">
        {command.examples.map((example) => `# ${example.purpose}\n${example.command}`).join('\n\n')}
      </CodeBlock>
      <Parameters owner={name} list={[...command.arguments, ...options.filter((option) => !isShared(option))]} />
      {shared.length > 0 && (
        <p className={styles.shared}>
          Also takes{' '}
          {shared.map((option) => (
            <Link key={option.term} to={`#${anchorOf('option', option)}`}>
              {flagOf(option)}
            </Link>
          ))}
        </p>
      )}
    </>
  );
}

export function GlobalOptions(): ReactNode {
  return <Parameters owner="option" list={cli.globalOptions} />;
}

export function SharedOptions(): ReactNode {
  return <Parameters owner="option" list={sharedOptions} />;
}

export function ExitCodes(): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th>Code</th>
          <th>Meaning</th>
        </tr>
      </thead>
      <tbody>
        {cli.exitCodes.map(({ code, meaning }) => (
          <tr key={code}>
            <td>{code}</td>
            <td>{meaning}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
