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
    onClickCapture: (event: MouseEvent) => {
      const target = (event.target as Element).closest<HTMLElement>("[data-action], [data-once]");
      const pressed = pressedAt.current;
      pressedAt.current = null;
      if (!target) return;
      // The second half of a double click, or a press that began on an older picture, meant something else.
      const isStale = event.detail > 0 && pressed !== null && pressed !== table.view.revision;
      if (event.detail > 1 || isStale) {
        event.stopPropagation();
        if (event.detail === 1) onDropped();
      } else if (target.dataset.action) {
        table.sendAboutGame({ type: "act", action: target.dataset.action });
        // The table fits its pane, so this brings the answer into view wherever it appears.
        (event.currentTarget as HTMLElement).querySelector(".game")?.scrollIntoView({ block: "nearest" });
        // While the kernel works, rather than when its answer takes the button away.
        if (event.detail > 0) (event.currentTarget as HTMLElement).focus({ preventScroll: true });
      }
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
      if (!isForNotebook(event)) event.stopPropagation();
    },
  };
}
