import { useEffect, useRef, useState } from "preact/hooks";
import { Switch } from "../parts/Controls";
import { useHeldFocus } from "../parts/heldFocus";
import type { PlanReplay, ReplayPlan } from "../protocol";
import { useTable } from "../table";
import { useDownload } from "./Files";

type Wish = Omit<PlanReplay, "type">;

/** Chooses the line and the steps of a replay, and says what that leaves out before it is downloaded. */
export function ReplayForm({ onClose }: { onClose: () => void }) {
  const { t, fetch, view } = useTable();
  const [wish, setWish] = useState<Wish>({ line: "current", start: 0, stop: null });
  const [plan, setPlan] = useState<ReplayPlan | null>(null);
  const form = useRef<HTMLDivElement>(null);
  useHeldFocus(form);
  useEffect(() => {
    let isWanted = true;
    void fetch({ type: "plan_replay", ...wish }).then((answer) => isWanted && setPlan(answer));
    return () => void (isWanted = false);
  }, [fetch, wish, view.revision]);

  const { offer, otherWay } = useDownload("text/html");
  const download = async () => {
    const file = await fetch({ type: "export_replay", ...wish });
    if (file) offer(file);
  };
  const stepField = (end: "start" | "stop") => (
    <label>
      {t(`replay.${end}`)}
      <input
        type="number"
        key={wish.line}
        min={0}
        max={plan?.steps}
        placeholder={String(end === "start" ? 0 : (plan?.steps ?? ""))}
        onInput={({ currentTarget: { valueAsNumber: typed } }) => {
          const step = Math.min(Math.max(0, Math.trunc(typed)), 1e9);
          setWish({ ...wish, [end]: Number.isNaN(step) ? (end === "start" ? 0 : null) : step });
        }}
      />
    </label>
  );
  return (
    <div ref={form} class="replay-form">
      <p>{t("replay.about")}</p>
      {plan && plan.lines.length > 1 && (
        <Switch
          label={t("replay.line")}
          options={plan.lines.map((line) => [line, t(`replay.line.${line}`)])}
          value={wish.line}
          onChange={(line) => setWish({ line, start: 0, stop: null })}
        />
      )}
      <div class="steps">
        {stepField("start")}
        {stepField("stop")}
      </div>
      <p role="status">
        {plan?.holds} <b>{plan?.leftOut}</b>
      </p>
      <div class="offers">
        <button type="button" class="button" onClick={onClose}>
          {t("back")}
        </button>
        <button type="button" class="button main" data-once onClick={() => void download()}>
          {t("file.download")}
        </button>
      </div>
      {otherWay}
    </div>
  );
}
