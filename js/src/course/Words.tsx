import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../table";
import { useCourse } from "./useCourse";

/** A lesson's words. Where a phone cuts them short, they unfold over the question until the next step. */
export function Words({ children }: { children: ComponentChildren }) {
  const { revision } = useTable().view;
  const { c } = useCourse();
  const text = useRef<HTMLDivElement>(null);
  const [isCut, setCut] = useState(false);
  const [unfoldedAt, setUnfoldedAt] = useState<string | null>(null);
  const isUnfolded = unfoldedAt === revision;
  useLayoutEffect(() => {
    const element = text.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setCut(element.scrollHeight > element.clientHeight + 2));
    for (const each of [element, ...element.children]) observer.observe(each);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="words">
      <div class="text" tabIndex={0} ref={text}>
        <div>{children}</div>
      </div>
      {(isCut || isUnfolded) && (
        <button
          type="button"
          class="unfold"
          aria-expanded={isUnfolded}
          onClick={() => setUnfoldedAt(isUnfolded ? null : revision)}
        >
          {c(isUnfolded ? "fold" : "unfold")}
        </button>
      )}
    </div>
  );
}
