import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { tipFor, useTable } from "../table";
import { NOTHING, topicAmong, useSubjects } from "./subjects";

const MARGIN = 6;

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
  const { words, view, t, lookUp } = useTable();
  const [{ elements: subjects, isTapped }, setSubjects] = useSubjects(root, lookUp);
  const tooltip = useRef<HTMLDivElement>(null);
  const shownAt = useRef(view.revision);
  useLayoutEffect(() => {
    const anchor = subjects.at(-1);
    const isOutdated = shownAt.current !== view.revision && !anchor?.matches(":focus-visible");
    shownAt.current = view.revision;
    if (anchor && (isOutdated || !anchor.isConnected)) setSubjects(NOTHING);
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
  const topic = topics.size > 0 && topicAmong(subjects);
  return (
    <div class="tooltip" role="tooltip" ref={tooltip}>
      {sections.map(({ title, text, note }, index) => (
        <div key={index}>
          {title && <b>{title}</b>}
          {text && <p>{text}</p>}
          {note && <p class="note">{note}</p>}
        </div>
      ))}
      {topic && isTapped && (
        <button type="button" class="button" onClick={() => lookUp(topic)}>
          {t("rules.open")}
        </button>
      )}
      {topic && !isTapped && <small>{t("rules.keys")}</small>}
    </div>
  );
}
