import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useOnPlayOut } from "../analysis/Analysis";
import { PlaceValues, type Values } from "../analysis/PlaceValues";
import { Board } from "../board/Board";
import type { Arrow } from "../board/Drawn";
import { type Marked, Marks } from "../board/Marks";
import { usePen } from "../board/pen";
import { markedPlace } from "../coach/Hint";
import { Invitation } from "../company/Invitation";
import { Beckon } from "../parts/Beckon";
import { Drawer } from "../drawer/Drawer";
import { Grip, useSheet } from "../drawer/sheet";
import { ANALYSIS, LOG, REVIEW, type Tab, TABS } from "../drawer/tabs";
import type { GameView } from "../protocol";
import { Aside } from "../side/Aside";
import { Choices } from "../side/Choices";
import { MAIN, useDecision } from "../side/decision";
import { Hand } from "../side/Hand";
import { Players } from "../side/Players";
import { Timeline } from "../study/Timeline";
import { useTable } from "../table";
import { Result, useResultShown } from "./Result";
import { Toolbar } from "./Toolbar";

interface Props {
  game: GameView;
  tools?: ComponentChildren;
  note?: ComponentChildren;
}

export function Game({ game, tools, note }: Props) {
  const { view, t, send } = useTable();
  const { hint } = view;
  const decision = useDecision(game.panels, view.revision);
  const [picked, setPicked] = useState(view.review?.progress || view.review?.shown ? REVIEW : null); // as from the library
  const tabs = TABS.filter((each) => each.isOffered(view));
  const opened = picked && tabs.includes(picked) ? picked : null;
  const tab = opened ?? LOG;
  const openTab = (next: Tab) => setPicked(next === opened ? null : next);
  useOnPlayOut(() => setPicked(ANALYSIS));
  // On a phone, an open page would hide the others' question.
  const asked = view.company?.consent?.part === "answer" && view.company.consent.number;
  useEffect(() => {
    if (asked) setPicked(null);
  }, [asked]);
  const sheet = useSheet(opened);
  const [marked, mark] = useState<Marked>({});
  const [arrows, draw] = useState<Arrow[]>([]);
  const [values, showValues] = useState<Values>({});
  const pen = usePen();
  const hinted = hint && markedPlace(hint, decision);
  const [isResultShown, showResult] = useResultShown(game, picked === REVIEW);
  const review = () => {
    showResult(false);
    send({ type: "review" });
    setPicked(REVIEW);
  };
  return (
    <div
      class="game"
      data-tab={tab.key}
      data-opened={opened ? sheet.reach : undefined}
      data-replay={!view.controls || undefined}
      data-past={(Boolean(view.controls) && game.step < game.steps) || undefined}
      onClickCapture={sheet.onClick}
      onKeyDown={(event) => event.key === "Escape" && (pen.isOn ? pen.putBack() : decision.open(MAIN))}
    >
      <div class="side">
        <Players game={game} />
        <Drawer label={t(tab.key)} grip={opened && <Grip sheet={sheet} />}>
          {!opened && <Aside game={game} />}
          <tab.Page game={game} mark={mark} draw={draw} showValues={showValues} pen={pen} />
        </Drawer>
        {note}
        <Hand game={game} decision={decision} />
        <Choices game={game} decision={decision} onShowResult={() => showResult(true)} />
      </div>
      <Board game={game} decision={decision} arrows={arrows} pen={pen}>
        <Marks scene={game.scene} marked={hinted ? { [hinted]: [] } : marked} />
        <PlaceValues scene={game.scene} values={values} />
      </Board>
      {hint?.pointer && <Beckon click={hint.pointer} decision={decision} />}
      <Toolbar tabs={tabs} open={opened} onOpen={openTab} tools={tools}>
        {view.timeline && <Timeline game={game} timeline={view.timeline} />}
      </Toolbar>
      {game.result && isResultShown && (
        <Result
          game={game}
          result={game.result}
          onReview={view.review ? review : undefined}
          onClose={() => showResult(false)}
        />
      )}
      {view.company && view.inviting?.isOpen && <Invitation game={game} company={view.company} />}
      <Announcer game={game} />
    </div>
  );
}

/** What a screen reader hears: each turn once it is over, then what is asked. */
function Announcer({ game }: { game: GameView }) {
  const { t } = useTable();
  const finished = game.log.findLast((line) => game.result ?? line.seat !== game.current);
  const due = game.result
    ? [game.result.headline, game.result.verdict]
    : [game.turn, game.handOver?.beginsTurn && game.handOver.text, game.panels[MAIN]?.ask];
  return (
    <div class="unseen" role="log" aria-live="polite">
      <p key={finished?.start}>{finished?.text}</p>
      <p>{game.lastRound && t("last_round")}</p>
      <p>{due.filter(Boolean).join(" — ")}</p>
    </div>
  );
}
