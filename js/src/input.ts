import { useLayoutEffect, useRef } from "preact/hooks";
import { isForNotebook } from "./keys";
import type { Table } from "./table";

/** Nobody takes in a new picture and clicks on it faster than this. */
const REACTION_MS = 250;

/** Handlers for the root. Whatever carries `data-action` is played from here, and only on purpose. */
export function useInput(table: Table, onDropped: () => void) {
  const pressedAt = useRef<string | null>(null);
  const changedUnderMouseAt = useRef(-Infinity);
  useLayoutEffect(() => {
    changedUnderMouseAt.current = performance.now();
  }, [table.view.revision]);
  return {
    onPointerMove: () => {
      changedUnderMouseAt.current = -Infinity;
    },
    onPointerDown: (event: PointerEvent) => {
      // A mouse that has not moved since the picture changed was aimed at the one before, such as at "skip".
      const isTooSoon =
        event.pointerType === "mouse" && event.timeStamp - changedUnderMouseAt.current < REACTION_MS;
      pressedAt.current = isTooSoon ? "" : table.view.revision;
    },
    // The answer takes the button away, so the focus goes straight to the root: each move of it costs a layout.
    onMouseDown: (event: MouseEvent) => {
      if (event.button !== 0 || !(event.target as Element).closest("[data-action]")) return;
      event.preventDefault();
      (event.currentTarget as HTMLElement).focus({ preventScroll: true });
    },
    onClickCapture: (event: MouseEvent) => {
      const target = (event.target as Element).closest<HTMLElement>("[data-action], [data-once]");
      const pressed = pressedAt.current;
      pressedAt.current = null;
      if (!target) return;
      const place = Number(target.dataset.place) || undefined;
      if (place && event.shiftKey) return; // the board marks it instead
      // The second half of a double click, or a press that began on an older picture, meant something else.
      const isStale = event.detail > 0 && pressed !== null && pressed !== table.view.revision;
      if (event.detail > 1 || isStale) {
        event.stopPropagation();
        if (event.detail === 1) onDropped();
      } else if (target.dataset.action) {
        table.sendAboutGame({ type: "act", action: target.dataset.action, place });
        // The table fits its pane, so this brings the answer into view wherever it appears.
        // It waits for the frame, which lays the page out anyway.
        const game = (event.currentTarget as HTMLElement).querySelector(".game");
        requestAnimationFrame(() => game?.scrollIntoView({ block: "nearest" }));
      }
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
      if (!isForNotebook(event)) event.stopPropagation();
    },
  };
}
