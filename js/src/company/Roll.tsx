import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { RollRow, RollView } from "../protocol";
import { useTable } from "../table";
import { Code, Drastic, Reach, useLinks } from "./Links";

/** The teacher's screen: the class's link, and who is on which lesson. */
export function Roll({ roll }: { roll: RollView }) {
  const { view, t, send } = useTable();
  const { inviting } = view;
  return (
    <div class="roll">
      <section class="paper learners" aria-label={t("roll")}>
        <header>
          <strong>{roll.title || t("roll")}</strong>
          <LanguageSwitch />
          {inviting && (
            <button
              type="button"
              class="button"
              onClick={() => send({ type: "show_links", show: !inviting.isOpen })}
            >
              {t(inviting.isOpen ? "roll.link.hide" : "roll.link.show")}
            </button>
          )}
        </header>
        <p role="status">{inviting ? roll.summary : t("roll.closed")}</p>
        {roll.rows.length > 0 && (
          <table>
            <thead>
              <tr>
                {["name", "solved", "doing", "trouble"].map((column) => (
                  <th key={column}>{t(`roll.${column}`)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {roll.rows.map((row) => (
                <Row key={row.name} row={row} lessons={roll.lessons} />
              ))}
            </tbody>
          </table>
        )}
      </section>
      {inviting?.isOpen && <ClassLink />}
    </div>
  );
}

function Row({ row, lessons }: { row: RollRow; lessons: number }) {
  const { view, t, send } = useTable();
  const where = row.isHere ? "here" : "away";
  return (
    <tr data-stuck={row.isStuck || undefined}>
      <th scope="row">
        <span class="presence" data-where={where} role="img" aria-label={t(`company.where.${where}`)} />
        <bdi>{row.name}</bdi>
      </th>
      <td>{`${row.solved} / ${lessons}`}</td>
      <td>{row.doing}</td>
      <td>
        {row.isStuck && <mark>{t("roll.stuck")}</mark>} {row.isHere ? row.trouble : t("company.where.away")}{" "}
        {!row.isHere && row.isClaimed && view.inviting && (
          <button
            type="button"
            class="button quiet"
            data-note={t("roll.free.what")}
            onClick={() => send({ type: "free_name", name: row.name })}
          >
            {t("roll.free")}
          </button>
        )}
      </td>
    </tr>
  );
}

function ClassLink() {
  const { t, send } = useTable();
  const page = useLinks();
  const card = page?.cards[0];
  return (
    <section class="paper link-card" aria-label={t("roll.link")}>
      {page && <Reach page={page} />}
      {card && <Code card={card} label={t("roll.link")} />}
      <div class="row">
        <Drastic topic="invite.withdraw" onClick={() => send({ type: "withdraw_link", seat: null })} />
        <Drastic topic="invite.end" onClick={() => send({ type: "end_invitation" })} />
      </div>
    </section>
  );
}
