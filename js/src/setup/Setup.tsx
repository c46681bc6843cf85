import { useEffect, useState } from "preact/hooks";
import { Check, Switch } from "../parts/Controls";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { SetupView } from "../protocol";
import type { Rules } from "../shorthands";
import { OpenFile } from "../study/Files";
import { useTable } from "../table";
import { HouseRules } from "./HouseRules";
import { LayoutPicker, rowsOf } from "./LayoutPicker";
import { Library } from "./Library";
import { Seats } from "./Seats";

export function Setup({ setup }: { setup: SetupView }) {
  const { t, send } = useTable();
  const [seats, setSeats] = useState(setup.seats);
  const [layout, setLayout] = useState(setup.layout);
  const [rules, setRules] = useState(setup.rules);
  const [dice, setDice] = useState(setup.dice);
  const players = seats.length;
  // `send` is made anew with each view, and sending leads to a new view.
  // eslint-disable-next-line react-hooks/exhaustive-deps
  useEffect(() => send({ type: "choose_rules", players, rules }), [players, rules]);
  const start = () => send({ type: "start", seats, layout: rowsOf(setup, layout), rules, dice });
  return (
    <div class="setup">
      <header class="banner">
        <svg aria-hidden="true">
          <use href="#panorama" />
        </svg>
        <div>
          <strong>{t("title")}</strong>
          <p>{t("tagline")}</p>
        </div>
        <LanguageSwitch />
      </header>
      <Library />
      <div class="column">
        <Seats setup={setup} seats={seats} onChange={setSeats} />
        <section class="paper rules" aria-label={t("setup.rules")}>
          <RuleOptions setup={setup} rules={rules} onChange={setRules} />
          <Check
            label={t("setup.manual")}
            checked={dice === "manual"}
            onChange={(on) => setDice(on ? "manual" : "auto")}
          />
          <Check label={t("coach")} checked={setup.coach} onChange={(on) => send({ type: "coach", on })} />
          <HouseRules setup={setup} players={players} rules={rules} onChange={setRules} />
        </section>
      </div>
      <div class="column">
        <LayoutPicker setup={setup} layout={layout} onChange={setLayout} />
        <div class="row go">
          <button type="button" class="button main" data-once onClick={start}>
            {t("setup.start")}
          </button>
          <OpenFile isSafe />
          {setup.canReturn && (
            <button type="button" class="button" onClick={() => send({ type: "show_setup", show: false })}>
              {t("setup.return")}
            </button>
          )}
        </div>
      </div>
    </div>
  );
}

/** Each option is a tick that moves it from the first preset's reading to the second's. */
function RuleOptions({
  setup,
  rules,
  onChange,
}: {
  setup: SetupView;
  rules: Rules;
  onChange: (rules: Rules) => void;
}) {
  const { t } = useTable();
  const presets = Object.entries(setup.presets);
  const [usual = {}, other = {}] = Object.values(setup.presets);
  const options = Object.keys(usual);
  const matching = presets.find(([, preset]) => options.every((option) => preset[option] === rules[option]));
  return (
    <>
      <div class="row">
        <p class="heading">{t("setup.rules")}</p>
        <Switch
          label={t("setup.rules")}
          options={presets.map(([name]) => [name, t(`setup.preset.${name}`)])}
          value={matching?.[0] ?? null}
          onChange={(name) => onChange({ ...rules, ...setup.presets[name] })}
        />
      </div>
      {options.map((option) => (
        <Check
          key={option}
          label={t(`setup.${option}`)}
          checked={rules[option] === other[option]}
          onChange={(on) => onChange({ ...rules, [option]: (on ? other : usual)[option] ?? "" })}
        />
      ))}
    </>
  );
}
