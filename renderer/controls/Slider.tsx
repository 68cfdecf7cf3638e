import type { ReactNode } from 'react';

type Props = {
  label: string;
  unit?: string;
  max: number;
  step: number;
  value: number;
  onChange: (value: number) => void;
};

export function Slider({ label, unit = '', onChange, ...range }: Props): ReactNode {
  return (
    <label className="field">
      {label}
      <span className="row">
        <input
          type="range"
          className="grow"
          min={0}
          {...range}
          onChange={({ target }) => onChange(target.valueAsNumber)}
        />
        <span aria-hidden="true" style={{ width: 50, textAlign: 'right' }}>
          {range.value}
          {unit}
        </span>
      </span>
    </label>
  );
}
