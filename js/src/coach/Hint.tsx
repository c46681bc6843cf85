import { Tool } from "../parts/Controls";
import type { Controls, HintView } from "../protocol";
import type { Decision } from "../side/decision";
import { useTable } from "../table";

const BULB = "M6 12h4M6.5 14.2h3M5.7 9.8a4.3 4.3 0 1 1 4.6 0z";
const CROSS = "m4 4 8 8M12 4l-8 8";

export function HintTool({ controls }: { controls: Controls }) {
  const { t, sendAboutGame } = useTable();
  return (
    <Tool
      named
      label={t("hint")}
      path={BULB}
      disabled={!controls.canAskHint}
      note={controls.mayBeHelped ? undefined : t("company.no_help")}
      onClick={() => sendAboutGame({ type: "hint" })}
    />
  );
}

/** The place that a hint marks: where to look, or the one to click once its panel is open. */
export function markedPlace({ place, pointer }: HintView, decision: Decision) {
  return pointer?.panel === decision.key ? pointer.place : place;
}

/** The coach's words, with the way to the next step of the hint. */
export function Advice({ hint: { text, reason, more } }: { hint: HintView }) {
  const { t, send, sendAboutGame } = useTable();
  return (
    <div class="advice" role="status">
      <Tool label={t("close")} path={CROSS} onClick={() => send({ type: "hide_hint" })} />
      <p>
        {text ? <b>{text}</b> : t("hint.thinking")} {reason}
      </p>
      {more && (
        <button type="button" class="button" onClick={() => sendAboutGame({ type: "hint" })}>
          {t(`hint.${more}`)}
        </button>
      )}
    </div>
  );
}
