import type { ComponentType } from "preact";
import { Analysis } from "../analysis/Analysis";
import type { Values } from "../analysis/PlaceValues";
import type { Arrow } from "../board/Drawn";
import type { Marked } from "../board/Marks";
import type { Pen } from "../board/pen";
import { PEOPLE, People } from "../company/People";
import type { GameView, View } from "../protocol";
import { Review } from "../review/Review";
import { Inspector } from "../study/Inspector";
import { Variations } from "../study/Variations";
import { Log } from "./Log";

export interface PageProps {
  game: GameView;
  /** Points at places on the board. */
  mark: (marked: Marked) => void;
  /** Lays arrows on the board, in the place of those that it laid before. */
  draw: (arrows: Arrow[]) => void;
  /** Likewise, a figure on each of some places. */
  showValues: (values: Values) => void;
  pen: Pen;
}

/** A page of the drawer beside the board. `key` is also the key of its label. */
export interface Tab {
  key: string;
  path: string;
  Page: ComponentType<PageProps>;
  isOffered: (view: View) => boolean;
  /** Whether it opens over the board on a phone: a page that is read, rather than one that marks the board. */
  opensTall?: boolean;
}

const hasKernel = (view: View) => Boolean(view.controls && !view.controls.isGuest);

export const LOG: Tab = {
  key: "log",
  path: "M3 4h10M3 8h10M3 12h6",
  Page: Log,
  isOffered: () => true,
  opensTall: true,
};

export const REVIEW: Tab = {
  key: "review",
  path: "M2 2.5v11h12M4.5 10.5l3-4 2.5 2 3.5-5",
  Page: Review,
  isOffered: (view) => Boolean(view.review),
  opensTall: true,
};

export const ANALYSIS: Tab = {
  key: "analysis",
  path: "M2.5 12.5a6.3 6.3 0 1 1 11 0M8 10l2.7-3.7",
  Page: Analysis,
  isOffered: (view) => Boolean(view.analysis),
};

export const TABS: Tab[] = [
  LOG,
  {
    key: "variations",
    path: "M4.5 2v12M4.5 10.5c0-4 7-2 7-7.5M9.5 4.5l2-2 2 2",
    Page: Variations,
    isOffered: hasKernel,
    opensTall: true,
  },
  {
    key: "inspector",
    path: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3 14 14",
    Page: Inspector,
    isOffered: hasKernel,
  },
  ANALYSIS,
  REVIEW,
  {
    key: "company",
    path: PEOPLE,
    Page: People,
    isOffered: (view) => Boolean(view.company && view.controls?.isGuest),
    opensTall: true,
  },
];
