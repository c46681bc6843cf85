import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export type Columns = "narrow" | "one" | "two" | "three";

/** The size of the table that is scaled up to fill a whole screen. */
const FULL_WIDTH = 980;
const FULL_HEIGHT = 556;

function columnsFor(width: number): Columns {
  // Below 604 the wide board's smallest text would fall under 11 px.
  if (width < 604) return "narrow";
  if (width < 890) return "one";
  return width < 1170 ? "two" : "three";
}

/** How the table is laid out in the room that an element has. */
export function useRoom(outer: RefObject<HTMLElement | null>): { columns: Columns; zoom: number } {
  const [columns, setColumns] = useState<Columns>("two");
  const [zoom, setZoom] = useState(1);
  useLayoutEffect(() => {
    const element = outer.current;
    if (!element) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width === 0) return; // hidden, or not on the page yet
      const isFull = element.matches(":fullscreen");
      const scale = isFull ? Math.max(1, Math.min(width / FULL_WIDTH, height / FULL_HEIGHT)) : 1;
      setZoom(scale);
      setColumns(columnsFor(width / scale));
    };
    // Resizing what is observed from within the callback would be reported as an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [outer]);
  return { columns, zoom };
}
