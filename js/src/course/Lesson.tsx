import { Board } from "../board/Board";
import { Drawer } from "../drawer/Drawer";
import { Log } from "../drawer/Log";
import { Tool, UNDO } from "../parts/Controls";
import type { GameView, LessonView } from "../protocol";
import { RulesTool } from "../reference/Reference";
import { FullScreenTool, Menu } from "../screens/Menu";
import { Result, useResultShown } from "../screens/Result";
import { Aside } from "../side/Aside";
import { Choices } from "../side/Choices";
import { MAIN, useDecision } from "../side/decision";
import { Hand } from "../side/Hand";
import { Players } from "../side/Players";
import { useTable } from "../table";
import { ToMap } from "./CourseMap";
import { Histogram } from "./Histogram";
import { Marks, Spotlight } from "./Pointers";
import { Question, takesReplies } from "./Question";
import { Stars } from "./Stars";
import { useCourse } from "./useCourse";
import { useRolls } from "./useRolls";
import { Words } from "./Words";

const AGAIN = "M3 2.5V6h3.5M3.3 6A5.2 5.2 0 1 1 3 9.5";

interface Props {
  game: GameView;
  lesson: LessonView;
}

/** The real board, with the lesson's card above the question. */
export function Lesson({ game, lesson }: Props) {
  const { view, t, sendAboutGame } = useTable();
  const decision = useDecision(game.panels, view.revision);
  const [isResultShown, showResult] = useResultShown(game);
  const { question } = lesson;
  const rolls = useRolls(question);
  const isPlaying = lesson.status === "playing" && !question;
  const asksForPlace = question?.kind === "place" && takesReplies(question);
  const pick = (place: number) => sendAboutGame({ type: "reply", text: String(place) });
  return (
    <div
      class="game lesson"
      data-tab="log"
      data-lesson={lesson.id}
      data-status={question ? "playing" : lesson.status}
      data-question={question?.number}
      data-plain={lesson.isPlain}
      onKeyDown={(event) => event.key === "Escape" && decision.open(MAIN)}
    >
      <div class="side">
        <Card lesson={lesson} />
        <Players game={game} />
        {!question && (
          <Drawer label={t("log")}>
            <Aside game={game} />
            <Log game={game} />
          </Drawer>
        )}
        {(isPlaying || question) && <Hand game={game} decision={decision} />}
        {question && <Question question={question} rolls={rolls} />}
        {isPlaying && <Choices game={game} decision={decision} />}
        {!isPlaying && !question && <Verdict lesson={lesson} />}
      </div>
      <Board
        game={game}
        decision={decision}
        favoured={lesson.point?.next ? [lesson.point.next] : lesson.lit}
        onPick={asksForPlace ? pick : undefined}
      >
        <Spotlight game={game} lesson={lesson} decision={decision} />
        {rolls.shown && <Histogram histogram={rolls.shown} scene={game.scene} onHide={rolls.hide} />}
      </Board>
      <Tools lesson={lesson} />
      {game.result && isResultShown && (
        <Result game={game} result={game.result} onClose={() => showResult(false)} />
      )}
      {lesson.point && <Marks point={lesson.point} decision={decision} />}
      <div class="unseen" role="log" aria-live="polite">
        <p>{[lesson.title, lesson.idea, lesson.task].join(" ")}</p>
        <p>{question?.ask}</p>
        <p>{question?.hint}</p>
        <p>{question ? `${question.said} ${question.why}` : lesson.said}</p>
        <p>{isPlaying && [game.turn, decision.panel?.ask].join(" ")}</p>
      </div>
    </div>
  );
}

function Card({ lesson }: { lesson: LessonView }) {
  const { sendAboutGame } = useTable();
  const { c, course, go } = useCourse();
  const hint = lesson.status === "playing" ? lesson.said : "";
  return (
    <section class="brief paper" aria-label={lesson.title}>
      <Words>
        <p class="heading">
          <span class="chapter">{lesson.chapter}</span> {lesson.number}
          {course.gameWaits && (
            <button type="button" class="link" data-ask="resume" onClick={() => go("game")}>
              {c("resume")}
            </button>
          )}
        </p>
        <h2>{lesson.title}</h2>
        <p>{lesson.idea}</p>
        {lesson.rivals && <p class="rivals">{lesson.rivals}</p>}
        {lesson.unsaved && <p class="rivals">{c("unsaved")}</p>}
      </Words>
      {lesson.task && (
        <div class="task">
          <div>
            <p>
              <b>{c("goal")}</b> {lesson.task}
            </p>
            <ul>
              {lesson.goal.map(({ text, holds }) => (
                <li key={text}>
                  <span role="img" aria-label={c(holds ? "holds" : "lacks")} data-holds={holds} />
                  {text}
                </li>
              ))}
            </ul>
          </div>
          {lesson.status === "playing" && (
            <button
              type="button"
              class="button"
              aria-disabled={lesson.hintsLeft ? undefined : true}
              data-ask="hint"
              onClick={() => sendAboutGame({ type: "lesson", ask: "hint" })}
            >
              {c(hint ? "hint.more" : "hint")}
            </button>
          )}
        </div>
      )}
      {hint && <p class="hint">{hint}</p>}
    </section>
  );
}

/** Stands in the place of the choices once the try is solved or has failed. */
function Verdict({ lesson }: { lesson: LessonView }) {
  const { sendAboutGame } = useTable();
  const { c, course, open, go } = useCourse();
  const { status, stars, next } = lesson;
  const toGame = course.gameWaits ? status === "solved" && "resume" : lesson.offersGame && "game";
  const button = (key: string, onClick: () => void, isMain = false) => (
    <button
      type="button"
      class={isMain ? "button main" : "button"}
      data-once
      data-ask={key}
      onClick={onClick}
    >
      {c(key)}
    </button>
  );
  return (
    <section class={`choices verdict paper ${status}`} aria-label={c(status)}>
      <header>
        <strong>{c(status)}</strong>
        {stars && <Stars count={stars} />}
      </header>
      <p>
        {lesson.said} {lesson.isOverPar && c("over_par")}
      </p>
      <div class="offers">
        {status === "failed" &&
          button("take_back", () => sendAboutGame({ type: "lesson", ask: "take_back" }), true)}
        {toGame && button(toGame, () => go("game"), true)}
        {next && button("next", () => open(next), !toGame)}
        {status === "solved" && !next && button("lessons", () => go("map"), !toGame)}
        {stars !== 3 && button("restart", () => open(lesson.id))}
      </div>
    </section>
  );
}

function Tools({ lesson }: { lesson: LessonView }) {
  const { view, sendAboutGame } = useTable();
  const { c, open } = useCourse();
  const disabled = !lesson.canTakeBack;
  const takeBack = () => sendAboutGame({ type: "lesson", ask: "take_back" });
  return (
    <div class="toolbar">
      <ToMap />
      <Tool named label={c("take_back")} path={UNDO} disabled={disabled} onClick={takeBack} />
      <Tool
        named
        label={c("restart")}
        path={AGAIN}
        disabled={!lesson.isBegun}
        onClick={() => open(lesson.id)}
      />
      <p class="middle tally" data-note={lesson.tally ? c("par") : undefined}>
        {lesson.tally}
      </p>
      <RulesTool />
      <FullScreenTool />
      {view.controls && <Menu controls={view.controls} />}
    </div>
  );
}
