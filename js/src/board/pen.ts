import { useRef, useState } from "preact/hooks";
import { useTable } from "../table";

/** While the pen is on, choosing places draws on them and plays nothing: the way for touch and for keys. */
export interface Pen {
  isOn: boolean;
  /** The place that was chosen first, while the pen waits for the second. */
  origin: number | null;
  turn: (isOn: boolean) => void;
  touch: (place: number) => void;
  /** Draws an arrow, or a ring if both ends are one place; or takes that mark away. */
  toggle: (origin: number, place: number) => void;
  /** Gives up the mark that was begun, or else turns the pen off. */
  putBack: () => void;
}

/** The pen of a viewer who may draw. A mark that was begun is forgotten when another step is shown. */
export function usePen(): Pen {
  const { view, sendAboutGame } = useTable();
  const [isOn, setOn] = useState(false);
  const [begun, setBegun] = useState<{ origin: number; revision: string } | null>(null);
  const origin = isOn && begun?.revision === view.revision ? begun.origin : null;
  const toggle = (from: number, place: number) => {
    setBegun(null);
    sendAboutGame({ type: "mark", origin: from, place });
  };
  return {
    isOn,
    origin,
    toggle,
    turn: (next) => {
      setBegun(null);
      setOn(next);
    },
    touch: (place) => (origin ? toggle(origin, place) : setBegun({ origin: place, revision: view.revision })),
    putBack: () => (origin ? setBegun(null) : setOn(false)),
  };
}

/** A mark that is being dragged out. */
export interface Stroke {
  from: number;
  to: number;
}

const RIGHT = 2;

function placeAt(board: Element, { clientX, clientY }: MouseEvent): number {
  const under = (board.getRootNode() as ShadowRoot).elementFromPoint(clientX, clientY);
  return Number(under?.closest<HTMLElement>(".place")?.dataset.place ?? 0);
}

/**
 * Handlers for the board, by which one drags arrows out: with the right button, with Shift, or with the pen.
 * A right click that stays on its place still opens the rules, unless the pen is on.
 */
export function useDragging(pen: Pen | undefined) {
  const [stroke, setStroke] = useState<Stroke | null>(null);
  // The menu's event comes as the button goes down on some systems, and after it is up on others.
  const menu = useRef<{ isHeldBack: boolean; event?: MouseEvent }>({ isHeldBack: false });

  const onPointerDown = (down: PointerEvent) => {
    menu.current = { isHeldBack: false };
    const isRight = down.button === RIGHT;
    if (!pen || !(isRight || (down.button === 0 && (down.shiftKey || pen.isOn)))) return;
    const board = down.currentTarget as Element;
    const from = placeAt(board, down);
    if (!from) return;
    menu.current.isHeldBack = isRight || down.pointerType === "touch";
    let hasLeft = false;
    const follow = (move: PointerEvent) => {
      const to = placeAt(board, move);
      hasLeft ||= to !== from;
      if (hasLeft) setStroke((was) => (!to || was?.to === to ? was : { from, to }));
    };
    const listening = new AbortController();
    const stop = () => {
      listening.abort();
      setStroke(null);
    };
    const finish = (up: PointerEvent) => {
      stop();
      const to = placeAt(board, up);
      const isRing = isRight && (hasLeft || pen.isOn || down.shiftKey); // the left button rings by its click
      if (to && (to !== from || isRing)) pen.toggle(from, to);
      else if (to && isRight) {
        const { event } = menu.current;
        menu.current = { isHeldBack: false };
        if (event) board.dispatchEvent(new MouseEvent(event.type, event));
      }
    };
    const options = { capture: true, signal: listening.signal };
    window.addEventListener("pointermove", follow, options);
    window.addEventListener("pointerup", finish, options);
    window.addEventListener("pointercancel", stop, options);
  };

  const onContextMenu = (event: MouseEvent) => {
    if (!menu.current.isHeldBack) return;
    event.preventDefault();
    event.stopPropagation();
    menu.current = { isHeldBack: false, event };
  };

  return { stroke, handlers: { onPointerDown, onContextMenu } };
}
