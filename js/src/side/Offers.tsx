import { Chips, Icon, Unseen } from "../parts/Icon";
import type { Builder, Group, Offer } from "../protocol";
import { spoken, useTable } from "../table";
import type { Decision } from "./decision";

interface OfferProps {
  offer: Offer;
  decision: Decision;
  isSmall?: boolean;
}

function OfferButton({ offer, decision, isSmall }: OfferProps) {
  const { words, t, ask, sendAboutGame } = useTable();
  const { label, action, icon, chips, note, reason, confirm, opens, showsHand, tone } = offer;
  const choose = () => {
    if (opens) decision.open(opens);
    else if (showsHand) sendAboutGame({ type: "peek", show: true });
    else if (confirm) ask({ text: confirm, yes: t("go_on"), action });
  };
  const aside = isSmall || tone === "quiet" ? undefined : (reason ?? note);
  const unshown = [isSmall && label, !aside && reason].filter(Boolean).join("\n");
  return (
    <button
      type="button"
      class={`button ${tone ?? ""}`}
      aria-disabled={reason ? true : undefined}
      data-once
      data-opens={opens}
      data-shows-hand={showsHand}
      data-action={confirm ? undefined : action}
      data-asks={confirm && action}
      data-tip={icon ?? chips?.find(([symbol]) => symbol.startsWith("tile-"))?.[0]}
      data-note={unshown || undefined}
      onClick={choose}
    >
      {icon && <Icon symbol={icon} />}
      {!isSmall && <span class="label">{label}</span>}
      {chips && (
        <span class="chips">
          <Chips chips={chips} />
        </span>
      )}
      <Unseen parts={[isSmall ? label : spoken(words, chips), !aside && reason]} />
      {aside && <small>{aside}</small>}
      {isSmall && note && <small aria-hidden="true">{note}</small>}
    </button>
  );
}

export function OfferGroup({ group, decision }: { group: Group; decision: Decision }) {
  const shape = !group.grid ? "" : group.beside ? "grid few" : "grid";
  return (
    <div class={`offers ${shape}`} role="group" aria-label={group.title}>
      {group.title && <p aria-hidden="true">{group.title}</p>}
      {group.offers.map((offer) => (
        <OfferButton key={offer.label} offer={offer} decision={decision} isSmall={group.grid} />
      ))}
    </div>
  );
}

/** Pieces to switch on and off, and a button that shows what they come to. */
export function BuilderForm({ builder, decision }: { builder: Builder; decision: Decision }) {
  const words = builder.pieces.filter((_, index) => decision.chosen[index]).map((piece) => piece.word);
  const result = builder.results[Math.min(words.length, builder.results.length - 1)];
  const action = [builder.word, ...words].join(" ");
  return (
    <>
      <div class="offers grid">
        {builder.pieces.map(({ icon, label, place }, index) => (
          <button
            type="button"
            key={index}
            class="button toggle"
            aria-label={label}
            aria-pressed={decision.chosen[index]}
            onClick={() => decision.toggle(index)}
          >
            <Icon symbol={icon} />
            {place && label}
          </button>
        ))}
      </div>
      {result && (
        <div class="offers">
          <OfferButton offer={result.reason ? result : { ...result, action }} decision={decision} />
        </div>
      )}
    </>
  );
}
