import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isField } from "./keys";

/** Where the next decision is made, best first. */
const NEXT = [
  '.dialog button, .reference .pages, :is(.reach .quiet, .guests [aria-pressed="true"]):not([inert] *)',
  ".result button",
  ".practice .main, .career .button",
  // Enter out of habit must not move for the next player, show a hand, or give up a gain.
  ".choices .pass, .choices [data-first]",
  '.board[data-picking] .place[tabindex="0"]',
  ".choices:has([data-shows-hand]) .ask",
  ".choices .main:not([aria-disabled])",
  ".entries .main",
  ".place[data-favoured]:is([data-action], [data-asks]):not(.risky)",
  ".place:is([data-action], [data-asks]):has(.gains .icon):not(.risky)",
  ".place:is([data-action], [data-asks]):not(.risky)",
  ".place:is([data-action], [data-asks])",
  ".choices button:not([aria-disabled])",
];
const DECIDING = ".choices, .board, .hand";

/** Moves the focus to the next decision, if the keyboard is in use; else to the root, which keeps the keys. */
export function focusNext(root: HTMLElement): void {
  const byKeyboard = root.dataset.keyboard !== undefined;
  const candidates = NEXT.slice(0, byKeyboard ? undefined : 1);
  const next = candidates.map((selector) => root.querySelector<HTMLElement>(selector)).find(Boolean);
  // Focusing forces a layout, even of what has the focus already.
  if (next ?? activeIn(root) !== root) (next ?? root).focus({ preventScroll: !next });
}

function isDeciding(active: Element | null): boolean {
  return active?.closest(DECIDING) != null && !isField(active);
}

function activeIn(root: HTMLElement): Element | null {
  return (root.getRootNode() as ShadowRoot).activeElement;
}

/** Keeps the focus on the table when what held it goes away, and never takes it from anywhere else. */
export function useFocusKeeper(root: RefObject<HTMLElement | null>, moment: string): void {
  const wasInside = useRef(false);
  wasInside.current = root.current !== null && activeIn(root.current) !== null;

  useLayoutEffect(() => {
    const element = root.current;
    if (!element || !wasInside.current) return;
    const active = activeIn(element);
    // While others play there is nothing to decide, and the focus stays where it was put.
    const movesOn = isDeciding(active) && element.querySelector(".choices[data-asking], .verdict") !== null;
    if (!active || active === element || active.closest("[inert]") || movesOn) focusNext(element);
  }, [root, moment]);

  useLayoutEffect(() => {
    const element = root.current;
    const note = (event: Event) => element?.toggleAttribute("data-keyboard", event.type === "keydown");
    // From above the root, whose own listeners may move the focus.
    element?.getRootNode().addEventListener("keydown", note, true);
    element?.addEventListener("pointerdown", note, true);
    return element ? catchDroppedFocus(element) : undefined;
  }, [root]);
}

/** A button that goes away when pressed, with no new moment, would leave the keys to the notebook. */
function catchDroppedFocus(root: HTMLElement): () => void {
  let holder: Element | null = null;
  root.addEventListener("focusin", (event) => (holder = event.target as Element));
  // Focus that is on its way elsewhere is not dropped, even if what held it goes away meanwhile.
  root.addEventListener("blur", (event) => event.relatedTarget && (holder = null), true);
  root.addEventListener("focusout", () =>
    queueMicrotask(() => {
      if (holder?.isConnected && !activeIn(root)) holder = null;
    }),
  );
  const observer = new MutationObserver(() => {
    if (holder && !holder.isConnected && document.activeElement === document.body) focusNext(root);
  });
  observer.observe(root, { childList: true, subtree: true });
  return () => observer.disconnect();
}

/** For a part that changes by itself: hands the focus on when `moment` changes. */
export function useFocusOnChange(part: RefObject<HTMLElement | null>, moment: string): void {
  const wasInside = useRef(false);
  wasInside.current = part.current !== null && isDeciding(activeIn(part.current));
  useLayoutEffect(() => {
    const root = part.current?.closest<HTMLElement>(".istanbul");
    if (root && wasInside.current) focusNext(root);
  }, [part, moment]);
}
