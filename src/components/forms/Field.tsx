import { withCommas } from '@inocula/sdk/internal';
import type { FormField } from '@site/common/forms.ts';
import clsx from 'clsx';
import { type ReactNode, type SyntheticEvent, useId } from 'react';
import styles from './forms.module.css';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const AUTOFILL: Record<string, string> = { name: 'name', email: 'email', company: 'organization' };

/** Says that a text is too long. The `maxlength` attribute would cut off the end of a paste without a word. */
function lengthProblem(value: string, { maxLength }: FormField): string {
  if (value.length <= maxLength) return '';
  const [limit, length] = [maxLength, value.length].map(withCommas);
  return `Use at most ${limit} characters. This has ${length}.`;
}

interface FieldProps {
  name: string;
  field: FormField;
  rows: number;
  wide: boolean;
  problem?: string;
}

/** One labelled control. It is uncontrolled, so what was typed before React started stays. */
export function Field({ name, field, rows, wide, problem }: FieldProps): ReactNode {
  const id = useId();
  const shared = {
    id,
    name,
    required: field.required,
    className: styles.control,
    'aria-invalid': problem ? true : undefined,
    'aria-describedby': problem ? `${id}-problem` : undefined,
    onInput: ({ currentTarget }: SyntheticEvent<Control>) =>
      currentTarget.setCustomValidity(lengthProblem(currentTarget.value, field)),
  };

  function renderControl(): ReactNode {
    if (field.type === 'textarea') return <textarea {...shared} rows={rows} />;
    if (field.type !== 'select') return <input {...shared} type={field.type} autoComplete={AUTOFILL[name]} />;
    return (
      <select {...shared}>
        <option value="">Select a {field.label.toLowerCase()}</option>
        {field.options?.map((option) => (
          <option key={option} value={option}>
            {option.charAt(0).toUpperCase() + option.slice(1)}
          </option>
        ))}
      </select>
    );
  }

  return (
    <div className={clsx(styles.field, wide && styles.wide)}>
      <div className={styles.label}>
        <label htmlFor={id}>{field.label}</label>
        {!field.required && <span>Optional</span>}
      </div>
      {renderControl()}
      {problem && (
        <p id={`${id}-problem`} className={styles.problem}>
          {problem}
        </p>
      )}
    </div>
  );
}
