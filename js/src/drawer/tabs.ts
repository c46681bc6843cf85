import type { ComponentType } from "preact";
import type { GameView, View } from "../view";
import { Log } from "./Log";

/** A page of the drawer beside the board. `key` is also the key of its label. */
export interface Tab {
  key: string;
  path: string;
  Page: ComponentType<{ game: GameView }>;
  isOffered?: (view: View) => boolean;
}

export const LOG: Tab = { key: "log", path: "M3 4h10M3 8h10M3 12h6", Page: Log };

export const TABS: Tab[] = [LOG];
