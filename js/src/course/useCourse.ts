import type { CourseView, Navigate } from "../protocol";
import { translator, useTable } from "../table";

const NO_COURSE: CourseView = { labels: {} };

/** The course's part of the view. `c` gives a label from the `school` topic of the locales. */
export function useCourse() {
  const { view, words, send } = useTable();
  const course = view.course ?? NO_COURSE;
  return {
    course,
    c: translator({ ...words, labels: course.labels }),
    open: (id: string) => send({ type: "open_lesson", id }),
    go: (to: Navigate["to"]) => send({ type: "course", to }),
  };
}
