import { useState } from "preact/hooks";
import { Tool } from "../parts/Controls";
import { Icon } from "../parts/Icon";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { LessonEntry, MapView } from "../protocol";
import { HandIn } from "./HandIn";
import { Stars } from "./Stars";
import { useCourse } from "./useCourse";

const GRID = "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z";

export function ToMap() {
  const { c, go } = useCourse();
  return <Tool named label={c("lessons")} path={GRID} onClick={() => go("map")} />;
}

/** The chapters, the lessons of one of them, and the way to a real game. */
export function CourseMap({ map }: { map: MapView }) {
  const { course, c, open, go } = useCourse();
  const { chapters, due } = map;
  const dueAt = chapters.findIndex(({ lessons }) => lessons.some(({ id }) => id === due?.id));
  const [shown, setShown] = useState(Math.max(0, dueAt));
  return (
    <div class="course">
      <header class="banner">
        <svg aria-hidden="true">
          <use href="#panorama" />
        </svg>
        <div>
          <strong>{map.title}</strong>
          <p class="row">
            <progress value={map.share} aria-label={map.standing} />
            {map.standing}
          </p>
        </div>
        <LanguageSwitch />
      </header>
      {chapters.length > 1 && (
        <nav class="chapters paper" aria-label={c("chapters")}>
          {chapters.map(({ title, lessons }, index) => (
            <button type="button" key={index} aria-pressed={index === shown} onClick={() => setShown(index)}>
              <span>{title}</span>
              <small>
                {lessons.filter(({ stars }) => stars > 0).length}/{lessons.length}
              </small>
            </button>
          ))}
        </nav>
      )}
      <section class="entries paper" aria-label={c("lessons")}>
        <ol>
          {chapters[shown]?.lessons.map((entry, index) => (
            <Listed key={entry.id} entry={entry} number={index + 1} isDue={entry.id === due?.id} />
          ))}
        </ol>
        <div class="row">
          {due && (
            <button type="button" class="button main" data-once onClick={() => open(due.id)}>
              {c("continue", { title: due.title })}
            </button>
          )}
          {map.canReturn && (
            <button type="button" class="button" data-once onClick={() => go("board")}>
              {c("return")}
            </button>
          )}
          {!course.isByLink && <HandIn hasName={map.hasName} />}
        </div>
      </section>
      {map.game && (
        <section class="invitation paper">
          <Icon symbol="merchant-0" />
          <p>
            <strong>{c("game.title")}</strong>
            {c("game.about")}
          </p>
          <button type="button" class={due ? "button" : "button main"} data-once onClick={() => go("game")}>
            {c("game")}
          </button>
        </section>
      )}
    </div>
  );
}

function Listed({ entry, number, isDue }: { entry: LessonEntry; number: number; isDue: boolean }) {
  const { open } = useCourse();
  return (
    <li>
      <button
        type="button"
        class="button"
        aria-current={isDue ? "step" : undefined}
        data-lesson={entry.id}
        onClick={() => open(entry.id)}
      >
        <b class={entry.stars ? "number solved" : "number"}>{number}</b>
        <span class="title">{entry.title}</span>
        <Stars count={entry.stars} />
      </button>
    </li>
  );
}
