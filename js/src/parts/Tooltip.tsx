import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { tipFor, useTable } from "../table";
import { boxInWindow } from "../zoom";
import { NOTHING, topicAmong, useSubjects } from "./subjects";

const MARGIN = 6;
const WIDEST = 280;

/** Finds where a tooltip hides no piece and no choice: in the room under the choices, or else over the players. */
function dockFor(anchor: Element, root: HTMLElement): { box: DOMRect; isBelow: boolean } | null {
  if (!anchor.closest(".game .board, .game .choices")) return null;
  const isBelow = root.dataset.flow === "beside";
  const dock = root.querySelector(isBelow ? ".drawer" : ".game");
  return dock && (isBelow || anchor.closest(".board")) ? { box: boxInWindow(dock), isBelow } : null;
}

/** Puts the tooltip of a place into the room under the board, where it hides no text, if it fits there in view. */
function placeUnderBoard(tooltip: HTMLElement, anchor: Element, root: HTMLElement): boolean {
  const above = anchor.closest(".game .board");
  if (!above || root.dataset.flow !== "beside" || root.dataset.shape !== "wide") return false;
  const [board, frame] = [boxInWindow(above), boxInWindow(root)];
  const zoom = frame.width / root.offsetWidth;
  tooltip.toggleAttribute("data-flat", true);
  tooltip.style.maxWidth = `${board.width / zoom}px`;
  tooltip.style.left = `${(board.left - frame.left) / zoom}px`;
  tooltip.style.top = `${(board.bottom - frame.top) / zoom}px`;
  const { left, bottom } = boxInWindow(tooltip);
  const atItsFoot = (root.getRootNode() as ShadowRoot).elementFromPoint(left + MARGIN, bottom - 1);
  return bottom <= frame.bottom && root.contains(atItsFoot);
}

function place(tooltip: HTMLElement, anchor: Element, root: HTMLElement): void {
  if (placeUnderBoard(tooltip, anchor, root)) return;
  tooltip.removeAttribute("data-flat");
  const frame = boxInWindow(root);
  const zoom = frame.width / root.offsetWidth;
  const dock = dockFor(anchor, root);
  const side = root.dataset.flow === "beside" && anchor.closest(".side");
  const column = dock?.box ?? (side && boxInWindow(side));
  const [least, most] = column ? [column.left, column.right] : [frame.left + MARGIN, frame.right - MARGIN];
  tooltip.style.maxWidth = `${Math.min((most - least) / zoom, dock ? Infinity : WIDEST)}px`;
  const box = boxInWindow(anchor);
  const [width, height] = [tooltip.offsetWidth * zoom, tooltip.offsetHeight * zoom];
  const left = Math.max(least, Math.min(box.left + box.width / 2 - width / 2, most - width));
  const beside =
    box.bottom + MARGIN + height < frame.bottom ? box.bottom + MARGIN : box.top - MARGIN - height;
  // At the drawer's foot, since the newest turns stand at its head.
  const docked = dock?.isBelow ? Math.max(dock.box.top, dock.box.bottom - height) : Infinity;
  const top = dock ? Math.min(docked, frame.bottom - height) : beside;
  tooltip.style.left = `${(left - frame.left) / zoom}px`;
  tooltip.style.top = `${Math.max(0, top - frame.top) / zoom}px`;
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
  const sections = subjects.flatMap(({ dataset: { tip = "", focusNote, note = focusNote, title: name } }) => {
    const [title, text] = tipFor(words, tip) ?? [name];
    const isNew = title !== undefined && !topics.has(title);
    if (title) topics.add(title);
    return isNew || note ? [{ title: isNew ? title : "", text: isNew ? text : "", note }] : [];
  });
  if (!sections.length) return null;
  const topic = topics.size > 0 && topicAmong(subjects);
  return (
    <div class={isTapped ? "tooltip tapped" : "tooltip"} role="tooltip" ref={tooltip}>
      {sections.map(({ title, text, note }, index) => (
        <div key={index}>
          {title && <b>{title}</b>}
          {text && <p>{text}</p>}
          {note && (
            <p class="note">
              {note.split(/(?<=\n)/).map((line) => (
                <span key={line}>{line}</span>
              ))}
            </p>
          )}
        </div>
      ))}
      {topic && isTapped && (
        <div class="offers">
          <button type="button" class="button" onClick={() => lookUp(topic)}>
            {t("rules.open")}
          </button>
          <button type="button" class="button" onClick={() => setSubjects(NOTHING)}>
            {t("close")}
          </button>
        </div>
      )}
      {topic && !isTapped && <small>{t("rules.keys")}</small>}
    </div>
  );
}
