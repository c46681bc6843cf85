import { useRef } from "preact/hooks";
import type { Table } from "./table";

/** Handlers for the root. Whatever carries `data-action` is played from here, and only on purpose. */
export function useInput(table: Table) {
  const pressedAt = useRef<string | null>(null);
  return {
    onPointerDown: () => {
      pressedAt.current = table.view.revision;
    },
    onClickCapture: (event: MouseEvent) => {
      const target = (event.target as Element).closest<HTMLElement>("[data-action], [data-once]");
      const pressed = pressedAt.current;
      pressedAt.current = null;
      if (!target) return;
      // The second half of a double click, or a press that began on an older picture, meant something else.
      const isStale = event.detail > 0 && pressed !== null && pressed !== table.view.revision;
      if (event.detail > 1 || isStale) event.stopPropagation();
      else if (target.dataset.action) table.sendAboutGame({ type: "act", action: target.dataset.action });
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
      event.stopPropagation(); // the notebook has its own use for most keys
    },
  };
}
