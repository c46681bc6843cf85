import { useRef, useState } from "preact/hooks";
import type { Marks, Target } from "../protocol";
import type { Decision } from "../side/decision";
import { type Table, useTable } from "../table";
import type { Pen } from "./pen";

/** What a click on a place does, besides playing its `data-action`: it selects, asks, or draws. */
export function useChoosing(decision: Decision, pen: Pen | undefined) {
  const { view, t, ask, send, sendAboutGame } = useTable();
  const selectsFirst = view.pointing?.selectsFirst ?? false;
  const [chosen, setChosen] = useState<{ place: number; revision: string } | null>(null);
  const hasJustSelected = useRef(false);
  /** Whether the next click on a place only selects it. */
  const waits = (place: number) =>
    selectsFirst && !(chosen?.place === place && chosen.revision === view.revision);

  const onClick = (event: MouseEvent, place: number, { action, confirm }: Target, piece: number) => {
    const draws = event.shiftKey || pen?.isOn === true;
    const plays = !waits(place);
    if (event.detail < 2) hasJustSelected.current = !plays && !draws;
    if (event.shiftKey) pen?.toggle(place, place);
    else if (draws) pen?.touch(place);
    if (draws) return;
    if (plays && action && !confirm) return; // the root has sent it, with the place
    send({ type: "select", place });
    if (selectsFirst) setChosen({ place, revision: view.revision });
    if (piece >= 0) decision.toggle(piece);
    else if (plays && confirm) ask({ text: confirm, yes: t("go_on"), action });
  };

  /** The root ignores the second half of a double click, which here is meant as the click that plays. */
  const onDoubleClick = (place: number, { action, confirm }: Target) => {
    if (hasJustSelected.current && action && !confirm) sendAboutGame({ type: "act", action, place });
  };

  return { selectsFirst, waits, onClick, onDoubleClick };
}

/** The marks on a place in words, for its tooltip and for a screen reader. */
export function toldMarks({ t, words, view }: Table, marks: (Marks | null | undefined)[], place: number) {
  const named = (other: number) => ({ place: words.tips[`place.${other}`]?.[0] ?? other });
  const told = marks.flatMap((each) => [
    each?.[0].includes(place) && t("marks.ring"),
    ...(each?.[1] ?? []).map(([from, to]) =>
      from === place ? t("marks.to", named(to)) : to === place && t("marks.from", named(from)),
    ),
  ]);
  return [view.pointing?.selected === place && t("marks.selected"), ...new Set(told)];
}
