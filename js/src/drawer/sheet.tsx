import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Tool } from "../parts/Controls";
import { useTable } from "../table";
import type { Tab } from "./tabs";

const UP = "m3 10.5 5-5 5 5";
const DOWN = "m3 5.5 5 5 5-5";

/**
 * How much of a phone's screen an opened page has: the board's room too, the question's room, or what the question
 * leaves. Where there is room for all three, it changes nothing.
 */
export type Reach = "tall" | "half" | "low";

export interface Sheet {
  reach: Reach;
  setReach: (reach: Reach) => void;
  /** For the clicks of the whole table. */
  onClick: (event: MouseEvent) => void;
}

/** A tall page comes down when a click has its answer on the board, and gives way to the question while one plays. */
export function useSheet(opened: Tab | null): Sheet {
  const { view } = useTable();
  const [reach, setReach] = useState<Reach>("half");
  useLayoutEffect(() => setReach(opened?.opensTall ? "tall" : "half"), [opened]);

  const awaitsAnswer = useRef(false);
  useLayoutEffect(() => {
    if (awaitsAnswer.current) setReach((old) => (old === "tall" ? "half" : old));
    awaitsAnswer.current = false;
  }, [view.game?.step, view.game?.steps, view.hint?.text]);

  // The question keeps the room for one turn, and longer among people who hand the screen over.
  const mover = view.game?.current;
  const handsOver = useRef(false);
  handsOver.current = view.game?.handOver?.beginsTurn ?? false;
  useLayoutEffect(() => {
    if (!handsOver.current) setReach((old) => (old === "low" ? "half" : old));
  }, [mover]);

  const onClick = ({ target }: MouseEvent) => {
    const isIn = (selector: string) => (target as Element).closest(selector) !== null;
    awaitsAnswer.current = isIn("button, .timeline") && !isIn(".grip, .tabs");
    if (isIn(".board:not([data-pen]) .place:not([aria-disabled]), .choices > header")) setReach("low");
    else if (reach === "low" && isIn(".drawer, .timeline")) setReach("half");
  };
  return { reach, setReach, onClick };
}

export function Grip({ sheet: { reach, setReach } }: { sheet: Sheet }) {
  const { t } = useTable();
  const isTall = reach === "tall";
  return (
    <div class="grip">
      <Tool
        label={t(isTall ? "sheet.lower" : "sheet.raise")}
        path={isTall ? DOWN : UP}
        onClick={() => setReach(isTall ? "half" : "tall")}
      />
    </div>
  );
}
