import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { HistogramView, QuestionView, RollTrial } from "../protocol";
import { useTable } from "../table";
import { isOnBoard, PlacesLegend } from "./Histogram";
import { useCourse } from "./useCourse";
import type { useRolls } from "./useRolls";

const LONGEST_REPLY = 60;

interface Props {
  question: QuestionView;
  rolls: ReturnType<typeof useRolls>;
}

export function takesReplies({ stage }: QuestionView): boolean {
  return stage === "open" || stage === "wrong";
}

function isSettled({ stage }: QuestionView): boolean {
  return stage === "right" || stage === "told";
}

/** Stands in the place of the choices while a lesson asks something. */
export function Question({ question, rolls }: Props) {
  const { view, sendAboutGame } = useTable();
  const { c } = useCourse();
  const { kind, stage, histogram } = question;
  const isOpen = takesReplies(question);
  const section = useRef<HTMLElement>(null);
  // Where the panel must scroll, what was just answered comes into view.
  useLayoutEffect(() => {
    const [element, said] = [section.current, section.current?.querySelector<HTMLElement>(".said")];
    element?.scrollTo({ top: said && !isOpen ? said.offsetTop - 30 : said ? element.scrollHeight : 0 });
  }, [view.revision, question.hint, isOpen]);
  const button = (ask: "hint" | "answer" | "go_on", tone: string) => (
    <button
      type="button"
      class={`button ${tone}`}
      data-once
      data-ask={ask}
      onClick={() => sendAboutGame({ type: "lesson", ask })}
    >
      {c(ask)}
    </button>
  );
  return (
    <section
      class="choices question paper"
      aria-label={question.heading}
      data-stage={stage}
      data-asking
      ref={section}
    >
      <header>
        <strong>{question.heading}</strong>
        {question.hasHint && button("hint", "quiet")}
        {stage === "wrong" && button("answer", "quiet")}
      </header>
      <p class="asked" tabIndex={-1} data-first={(isOpen && kind === "choice") || undefined}>
        {question.ask}
      </p>
      {question.hint && <p class="hint">{question.hint}</p>}
      {isOpen && kind === "number" && <NumberField key={question.number} form={question.form} />}
      {isOpen && kind === "choice" && <Options question={question} />}
      {isOpen && kind === "place" && !question.said && <small>{c("reply.place")}</small>}
      {question.said && (
        <p class="said">
          <b>{question.said}</b> {question.why}
        </p>
      )}
      {rolls.shown && isOnBoard(rolls.shown) && <PlacesLegend histogram={rolls.shown} />}
      <div class="offers">
        {histogram && <RollButtons histogram={histogram} isMain={stage === "guessed"} />}
        {rolls.show && (
          <button type="button" class="button" onClick={rolls.show}>
            {c("chart.show")}
          </button>
        )}
        {isSettled(question) && button("go_on", "main")}
      </div>
    </section>
  );
}

function NumberField({ form }: { form: string }) {
  const { sendAboutGame } = useTable();
  const { c } = useCourse();
  const [text, setText] = useState("");
  const field = useRef<HTMLInputElement>(null);
  // Only from within the board, and not where a keyboard would slide over the question.
  useLayoutEffect(() => {
    const isInside = field.current?.closest(".istanbul")?.matches(":focus-within");
    if (isInside && matchMedia("(pointer: fine)").matches) field.current?.focus({ preventScroll: true });
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.trim()) sendAboutGame({ type: "reply", text });
    field.current?.select();
  };
  return (
    <form onSubmit={submit}>
      <input
        type="text"
        ref={field}
        value={text}
        maxLength={LONGEST_REPLY}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="done"
        aria-label={c("reply.field")}
        aria-describedby="reply-form"
        placeholder={c("reply.field")}
        data-first
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button main" data-ask="reply">
        {c("reply")}
      </button>
      <small id="reply-form">{form}</small>
    </form>
  );
}

function Options({ question: { choices, tried } }: { question: QuestionView }) {
  const { sendAboutGame } = useTable();
  return (
    <div class="offers grid options" data-short={choices.every((each) => each.length <= 3) || undefined}>
      {choices.map((choice, index) => (
        <button
          type="button"
          key={index}
          class="button"
          aria-disabled={tried.includes(index + 1) || undefined}
          data-once
          data-choice={index + 1}
          onClick={() => sendAboutGame({ type: "reply", text: String(index + 1) })}
        >
          {choice}
        </button>
      ))}
    </div>
  );
}

function RollButtons({ histogram, isMain }: { histogram: HistogramView; isMain: boolean }) {
  const { sendAboutGame } = useTable();
  const { c } = useCourse();
  const batches: RollTrial["times"][] = histogram.rolls ? [100, 1000] : [100];
  return (
    <>
      {batches.map((times) => (
        <button
          type="button"
          key={times}
          class={isMain ? "button main" : "button"}
          aria-disabled={histogram.isFull || undefined}
          data-roll={times}
          onClick={() => sendAboutGame({ type: "roll_trial", times })}
        >
          {histogram.rolls ? c("roll.more", { count: times }) : c("roll")}
        </button>
      ))}
    </>
  );
}
