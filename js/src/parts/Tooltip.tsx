import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { tipFor, useTable } from "../table";

/** An element explains itself through `data-tip` (a topic of the glossary) and `data-note` (lines of text). */
const EXPLAINED = "[data-tip], [data-note]";
const HOVER_MS = 450;
const MARGIN = 6;

function explainedAt(root: HTMLElement, x: number, y: number): HTMLElement[] {
  // The board's symbols lie under the places' buttons, so look through the topmost element.
  const stack = (root.getRootNode() as ShadowRoot).elementsFromPoint(x, y);
  const top = stack[0]?.closest<HTMLElement>(EXPLAINED);
  if (!top) return [];
  const other = top.matches(".place")
    ? stack.find((element) => element.matches("use[data-tip]"))
    : top.parentElement?.closest(EXPLAINED);
  return (other ? (top.matches(".place") ? [other, top] : [top, other]) : [top]) as HTMLElement[];
}

/** What is being asked about: by resting the pointer, by the keyboard's focus, or by a tap or a long press. */
function useSubjects(
  root: RefObject<HTMLElement | null>,
): [HTMLElement[], (subjects: HTMLElement[]) => void] {
  const [subjects, setSubjects] = useState<HTMLElement[]>([]);
  useEffect(() => {
    const element = root.current;
    if (!element) return;
    let timer = 0;
    let latest: HTMLElement[] = [];
    const show = (next: HTMLElement[], delay = 0) => {
      clearTimeout(timer);
      latest = next;
      setSubjects((shown) => (delay && !shown.length ? shown : next));
      if (delay && next.length) timer = setTimeout(() => setSubjects(next), delay);
    };
    const under = (event: MouseEvent) => explainedAt(element, event.clientX, event.clientY);
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch") return;
      const next = under(event);
      if (next[0] !== latest[0]) show(next, HOVER_MS);
    });
    element.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && show([]));
    element.addEventListener("click", (event) => {
      const acts = (event.target as Element).closest("button:not([aria-disabled]), input");
      if (event.detail > 0) show(acts ? [] : under(event));
    });
    element.addEventListener("contextmenu", (event) => {
      if ((event as PointerEvent).pointerType !== "touch") return;
      event.preventDefault();
      event.stopPropagation();
      show(under(event));
    });
    element.addEventListener("focusin", (event) => {
      const target = event.target as HTMLElement;
      if (element.dataset.keyboard !== undefined)
        show(target.matches(`${EXPLAINED}, [data-focus-note]`) ? [target] : []);
    });
    element.addEventListener("focusout", (event) => event.relatedTarget ?? show([]));
    element.addEventListener("keydown", (event) => event.key === "Escape" && show([]));
    return () => clearTimeout(timer);
  }, [root]);
  return [subjects, setSubjects];
}

function place(tooltip: HTMLElement, anchor: Element, root: HTMLElement): void {
  const frame = root.getBoundingClientRect();
  const box = anchor.getBoundingClientRect();
  const zoom = frame.width / root.offsetWidth;
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const left = (box.left + box.width / 2 - frame.left) / zoom - width / 2;
  const below = (box.bottom - frame.top) / zoom + MARGIN;
  const above = (box.top - frame.top) / zoom - MARGIN - height;
  tooltip.style.left = `${Math.max(MARGIN, Math.min(left, root.offsetWidth - width - MARGIN))}px`;
  tooltip.style.top = `${below + height < root.offsetHeight ? below : Math.max(0, above)}px`;
}

export function Tooltip({ root }: { root: RefObject<HTMLElement | null> }) {
  const { words, view } = useTable();
  const [subjects, setSubjects] = useSubjects(root);
  const tooltip = useRef<HTMLDivElement>(null);
  const shownAt = useRef(view.revision);
  useLayoutEffect(() => {
    const anchor = subjects.at(-1);
    const isOutdated = shownAt.current !== view.revision && !anchor?.matches(":focus-visible");
    shownAt.current = view.revision;
    if (anchor && (isOutdated || !anchor.isConnected)) setSubjects([]);
    else if (anchor && tooltip.current && root.current) place(tooltip.current, anchor, root.current);
  });

  const topics = new Set<string>();
  const sections = subjects.flatMap(({ dataset: { tip = "", focusNote, note = focusNote } }) => {
    const [title, text] = tipFor(words, tip) ?? [];
    const isNew = title !== undefined && !topics.has(title);
    if (title) topics.add(title);
    return isNew || note ? [{ title: isNew ? title : "", text: isNew ? text : "", note }] : [];
  });
  if (!sections.length) return null;
  return (
    <div class="tooltip" role="tooltip" ref={tooltip}>
      {sections.map(({ title, text, note }, index) => (
        <div key={index}>
          {title && <b>{title}</b>}
          {text && <p>{text}</p>}
          {note && <p class="note">{note}</p>}
        </div>
      ))}
    </div>
  );
}
