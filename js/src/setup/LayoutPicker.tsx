import { useState } from "preact/hooks";
import { Switch } from "../parts/Controls";
import type { SetupView } from "../protocol";
import type { Rows } from "../shorthands";
import { useTable } from "../table";

const RANDOM = "random";

export function rowsOf(setup: SetupView, layout: string | Rows): Rows {
  return typeof layout === "string" ? (setup.layouts[layout]?.[1] ?? []) : layout;
}

interface Props {
  setup: SetupView;
  layout: string | Rows;
  onChange: (layout: string | Rows) => void;
}

/** The named layouts, and a preview in which any two places can be swapped. */
export function LayoutPicker({ setup, layout, onChange }: Props) {
  const { t, send } = useTable();
  const [lifted, setLifted] = useState<number | null>(null);
  const rows = rowsOf(setup, layout);
  const pick = (name: string) => {
    if (name === RANDOM && layout === RANDOM) send({ type: "shuffle" });
    onChange(name);
  };
  const touch = (place: number) => {
    const swapped = (each: number) => (each === place ? (lifted ?? place) : each === lifted ? place : each);
    if (lifted !== null && lifted !== place) onChange(rows.map((row) => row.map(swapped)));
    setLifted(lifted === null ? place : null);
  };
  return (
    <section class="paper layouts" aria-label={t("setup.layout")}>
      <p class="heading">{t("setup.layout")}</p>
      <Switch
        label={t("setup.layout")}
        options={Object.entries(setup.layouts).map(([key, [name]]) => [key, name])}
        value={typeof layout === "string" ? layout : null}
        onChange={pick}
      />
      <div class="miniature" style={{ "--across": rows[0]?.length }}>
        {rows.flat().map((place) => (
          <button
            type="button"
            key={place}
            aria-label={`${place} ${setup.places[place] ?? ""}`}
            aria-pressed={place === lifted}
            data-tip={`place.${place}`}
            onClick={() => touch(place)}
          >
            <svg viewBox="0 0 155 121" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
              <use href={`#place-${place}`} width={155} height={121} />
            </svg>
            <b>{place}</b>
          </button>
        ))}
      </div>
      <small>{t(layout === RANDOM ? "setup.shuffle" : "setup.swap")}</small>
    </section>
  );
}
