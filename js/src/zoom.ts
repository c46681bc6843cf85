/** Whether boxes are reported divided by their element's zoom, as WebKit did before `zoom` had a standard. */
let dividesByZoom: boolean | undefined;

function measureWhetherDivided(): boolean {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.cssText = "all: initial; position: fixed; width: 100px; zoom: 2";
  const isDivided = probe.getBoundingClientRect().width < 1.5 * probe.offsetWidth;
  probe.remove();
  return isDivided;
}

function zoomOf(element: Element | null): number {
  return element ? (Number(getComputedStyle(element).zoom) || 1) * zoomOf(element.parentElement) : 1;
}

/** An element's box in the window's pixels, for comparing it with a point or with what is zoomed otherwise. */
export function boxInWindow(element: Element): DOMRect {
  const { x, y, width, height } = element.getBoundingClientRect();
  dividesByZoom ??= measureWhetherDivided();
  const zoom = dividesByZoom ? zoomOf(element) : 1;
  return new DOMRect(x * zoom, y * zoom, width * zoom, height * zoom);
}
