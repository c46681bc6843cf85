import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isField } from "../keys";
import { boxInWindow } from "../zoom";

/** An element explains itself through `data-tip` (a topic of the glossary) and `data-note` (lines of text). */
const EXPLAINED = "[data-tip], [data-note]";
/** A `data-focus-note` is told only when asked for, by the focus or a tap: under the pointer it would be in the way. */
const ASKABLE = `${EXPLAINED}, [data-focus-note]`;
const HOVER_MS = 450;

/** What is being asked about. If it was tapped, its tooltip stays and can be tapped in turn. */
export interface Subjects {
  elements: HTMLElement[];
  isTapped?: boolean;
}

export const NOTHING: Subjects = { elements: [] };

/** The board's symbols lie under the places' buttons. By their boxes, since WebKit finds no `use` at a point. */
function symbolUnder(place: HTMLElement, x: number, y: number): HTMLElement | undefined {
  const [own, seen] = [place.getBoundingClientRect(), boxInWindow(place)];
  const [ownX, ownY] = [(x * own.width) / seen.width, (y * own.height) / seen.height];
  const symbols = place.parentElement?.querySelectorAll<HTMLElement>(":scope > svg use[data-tip]") ?? [];
  return [...symbols].reverse().find((symbol) => {
    const { left, right, top, bottom } = symbol.getBoundingClientRect();
    return left <= ownX && ownX <= right && top <= ownY && ownY <= bottom;
  });
}

function explainedAt(root: HTMLElement, x: number, y: number, kinds: string): HTMLElement[] {
  const top = (root.getRootNode() as ShadowRoot).elementFromPoint(x, y)?.closest<HTMLElement>(kinds);
  if (!top) return [];
  const pair = top.matches(".place")
    ? [symbolUnder(top, x, y), top]
    : [top, top.parentElement?.closest<HTMLElement>(kinds)];
  return pair.filter((element) => element != null);
}

export function topicAmong(elements: HTMLElement[]): string | undefined {
  return elements.find((element) => element.dataset.tip)?.dataset.tip;
}

/** Resting the pointer, the keyboard's focus, a tap or a long press asks; a right click or "?" looks up. */
export function useSubjects(
  root: RefObject<HTMLElement | null>,
  lookUp: (topic: string) => void,
): [Subjects, (subjects: Subjects) => void] {
  const [subjects, setSubjects] = useState(NOTHING);
  const latest = useRef<HTMLElement[]>([]);
  useEffect(() => {
    const element = root.current;
    if (!element) return;
    let timer = 0;
    const show = (elements: HTMLElement[], { delay = 0, isTapped = false } = {}) => {
      clearTimeout(timer);
      latest.current = elements;
      setSubjects((shown) => (delay && !shown.elements.length ? shown : { elements, isTapped }));
      if (delay && elements.length) timer = setTimeout(() => setSubjects({ elements }), delay);
    };
    const under = (event: MouseEvent, kinds = EXPLAINED) =>
      explainedAt(element, event.clientX, event.clientY, kinds);
    const open = (event: Event, topic: string) => {
      event.preventDefault();
      event.stopPropagation();
      show([]);
      lookUp(topic);
    };
    let isTouch = false;
    element.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
    element.addEventListener(
      "mousedown",
      (event) => (event.target as Element).closest("[data-action]") && show([]),
    );
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch") return;
      const next = under(event);
      if (next[0] !== latest.current[0]) show(next, { delay: HOVER_MS });
    });
    element.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && show([]));
    element.addEventListener("click", (event) => {
      const acts = (event.target as Element).closest("button:not([aria-disabled]), input");
      if (event.detail > 0) show(acts ? [] : under(event, ASKABLE), { isTapped: isTouch });
    });
    element.addEventListener("contextmenu", (event) => {
      const topic = topicAmong(under(event));
      if (isTouch) {
        event.preventDefault();
        event.stopPropagation();
        show(under(event), { isTapped: true });
      } else if (topic) open(event, topic);
    });
    let wasPressed = false;
    // From above the root, whose own listeners may move the focus.
    const notePress = (event: Event) => (wasPressed = ["Enter", " "].includes((event as KeyboardEvent).key));
    element.getRootNode().addEventListener("keydown", notePress, true);
    element.addEventListener("focusin", (event) => {
      const target = event.target as HTMLElement;
      if (element.dataset.keyboard === undefined) return;
      // Nobody asked about the place on which a turn starts, and its tooltip would hide what has just happened.
      const isUnasked = wasPressed && target.matches(".place");
      show(target.matches(ASKABLE) && !isUnasked ? [target] : []);
      if (isUnasked) latest.current = [target];
    });
    element.addEventListener("focusout", (event) => event.relatedTarget ?? show([]));
    element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") show([]);
      else if (event.key === "?" && !isField(event.target)) open(event, topicAmong(latest.current) ?? "");
    });
    return () => clearTimeout(timer);
  }, [root, lookUp]);
  return [subjects, setSubjects];
}
