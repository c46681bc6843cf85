import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { arrange, type Arrangement, columnsIn } from "./arrangement";

/** What is left free of a pane's height, for the frame that a notebook draws around an output. */
const MARGIN = 12;
/** A table that starts this near the top of its pane may fit under what is above it, with no scrolling. */
const NEAR_THE_TOP = 150;
/** A narrow table needs more, since everything stands under its board. */
const AMPLE_HEIGHT = { wide: 540, narrow: 640 };
/** A frame grows with its content, so there the screen is the measure, less the bars of a window. */
const WINDOW_BARS = 260;
/** The page around a frame scrolls, so on a low screen too a frame may be high enough for the wide board. */
const LOWEST_FRAME = 508;

export function isFullScreen(room: Element): boolean {
  return document.fullscreenElement !== null ? room.matches(":fullscreen") : room.hasAttribute("popover");
}

/** VS Code and Colab show each output in a frame, which is as high as its content and may be denied much. */
export const IS_IN_A_FRAME = window.self !== window.top;

/** In a frame that is denied it there is no window to fill either: the frame would shrink to nothing. */
export function hasFullScreen(): boolean {
  return document.fullscreenEnabled || !IS_IN_A_FRAME;
}

/** Where a browser has no full screen, as on an iPhone, the table fills the window instead. */
export function toggleFullScreen(room: HTMLElement): void {
  if (room.hasAttribute("popover")) room.removeAttribute("popover");
  else if (isFullScreen(room)) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void room.requestFullscreen();
  else {
    room.popover = "manual";
    room.showPopover();
  }
}

function* ancestorsOf(element: Element): Generator<Element> {
  let node: Node | null = element;
  while ((node = node instanceof ShadowRoot ? node.host : node.parentNode))
    if (node instanceof Element && node !== document.documentElement) yield node;
}

/** Finds the lowest box through which an element is seen. Stretching it shows which boxes do not grow with it. */
function paneOf(element: HTMLElement): { pane: Element | undefined; height: number } {
  const whole = IS_IN_A_FRAME ? Math.max(LOWEST_FRAME, screen.availHeight - WINDOW_BARS) : innerHeight;
  element.style.minHeight = `${2 * whole}px`;
  const panes = [...ancestorsOf(element)]
    .filter((each) => /auto|scroll/.test(getComputedStyle(each).overflowY))
    .map((pane) => ({ pane, height: pane.clientHeight }))
    .filter(({ height }) => height > 0 && height < whole);
  element.style.minHeight = "";
  return panes.sort((a, b) => a.height - b.height)[0] ?? { pane: undefined, height: whole };
}

function heightFor(element: HTMLElement, pane: Element | undefined, height: number): number {
  const scrolled = [...ancestorsOf(element)].reduce((sum, each) => sum + each.scrollTop, scrollY);
  const above = element.getBoundingClientRect().top + scrolled - (pane?.getBoundingClientRect().top ?? 0);
  const ample = columnsIn(element.clientWidth) === "narrow" ? AMPLE_HEIGHT.narrow : AMPLE_HEIGHT.wide;
  const fitsBelow = above < NEAR_THE_TOP && (!pane || height - above >= ample);
  return height - (fitsBelow ? above : 0) - (pane || !fitsBelow ? MARGIN : 0);
}

/** Arranges the table in the room that an element has: its own width, and the height of the pane that shows it. */
export function useRoom(outer: RefObject<HTMLElement | null>): Arrangement & { isFull: boolean } {
  const [room, setRoom] = useState({ width: 1000, height: 600, isFull: false });
  useLayoutEffect(() => {
    const element = outer.current;
    if (!element) return;
    let watched: Element | undefined;
    const measure = () => {
      const width = element.clientWidth;
      if (width === 0) return; // hidden, or not on the page yet
      const isFull = isFullScreen(element);
      const { pane, height: whole } = isFull ? { pane: watched, height: 0 } : paneOf(element);
      if (pane && pane !== watched) observer.observe((watched = pane));
      const height = Math.floor(isFull ? element.clientHeight : heightFor(element, pane, whole));
      setRoom((old) =>
        old.width === width && old.height === height && old.isFull === isFull
          ? old
          : { width, height, isFull },
      );
    };
    // Resizing what is observed from within the callback would be reported as an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    addEventListener("resize", measure);
    measure();
    return () => {
      observer.disconnect();
      removeEventListener("resize", measure);
    };
  }, [outer]);
  return { ...arrange(room.width, room.height, room.isFull), isFull: room.isFull };
}
