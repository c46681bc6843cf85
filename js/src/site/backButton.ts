import { useEffect, useRef } from "preact/hooks";

const AT_BOARD = "at board";

/** Makes a section's board an entry in the browser's history, so that Back leaves the board and not the site. */
export function useBackButton(isAtBoard: boolean, leaveBoard: () => void): void {
  const wasAtBoard = useRef(false);
  useEffect(() => {
    const hasEntry = history.state === AT_BOARD;
    if (isAtBoard && !hasEntry) history.pushState(AT_BOARD, "");
    else if (wasAtBoard.current && !isAtBoard && hasEntry) history.back();
    wasAtBoard.current = isAtBoard;
    if (!isAtBoard) return undefined;
    const { hash } = location;
    const follow = () => location.hash === hash && history.state !== AT_BOARD && leaveBoard();
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [isAtBoard, leaveBoard]);
}
