import { Glyph } from "./Icon";

export const UNDO = "M6 3 2.5 6.5 6 10M3 6.5h6.5a3.5 3.5 0 0 1 0 7H7";

interface ToolProps {
  label: string;
  path: string;
  onClick: () => void;
  disabled?: boolean;
  expanded?: boolean;
  /** Shows the label beside the sign, where there is room. */
  named?: boolean;
  /** Says why it is disabled. */
  note?: string;
}

/** A button with a sign. It is never `disabled` outright, which would drop the focus. */
export function Tool({ label, path, onClick, disabled, expanded, named, note }: ToolProps) {
  return (
    <button
      type="button"
      class="tool"
      aria-label={label}
      aria-disabled={disabled ? true : undefined}
      aria-expanded={expanded}
      data-note={note ?? (named ? undefined : label)}
      onClick={disabled ? undefined : onClick}
    >
      <Glyph path={path} />
      {named && <span>{label}</span>}
    </button>
  );
}

interface SwitchProps {
  label: string;
  options: [value: string, name: string][];
  value: string | null;
  onChange: (value: string) => void;
}

/** A few options side by side, of which one is chosen. */
export function Switch({ label, options, value, onChange }: SwitchProps) {
  return (
    <div class="switch" role="group" aria-label={label}>
      {options.map(([option, name]) => (
        <button type="button" key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </div>
  );
}

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (on: boolean) => void;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
