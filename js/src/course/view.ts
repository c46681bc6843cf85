import { translator, useTable } from "../table";
import type { View } from "../view";

export interface Entry {
  id: string;
  title: string;
  stars: number;
}

export interface MapView {
  title: string;
  standing: string;
  share: number;
  due: Entry | null;
  chapters: { title: string; lessons: Entry[] }[];
  game: boolean;
  canReturn: boolean;
}

export interface Point {
  places: number[];
  next: number | null;
  holdings: string[];
  seat: number;
  action: string;
  /** The panel that must be opened to find the action's button. */
  opens: string;
}

export interface LessonView {
  id: string;
  status: "playing" | "solved" | "failed";
  chapter: string;
  number: string;
  title: string;
  idea: string;
  task: string;
  rivals: string;
  tally: string;
  canTakeBack: boolean;
  unsaved: boolean;
  lit: number[];
  /** Whether the way to move without an assistant is kept out of a beginner's sight. */
  isPlain?: boolean;
  /** The hint, the answer to a wrong try, or the closing words. */
  said?: string;
  point?: Point;
  hintsLeft?: boolean;
  stars?: number;
  next?: string | null;
  offersGame?: boolean;
}

interface CourseView {
  labels: Record<string, string>;
  map?: MapView;
  lesson?: LessonView;
}

/** The course's part of the view. `c` gives a label from the `school` topic of the locales. */
export function useCourse() {
  const { view, words, send } = useTable();
  const course = (view as View & { course: CourseView }).course;
  return {
    course,
    c: translator({ ...words, labels: course.labels }),
    open: (id: string) => send({ type: "open_lesson", id }),
    go: (to: "map" | "board" | "game") => send({ type: "course", to }),
  };
}
