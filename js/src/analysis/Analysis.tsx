import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PageProps } from "../drawer/tabs";
import { useTable } from "../table";
import { BestTurns } from "./BestTurns";
import { Chances } from "./Chances";
import { PlayOut } from "./PlayOut";

/** Each seat's chance, and under it either the best turns or their play-out. */
export function Analysis(props: PageProps) {
  const { view, t } = useTable();
  const { findings, playOut, playOutsStarted = 0 } = view.analysis ?? {};
  useKernelThinking();
  const [showsValues, setShowsValues] = useState(true);
  const [isPlayingOut, setPlayingOut] = useState(Boolean(playOut)); // as from a verdict of the review
  return (
    <div class="analysis" data-analysed={findings ? props.game.step : undefined}>
      <header>
        <Chances game={props.game} chances={findings?.chances} />
        <button type="button" class="button" onClick={() => setPlayingOut(!isPlayingOut)}>
          {t(isPlayingOut ? "analysis.turns" : "play_out")}
        </button>
      </header>
      {isPlayingOut ? (
        <PlayOut key={`${view.revision} ${playOutsStarted}`} {...props} />
      ) : (
        <BestTurns {...props} showsValues={showsValues} onShowValues={setShowsValues} />
      )}
    </div>
  );
}

/** Calls back when a play-out has been started. */
export function useOnPlayOut(onStart: () => void): void {
  const started = useTable().view.analysis?.playOutsStarted ?? 0;
  const before = useRef(started);
  useLayoutEffect(() => {
    if (started > before.current) onStart();
    before.current = started;
  });
}

/** The kernel thinks only while this is on a page. It forgets that when the game or its pages change. */
function useKernelThinking(): void {
  const { view, fetch } = useTable();
  useEffect(() => {
    if (!view.analysis?.isOpen) void fetch({ type: "analysis", on: true });
  }, [fetch, view]);
  useEffect(() => () => void fetch({ type: "analysis", on: false }), [fetch]);
}
