import { Game } from "../screens/Game";
import { Screen } from "../screens/Screen";
import { useTable } from "../table";
import { CourseMap, ToMap } from "./CourseMap";
import { Lesson } from "./Lesson";
import { Novelty } from "./Novelty";
import { useCourse } from "./useCourse";

export function Course() {
  const { view } = useTable();
  const { course } = useCourse();
  if (course.map) return <CourseMap map={course.map} />;
  if (!view.game || view.practice) return <Screen />;
  if (course.lesson) return <Lesson key={course.lesson.id} game={view.game} lesson={course.lesson} />;
  const note = course.novelty && <Novelty novelty={course.novelty} />;
  return <Game game={view.game} tools={<ToMap />} note={note} />;
}
