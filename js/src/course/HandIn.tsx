import { useEffect, useRef, useState } from "preact/hooks";
import { useDownload } from "../study/Files";
import { useTable } from "../table";
import { useCourse } from "./useCourse";

const LONGEST_NAME = 200;

/** Downloads the results for a teacher. A learner who has no name is first asked for one. */
export function HandIn({ hasName }: { hasName: boolean }) {
  const { fetch } = useTable();
  const { c } = useCourse();
  const [isAsking, setAsking] = useState(false);
  const [saved, setSaved] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), [isAsking]);

  const { offer, otherWay } = useDownload("text/csv");
  const download = async () => {
    const file = await fetch({ type: "hand_in", name: field.current?.value ?? "" });
    if (!file) return;
    offer(file);
    setSaved(file.name);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (hasName || isAsking) void download();
    else setAsking(true);
  };
  return (
    <>
      <form class="hand-in" onSubmit={submit}>
        {isAsking && (
          <input
            ref={field}
            type="text"
            required
            pattern=".*\S.*"
            maxLength={LONGEST_NAME}
            placeholder={c("hand_in.name")}
            aria-label={c("hand_in.name")}
          />
        )}
        <button type="submit" class="button" data-note={c("hand_in.about")}>
          {c(isAsking ? "hand_in.download" : "hand_in")}
        </button>
      </form>
      {saved && (
        <p class="handed-in" role="status">
          {c("hand_in.done", { file: saved })}
        </p>
      )}
      {otherWay}
    </>
  );
}
