import { useEffect, useRef, useState } from "preact/hooks";
import { Check, Tool } from "../parts/Controls";
import { useHeldFocus } from "../parts/heldFocus";
import { Glyph, Icon } from "../parts/Icon";
import type { CompanyView, GameView } from "../protocol";
import { useTable } from "../table";
import { Code, Drastic, Reach, useLinks } from "./Links";
import { PEOPLE, Status, type Whereabouts } from "./People";

const SPECTATORS = -1;

/** Stands in the toolbar where there is somebody to invite. */
export function InviteTool() {
  const { view, t, send } = useTable();
  if (!view.inviting?.isSuggested) return null;
  return (
    <Tool named label={t("invite")} path={PEOPLE} onClick={() => send({ type: "show_links", show: true })} />
  );
}

/** The host's sheet. It shows one code at a time, so that no phone scans a neighbour's. */
export function Invitation({ game, company }: { game: GameView; company: CompanyView }) {
  const { t, send } = useTable();
  const page = useLinks();
  const sheet = useRef<HTMLElement>(null);
  useHeldFocus(sheet);
  const isLoaded = page !== null;
  useEffect(() => {
    if (isLoaded) sheet.current?.scrollIntoView({ block: "nearest" });
  }, [isLoaded]);
  // A choice holds until somebody takes a seat; then the next one that is free comes up.
  const free = company.seats.flatMap((where, seat) => (where === "invited" ? [seat] : []));
  const [picked, setPicked] = useState({ seat: SPECTATORS, free: Infinity });
  const isPicked = picked.free <= free.length;
  const seat = isPicked ? picked.seat : (free[0] ?? SPECTATORS);
  const pick = (next: number) => setPicked({ seat: next, free: free.length });
  const nameOf = (index: number) => game.players[index]?.name ?? t("invite.spectators");
  const card = page?.cards.find((each) => (each.seat ?? SPECTATORS) === seat);
  const close = () => send({ type: "show_links", show: false });
  return (
    <div class="backdrop" onKeyDown={(event) => event.key === "Escape" && close()}>
      <section ref={sheet} class="invite-sheet paper" aria-label={t("invite")}>
        <header>
          <strong>{t("invite.title")}</strong>
          <button type="button" class="button" onClick={close}>
            {t("invite.back")}
          </button>
        </header>
        {page && <Reach page={page} />}
        <div class="guests" role="group" aria-label={t("players")}>
          {company.seats.map((where, index) => (
            <button type="button" key={index} aria-pressed={index === seat} onClick={() => pick(index)}>
              <Icon symbol={`emblem-${index}`} isMute />
              <bdi>{nameOf(index)}</bdi>
              <Status where={where} />
            </button>
          ))}
          <button type="button" aria-pressed={seat === SPECTATORS} onClick={() => pick(SPECTATORS)}>
            <Glyph path={PEOPLE} />
            <bdi>{nameOf(SPECTATORS)}</bdi>
            <small class="status">{company.spectators || ""}</small>
          </button>
        </div>
        <div class="link-card">
          {card && <Code card={card} label={t("invite.link", { name: nameOf(seat) })} />}
          <small>{t(`invite.about.${seat === SPECTATORS ? "spectators" : card ? "seat" : "bot"}`)}</small>
        </div>
        <div class="row seat-tools" onClickCapture={() => pick(seat)}>
          <SeatTools seat={seat} where={company.seats[seat]} />
        </div>
        <footer>
          <Check
            label={t("invite.allow_help")}
            checked={company.allowsHelp}
            onChange={(on) => send({ type: "allow_help", on })}
          />
          <Drastic topic="invite.end" onClick={() => send({ type: "end_invitation" })} />
        </footer>
      </section>
    </div>
  );
}

function SeatTools({ seat, where }: { seat: number; where: Whereabouts | undefined }) {
  const { view, t, send } = useTable();
  const withdraw = () => send({ type: "withdraw_link", seat: where ? seat : null });
  const button = (key: string, onClick: () => void) => (
    <button type="button" class="button" data-once onClick={onClick}>
      {t(`invite.${key}`)}
    </button>
  );
  if (where === "bot") return button("to_person", () => send({ type: "seat_bot", seat, level: null }));
  return (
    <>
      {where === "invited" && button("mine", () => send({ type: "play_here", seat }))}
      {where === "host" && button("not_mine", () => send({ type: "play_here", seat: null }))}
      <Drastic topic="invite.withdraw" onClick={withdraw} />
      {where && (
        <details>
          <summary class="button">{t("invite.to_bot")}</summary>
          <div class="row">
            {Object.entries(view.inviting?.levels ?? {}).map(([level, name]) => (
              <button
                type="button"
                key={level}
                class="button"
                onClick={() => send({ type: "seat_bot", seat, level })}
              >
                {name}
              </button>
            ))}
          </div>
        </details>
      )}
    </>
  );
}
