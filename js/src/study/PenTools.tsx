import { useEffect, useRef } from "preact/hooks";
import type { Pen } from "../board/pen";
import type { GameView } from "../protocol";
import { useTable } from "../table";

/** Under a step's comment: the pen's switch and the eraser. The pen is put away when they go. */
export function PenTools({ game, pen }: { game: GameView; pen: Pen }) {
  const { t, sendAboutGame } = useTable();
  const turn = useRef(pen.turn);
  useEffect(() => () => turn.current(false), []);
  const onSwitch = (event: MouseEvent) => {
    pen.turn(!pen.isOn);
    const table = (event.currentTarget as Element).closest(".game");
    if (!pen.isOn && event.detail === 0) table?.querySelector<HTMLElement>('.place[tabindex="0"]')?.focus();
  };
  return (
    <div class="pen-tools">
      <button type="button" class="button" aria-pressed={pen.isOn} onClick={onSwitch}>
        {t("marks.pen")}
      </button>
      <button
        type="button"
        class="button quiet"
        aria-disabled={!game.marks || undefined}
        onClick={() => game.marks && sendAboutGame({ type: "erase_marks" })}
      >
        {t("marks.erase")}
      </button>
      <p role="status">{t(pen.origin ? "marks.how.second" : pen.isOn ? "marks.how.pen" : "marks.how")}</p>
    </div>
  );
}
