import { useTable } from "../table";

export function Library() {
  const { view, words, t, send } = useTable();
  if (!view.library?.length) return null;
  const format = new Intl.DateTimeFormat(words.lang, { dateStyle: "medium", timeStyle: "short" });
  return (
    <section class="paper saved" aria-label={t("setup.resume")}>
      <p class="heading">{t("setup.resume")}</p>
      {view.library.map(({ id, names, round, when }) => (
        <button type="button" class="button" key={id} data-once onClick={() => send({ type: "resume", id })}>
          <span class="label">{names}</span>
          <small>
            {t("round", { round })} · {format.format(new Date(when))}
          </small>
        </button>
      ))}
    </section>
  );
}
