import { useState } from "preact/hooks";
import { useFetched } from "../drawer/fetched";
import { Copy } from "../parts/Copy";
import type { InvitationPage, LinkCard } from "../protocol";
import { useTable } from "../table";

const LOOPBACK = "127.0.0.1";

/** The links are asked for, and are in no view, so that a saved notebook holds none. */
export function useLinks(): InvitationPage | null {
  const { view } = useTable();
  return useFetched("links", String(view.inviting?.changes));
}

/** Who can open the links, and the one explicit choice that opens them to a network. */
export function Reach({ page }: { page: InvitationPage }) {
  const { t, send } = useTable();
  const [isChoosing, setChoosing] = useState(false);
  const listenOn = (address: string) => {
    send({ type: "listen_on", address });
    setChoosing(false);
  };
  return (
    <>
      <div class="reach" data-local={page.isLocal || undefined}>
        <p>
          {isChoosing ? t(page.networks.length ? "invite.network.what" : "invite.network.none") : page.reach}
        </p>
        {isChoosing ? (
          <div class="row">
            {page.networks.map(({ address, interface: name }) => (
              <button type="button" key={address} class="button" data-once onClick={() => listenOn(address)}>
                {t("invite.network.use", { address, name })}
              </button>
            ))}
            {page.address !== LOOPBACK && (
              <button type="button" class="button" data-once onClick={() => listenOn(LOOPBACK)}>
                {t("invite.network.leave")}
              </button>
            )}
            <button type="button" class="button quiet" onClick={() => setChoosing(false)}>
              {t("back")}
            </button>
          </div>
        ) : (
          page.canMove && (
            <button
              type="button"
              class={page.isLocal ? "button main" : "button"}
              onClick={() => setChoosing(true)}
            >
              {t(page.isLocal ? "invite.network.open" : "invite.network.change")}
            </button>
          )
        )}
      </div>
      {page.warnings.map((warning) => (
        <p key={warning} class="problem" role="alert">
          {warning}
        </p>
      ))}
    </>
  );
}

export function Code({ card, label }: { card: LinkCard; label: string }) {
  const { t } = useTable();
  return (
    <>
      <img class="code" src={card.code} alt={t("invite.code", { label })} />
      <Copy label={label} text={card.link} />
    </>
  );
}

/** A button that asks before it acts. */
export function Drastic({ topic, onClick }: { topic: string; onClick: () => void }) {
  const { t, ask } = useTable();
  const askFirst = () => ask({ text: t(`${topic}.ask`), yes: t(topic), then: onClick, outlastsMoves: true });
  return (
    <button type="button" class="button" onClick={askFirst}>
      {t(topic)}
    </button>
  );
}
