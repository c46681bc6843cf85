import { useState } from "preact/hooks";
import { Icon } from "../parts/Icon";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { CompanyView, ConsentView, GameView } from "../protocol";
import { ownSeat, useTable } from "../table";

export const LONGEST_NAME = 40;

export function NameForm({ game, seat }: { game: GameView; seat: number }) {
  const { t, send } = useTable();
  const [typed, setTyped] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    send({ type: "name", name: typed });
    setTyped("");
  };
  return (
    <form class="naming" onSubmit={submit}>
      <Icon symbol={`emblem-${seat}`} isMute />
      <input
        type="text"
        value={typed}
        maxLength={LONGEST_NAME}
        autoComplete="nickname"
        placeholder={t("company.name.now", { name: game.players[seat]?.name ?? "" })}
        aria-label={t("company.name")}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit" class="button">
        {t("company.name.ok")}
      </button>
    </form>
  );
}

/** Asks a new guest for a name and a language. It keeps nobody from playing. */
export function Welcome({ game }: { game: GameView }) {
  const { view } = useTable();
  return (
    <div class="welcome">
      <NameForm game={game} seat={ownSeat(view, game)} />
      <LanguageSwitch />
    </div>
  );
}

/** What everybody at the table should know: that hints are allowed, or that the host sees all hands. */
export function TableNotes({ company }: { company: CompanyView }) {
  return company.notes.length ? <p class="table-notes">{company.notes.join(" ")}</p> : null;
}

export function Consent({ consent: { number, text, part } }: { consent: ConsentView }) {
  const { t, send } = useTable();
  const answer = (key: string, agrees: boolean) => (
    <button
      type="button"
      class="button"
      data-once
      onClick={() => send({ type: "answer_undo", number, agrees })}
    >
      {t(`undo.consent.${key}`)}
    </button>
  );
  return (
    <div class="consent" role="status">
      <p>{text}</p>
      {part === "answer" && answer("agree", true)}
      {part !== "none" && answer(part === "answer" ? "refuse" : "withdraw", false)}
    </div>
  );
}
