import { Tool } from "../parts/Controls";
import type { NoveltyView } from "../protocol";
import { useTable } from "../table";
import { useCourse } from "./useCourse";

const CROSS = "m4 4 8 8M12 4l-8 8";

/** A sentence or two on something that the learner meets for the first time, with the way to its lesson. */
export function Novelty({ novelty: { title, text, lesson } }: { novelty: NoveltyView }) {
  const { t, send } = useTable();
  const { c, open } = useCourse();
  return (
    <section class="novelty paper" role="status" aria-label={c("new")}>
      <Tool label={t("close")} path={CROSS} onClick={() => send({ type: "dismiss_novelty" })} />
      <p>
        <b>{title}</b> {text}{" "}
        {lesson && (
          <button type="button" class="link" data-lesson={lesson.id} onClick={() => open(lesson.id)}>
            {c("new.lesson", { title: lesson.title })}
          </button>
        )}
      </p>
    </section>
  );
}
