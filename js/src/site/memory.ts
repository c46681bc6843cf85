import { HOME } from "./site";

/** `localStorage` outlasts the tab, and `sessionStorage` only a reload. A browser may refuse either. */
type Shelf = "localStorage" | "sessionStorage";

const keyOf = (name: string) => `istanbul-widget ${HOME.pathname} ${name}`;

export function recall(shelf: Shelf, name: string): unknown {
  try {
    return JSON.parse(window[shelf].getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

export function remember(shelf: Shelf, name: string, value: unknown): void {
  try {
    window[shelf].setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // The page then opens at its first screen, in the browser's language.
  }
}
