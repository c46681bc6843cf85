import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isField } from "../keys";

const STOPS = 'button:not([tabindex="-1"]), input:not([hidden]), textarea, [tabindex="0"]';

/**
 * Keeps Tab within a part while it is open, and gives the focus back afterwards. The focus is taken only if it is on
 * the table, and in no field: a part may open by itself, as the result does.
 */
export function useHeldFocus(part: RefObject<HTMLElement | null>, isOpen = true): void {
  useLayoutEffect(() => {
    const element = part.current;
    if (!isOpen || !element) return;
    const root = element.getRootNode() as ShadowRoot;
    const stops = () => [...element.querySelectorAll<HTMLElement>(STOPS)];
    const opener = root.activeElement as HTMLElement | null;
    if (opener && !isField(opener)) stops()[0]?.focus({ preventScroll: true });
    const wrap = (event: KeyboardEvent) => {
      const [last, first] = event.shiftKey ? [stops()[0], stops().at(-1)] : [stops().at(-1), stops()[0]];
      if (event.key !== "Tab" || event.target !== last) return;
      event.preventDefault();
      first?.focus();
    };
    element.addEventListener("keydown", wrap);
    return () => {
      element.removeEventListener("keydown", wrap);
      const isOurs = element.contains(root.activeElement) || document.activeElement === document.body;
      // Later, since what lies behind the part may still be inert.
      if (isOurs) queueMicrotask(() => opener?.isConnected && opener.focus({ preventScroll: true }));
    };
  }, [part, isOpen]);
}
