import { useLayoutEffect, useRef } from "preact/hooks";
import { Switch, Tool } from "../parts/Controls";
import { Icon } from "../parts/Icon";
import type { SeatForm, SetupView } from "../protocol";
import { useTable } from "../table";

const PERSON = "";
const CROSS = "m4 4 8 8M12 4l-8 8";
const LONGEST_NAME = 40;

interface Props {
  setup: SetupView;
  seats: SeatForm[];
  onChange: (seats: SeatForm[]) => void;
}

export function Seats({ setup, seats, onChange }: Props) {
  const { t } = useTable();
  const [fewest, most] = setup.seatRange;
  const change = (index: number, seat: SeatForm) => onChange(seats.with(index, seat));
  const nextLevel = seats.findLast((seat) => seat.level)?.level ?? null;
  // The button that adds a seat goes away with the fifth, so by keyboard the focus moves on to the new name.
  const section = useRef<HTMLElement>(null);
  const wasAdded = useRef(false);
  useLayoutEffect(() => {
    if (wasAdded.current) [...(section.current?.querySelectorAll("input") ?? [])].at(-1)?.focus();
    wasAdded.current = false;
  }, [seats.length]);
  const add = (event: MouseEvent) => {
    wasAdded.current = event.detail === 0; // on a phone, a tap would raise the keyboard
    onChange([...seats, { name: "", level: nextLevel }]);
  };
  return (
    <section ref={section} class="paper seats" aria-label={t("setup.seats")}>
      <p class="heading">{t("setup.seats")}</p>
      {seats.map((seat, index) => (
        <div class="seat" key={index}>
          <Icon symbol={`merchant-${index}`} />
          <input
            type="text"
            value={seat.name}
            maxLength={LONGEST_NAME}
            placeholder={seat.level ? setup.botNames[seat.level] : setup.seatNames[index]}
            aria-label={t("setup.name", { number: index + 1 })}
            onInput={(event) => change(index, { ...seat, name: event.currentTarget.value })}
          />
          <Switch
            label={t("setup.kind", { number: index + 1 })}
            options={[[PERSON, t("setup.person")], ...Object.entries(setup.levels)]}
            value={seat.level ?? PERSON}
            onChange={(level) => change(index, { ...seat, level: level || null })}
          />
          <Tool
            label={t("setup.remove", { number: index + 1 })}
            path={CROSS}
            disabled={seats.length <= fewest}
            onClick={() => onChange(seats.toSpliced(index, 1))}
          />
        </div>
      ))}
      {seats.length < most && (
        <button type="button" class="button" onClick={add}>
          {t("setup.add")}
        </button>
      )}
    </section>
  );
}
