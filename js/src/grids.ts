/** The parts within which the arrow keys move the focus, and do not step through the game. */
const GRIDS = ".board, .offers.grid, .hand, .miniature, .pile, .switch, .turns, .entries ol";

const DIRECTIONS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function centreOf(element: Element): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** Finds the nearest button in a direction: to the side within the row, and up or down in any column. */
function neighbour(
  from: Element,
  buttons: HTMLElement[],
  [dx, dy]: [number, number],
): HTMLElement | undefined {
  const [x, y] = centreOf(from);
  const rowHeight = from.getBoundingClientRect().height / 2;
  const ahead = buttons
    .map((button) => {
      const [otherX, otherY] = centreOf(button);
      return { button, across: otherX - x, down: otherY - y };
    })
    .filter(({ across, down }) =>
      dy ? down * dy > rowHeight : across * dx > 1 && Math.abs(down) <= rowHeight,
    );
  return ahead.sort((a, b) => Math.hypot(a.across, a.down) - Math.hypot(b.across, b.down))[0]?.button;
}

/** For the root, in the capture phase: an arrow key within a grid moves the focus, or at its edge does nothing. */
export function moveWithinGrid(event: KeyboardEvent): void {
  const from = event.target as Element;
  const direction = DIRECTIONS[event.key];
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const grid = from.matches("button") ? from.closest(GRIDS) : null;
  if (!direction || hasModifier || !grid) return;
  event.preventDefault();
  event.stopPropagation();
  neighbour(from, [...grid.querySelectorAll<HTMLElement>("button")], direction)?.focus();
}
