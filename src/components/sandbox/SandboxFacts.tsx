import { withCommas } from '@inocula/sdk/internal';
import sandbox from '@site/.generated/data/sandbox.json';
import type { ReactNode } from 'react';

/** Each kind of fault, with the reserved start of `test_id` that stages it. */
export function FaultTable(): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Kind and prefix</th>
          <th scope="col">What happens</th>
        </tr>
      </thead>
      <tbody>
        {sandbox.reservedTestIds.map(({ kind, prefix, description }) => (
          <tr key={kind}>
            <td style={{ whiteSpace: 'nowrap' }}>
              <code>{kind}</code>
              <br />
              <code>{prefix}</code>
            </td>
            <td>{description}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The default retention limit, for use in a sentence. */
export function Retention(): ReactNode {
  const { submissions, bytes } = sandbox.retention;
  return `${withCommas(submissions)} submissions or ${bytes / 2 ** 20} MiB of bodies`;
}

/** The default limit of the capture, for use in a sentence. */
export function CaptureLimits(): ReactNode {
  const { calls, bytes } = sandbox.capture;
  return `the last ${withCommas(calls)} calls or ${bytes / 2 ** 20} MiB of them`;
}
