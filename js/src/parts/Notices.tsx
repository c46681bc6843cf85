import { useEffect, useState } from "preact/hooks";
import { useTable } from "../table";

/** Trouble that would otherwise show nowhere: a kernel that does not answer, an error, a bot that failed. */
export function Notices({ isSilent }: { isSilent: boolean }) {
  const { view, t, send } = useTable();
  const trouble = view.controls?.botTrouble;
  return (
    <>
      {isSilent && (
        <div class="notice" role="alert">
          <p>{t("silent")}</p>
        </div>
      )}
      {view.notice && (
        <div class="notice" role="alert">
          <p>{view.notice}</p>
          <button type="button" class="button" onClick={() => send({ type: "dismiss" })}>
            {t("close")}
          </button>
        </div>
      )}
      {trouble && (
        <div class="notice" role="alert">
          <p>
            <b>{t("bots.trouble")}</b> {trouble}
          </p>
          {Boolean(view.controls?.paces.length) && (
            <button type="button" class="button" onClick={() => send({ type: "skip_bots" })}>
              {t("bots.retry")}
            </button>
          )}
        </div>
      )}
    </>
  );
}

const DROPPED_MS = 2500;

/** Says for a moment that a click was not played, each time that `count` rises. It moves nothing. */
export function DroppedClick({ count }: { count: number }) {
  const { t } = useTable();
  const [told, setTold] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setTold(count), DROPPED_MS);
    return () => clearTimeout(timer);
  }, [count]);
  return count === told ? null : (
    <p class="dropped" role="status">
      {t("click.dropped")}
    </p>
  );
}
