import { useRef } from "preact/hooks";
import { Icon } from "../parts/Icon";
import type { ChanceView, GameView } from "../protocol";
import { useTable } from "../table";

/** One bar that the seats share. Until a position is judged it is grey and has no figures, but keeps its shape. */
export function Chances({ game, chances }: { game: GameView; chances: ChanceView[] | undefined }) {
  const { t } = useTable();
  const shape = useRef(chances);
  shape.current = chances ?? shape.current;
  return (
    <div class="chances" role="group" aria-label={t("review.chances")} aria-busy={!chances}>
      <div class="bar" aria-hidden="true">
        {game.players.map(({ color }, seat) => (
          <span key={seat} style={{ flexGrow: shape.current?.[seat]?.thousandths ?? 1, "--seat": color }} />
        ))}
      </div>
      {game.players.map(({ name }, seat) => (
        <b key={seat} data-seat={seat} data-note={`${name}\n${t("review.chances")}`}>
          <Icon symbol={`emblem-${seat}`} isMute />
          <span class="unseen">{name}</span>
          {chances?.[seat]?.text ?? "…"}
        </b>
      ))}
    </div>
  );
}
