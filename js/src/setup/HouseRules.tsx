import { useState } from "preact/hooks";
import type { HouseRuleField, SetupView } from "../protocol";
import type { Rules } from "../shorthands";
import { useTable } from "../table";

type Value = Rules[string] | undefined;

interface Props {
  setup: SetupView;
  players: number;
  rules: Rules;
  onChange: (rules: Rules) => void;
}

/** The numbers that a table may change, folded away unless the form starts with one changed. */
export function HouseRules({ setup, players, rules, onChange }: Props) {
  const { t } = useTable();
  const fields = setup.houseRules;
  const changed = fields.filter(({ name, usual }) => !usual.some((value) => value === rules[name]));
  const [startsOpen] = useState(changed.length > 0);
  const printed = Object.fromEntries(changed.map(({ name, usual }) => [name, usual[0] ?? null]));
  return (
    <details class="house" open={startsOpen || undefined}>
      <summary>
        {t(changed.length ? "setup.house.changed" : "setup.house", { count: changed.length })}
      </summary>
      <div>
        {fields.map((field) => (
          <NumberField
            key={field.name}
            field={field}
            value={rules[field.name]}
            placeholder={isOptional(field) ? setup.rubiesByPlayers[players] : undefined}
            onChange={(value) => onChange({ ...rules, [field.name]: value })}
          />
        ))}
        {fields
          .filter((field) => !isAllowed(field, rules[field.name]))
          .map(({ name, least, most }) => (
            <p key={name} role="alert">
              {t("setup.house.range", { rule: t(`setup.house.${name}`), least, most })}
            </p>
          ))}
        <button
          type="button"
          class="button"
          aria-disabled={changed.length === 0 || undefined}
          onClick={() => onChange({ ...rules, ...printed })}
        >
          {t("setup.house.reset")}
        </button>
      </div>
    </details>
  );
}

interface FieldProps {
  field: HouseRuleField;
  value: Value;
  placeholder: number | undefined;
  onChange: (value: Rules[string]) => void;
}

function NumberField({ field, value, placeholder, onChange }: FieldProps) {
  const { t } = useTable();
  return (
    <label>
      <input
        type="number"
        name={field.name}
        min={field.least}
        max={field.most}
        value={String(value ?? "")}
        placeholder={placeholder?.toString()}
        aria-invalid={!isAllowed(field, value)}
        onInput={(event) => onChange(typed(field, event.currentTarget))}
      />
      <span data-tip={field.topic}>{t(`setup.house.${field.name}`)}</span>
    </label>
  );
}

/** Whether the field may be left empty, for the number of players to decide. */
function isOptional(field: HouseRuleField): boolean {
  return field.usual.includes(null);
}

function isAllowed(field: HouseRuleField, value: Value): boolean {
  if (value === null) return isOptional(field);
  return typeof value === "number" && field.least <= value && value <= field.most;
}

/** What a field holds. Anything but a whole number stays text, which is then refused. */
function typed(field: HouseRuleField, input: HTMLInputElement): Rules[string] {
  if (input.value === "" && !input.validity.badInput && isOptional(field)) return null;
  return Number.isSafeInteger(input.valueAsNumber) ? input.valueAsNumber : input.value;
}
