import { useLayoutEffect } from "preact/hooks";
import type { Arrow } from "../board/Drawn";
import type { Marked } from "../board/Marks";
import type { PageProps } from "../drawer/tabs";
import type { CandidateView } from "../protocol";
import type { Values } from "./PlaceValues";

/** The first turn in bold and the others thin, each with its number on its last leg. */
export function arrowsOfAll(turns: Pick<CandidateView, "legs">[]): Arrow[] {
  const arrows = turns.map(({ legs }, rank) =>
    legs.map(([from, to], leg): Arrow => {
      const label = leg === legs.length - 1 ? String(rank + 1) : undefined;
      return { from, to, kind: rank ? "thin" : "bold", label };
    }),
  );
  return arrows.reverse().flat(); // of two arrows with the same ends, the last is drawn
}

/** One turn in bold, and the turns that follow it dashed. */
export function arrowsOfOne({ legs, later }: CandidateView): Arrow[] {
  const dashed = later.flat().map(([from, to]): Arrow => ({ from, to, kind: "dashed" }));
  return [...dashed, ...legs.map(([from, to]) => ({ from, to }))];
}

interface Overlay {
  arrows: Arrow[];
  marked?: Marked;
  values?: Values;
}

/** Keeps an overlay on the board while a component stands. It changes before the next frame is painted. */
export function useOnBoard({ draw, mark, showValues }: PageProps, overlay: Overlay): void {
  const wanted = JSON.stringify(overlay);
  useLayoutEffect(() => {
    const show = ({ arrows, marked = {}, values = {} }: Overlay) => {
      draw(arrows);
      mark(marked);
      showValues(values);
    };
    show(JSON.parse(wanted) as Overlay);
    return () => show({ arrows: [] });
  }, [draw, mark, showValues, wanted]);
}
