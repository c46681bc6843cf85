import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  /** Stands at the page's edge. */
  grip?: ComponentChildren;
  children: ComponentChildren;
}

/** The paper on which the log, or a page that was opened, scrolls. */
export function Drawer({ label, grip, children }: Props) {
  const drawer = useRef<HTMLElement>(null);
  useChosenInView(drawer);
  return (
    <div class="sheet">
      <section class="drawer paper" aria-label={label} tabIndex={0} ref={drawer}>
        {children}
      </section>
      {grip}
    </div>
  );
}

/**
 * Keeps what was last clicked in view when the drawer shrinks, as it does to make room for the click's answer.
 * Of a button within an entry marked `data-entry`, the whole entry is kept.
 */
function useChosenInView(ref: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const drawer = ref.current;
    if (!drawer) return;
    let chosen: Element | null = null;
    drawer.addEventListener("click", ({ target }) => {
      chosen = (target as Element).closest("[data-entry]") ?? (target as Element).closest("button");
    });
    for (const kind of ["wheel", "touchmove", "keydown"])
      drawer.addEventListener(kind, () => (chosen = null), { passive: true });
    const observer = new ResizeObserver(() => {
      if (!chosen?.isConnected || !drawer.offsetHeight) return;
      // Not `scrollIntoView`, which would scroll the notebook too.
      const [frame, box] = [drawer.getBoundingClientRect(), chosen.getBoundingClientRect()];
      const distance = Math.min(box.top - frame.top, Math.max(0, box.bottom - frame.bottom));
      drawer.scrollTop += (distance * drawer.offsetHeight) / frame.height;
    });
    observer.observe(drawer);
    return () => observer.disconnect();
  }, [ref]);
}
