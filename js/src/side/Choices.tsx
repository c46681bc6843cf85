import { useLayoutEffect, useRef } from "preact/hooks";
import { Advice } from "../coach/Hint";
import { Consent, TableNotes, Welcome } from "../company/Prompts";
import { useFocusOnChange } from "../focus";
import { Icon } from "../parts/Icon";
import type { GameView } from "../protocol";
import { ownSeat, useTable } from "../table";
import { type Decision, MAIN } from "./decision";
import { BuilderForm, OfferGroup } from "./Offers";

interface Props {
  game: GameView;
  decision: Decision;
  onShowResult?: () => void;
}

/** Whose turn it is, what is being asked, and the ways to answer. */
export function Choices({ game, decision, onShowResult }: Props) {
  const { view, t } = useTable();
  const { panel, key } = decision;
  const section = useRef<HTMLElement>(null);
  useFocusOnChange(section, key);
  // A new question is read from its start. Asking for the position would force a layout at every click.
  const isScrolled = useRef(false);
  useLayoutEffect(() => {
    if (isScrolled.current) section.current?.scrollTo({ top: 0 });
  }, [key, view.revision, view.hint?.text]);
  return (
    <section
      class="choices paper"
      aria-label={t("choices")}
      ref={section}
      onScroll={(event) => (isScrolled.current = event.currentTarget.scrollTop > 0)}
      data-asking={panel !== undefined || undefined}
    >
      <header style={{ "--seat": game.result ? undefined : game.players[game.current]?.color }}>
        <Icon symbol={game.result ? "ruby" : `emblem-${game.current}`} />
        <strong>{game.turn}</strong>
        <span class={game.lastRound ? "round last" : "round"}>
          {game.lastRound ? t("last_round") : t("round", { round: game.round })}
        </span>
      </header>
      {view.company?.asksName ? <Welcome game={game} /> : <Whose game={game} />}
      {view.company && <TableNotes company={view.company} />}
      {view.company?.consent && <Consent consent={view.company.consent} />}
      {view.hint && <Advice hint={view.hint} />}
      <Past game={game} />
      <InVariation game={game} />
      {game.cannotBeWon && (
        <p class="pass" role="status">
          {t("cannot_be_won")}
        </p>
      )}
      {game.handOver?.beginsTurn && (
        <p class="pass" tabIndex={-1}>
          {game.handOver.text}
        </p>
      )}
      {panel && (
        <>
          <p class="ask" tabIndex={-1}>
            {key.startsWith("card.") && <Icon symbol={key.replace(".", "-")} />}
            {panel.ask}
          </p>
          {panel.builder && <BuilderForm builder={panel.builder} decision={decision} />}
          {panel.groups?.map((group, index) => (
            <OfferGroup key={`${key} ${index}`} group={group} decision={decision} />
          ))}
          {key !== MAIN && (
            <div class="offers">
              <button
                type="button"
                class="button quiet"
                data-opens={MAIN}
                onClick={() => decision.open(MAIN)}
              >
                {t("back")}
              </button>
            </div>
          )}
        </>
      )}
      {(!panel || view.controls?.botToAct) && <Waiting game={game} />}
      {game.result && (
        <div class="offers to-result">
          <button type="button" class="button" onClick={onShowResult}>
            {t("result.show")}
          </button>
        </div>
      )}
    </section>
  );
}

/** A board for one seat, or for a spectator, says so: several such may stand side by side. */
function Whose({ game }: { game: GameView }) {
  const { view, t } = useTable();
  if (view.controls?.isSpectator) return <p class="whose">{t("board.spectator")}</p>;
  if (!view.controls?.isForOneSeat)
    return view.controls?.study ? <p class="whose">{t("board.study")}</p> : null;
  const seat = ownSeat(view, game);
  return (
    <p class="whose">
      <Icon symbol={`emblem-${seat}`} isMute /> {t("board.of", { name: game.players[seat]?.name ?? "" })}
    </p>
  );
}

function Past({ game }: { game: GameView }) {
  const { view, t, send } = useTable();
  if (game.step === game.steps || !view.controls) return null; // a replay has no "now"
  return (
    <div class="past">
      <p>
        <b>{t("past", { step: game.step, steps: game.steps })}</b>
        {MAIN in game.panels && t("past.variation")}
      </p>
      <button type="button" class="button" onClick={() => send({ type: "seek" })}>
        {t("past.return")}
      </button>
    </div>
  );
}

/** At the end of a line that was only tried, the way back to where it left the game. */
function InVariation({ game }: { game: GameView }) {
  const { view, t, sendAboutGame } = useTable();
  const step = view.controls?.variationFrom;
  if (typeof step !== "number" || game.step < game.steps) return null;
  return (
    <div class="past">
      <p>
        <b>{t("variation.from", { step })}</b>
      </p>
      <button
        type="button"
        class="button"
        data-once
        onClick={() => sendAboutGame({ type: "leave_variation" })}
      >
        {t("variation.leave")}
      </button>
    </div>
  );
}

function Waiting({ game }: { game: GameView }) {
  const { view, t, send } = useTable();
  const controls = view.controls;
  if (game.result)
    return (
      <p>
        <b>{game.result.headline}</b> {game.result.verdict}
      </p>
    );
  if (!controls) return <p class="ask">{t("replay.help")}</p>;
  if (game.step < game.steps || controls.botTrouble) return null;
  if (!controls.botToAct) return <p class="ask">{t(controls.botsGaveUp ? "bots.gave_up" : "waiting")}</p>;
  return (
    <>
      <p class="ask">{t(controls.paused ? "bots.paused" : "bots.thinking")}</p>
      {controls.paces.length > 0 && (
        <div class="offers">
          <button type="button" class="button" onClick={() => send({ type: "pause", on: !controls.paused })}>
            {t(controls.paused ? "bots.resume" : "bots.pause")}
          </button>
          <button type="button" class="button" data-once onClick={() => send({ type: "skip_bots" })}>
            {t("bots.skip")}
          </button>
        </div>
      )}
    </>
  );
}
