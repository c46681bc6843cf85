import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../parts/Icon";
import { Steady } from "../parts/Steady";
import type { GameView, LogEntry } from "../protocol";
import { useTable } from "../table";

/** What was fetched is dropped when a hand turns up or down, since it may name the cards drawn. */
export function Log({ game }: { game: GameView }) {
  const { words } = useTable();
  return <Turns key={[words.lang, game.faceUp].join()} game={game} />;
}

/** The newest turn comes first. Older ones are fetched on request, and kept while they join up. */
function Turns({ game }: { game: GameView }) {
  const { t, send, fetch, view } = useTable();
  const [kept, setKept] = useState<LogEntry[]>([]);
  const recent = game.log;
  const first = recent[0];
  const joinsUp = kept.some((line) => line.start === first?.start && line.text === first.text);
  const lines = joinsUp ? [...kept.filter((line) => line.start < (first?.start ?? 0)), ...recent] : recent;
  const latest = useRef(lines);
  latest.current = lines;
  useLayoutEffect(() => setKept((earlier) => (earlier.length ? latest.current : earlier)), [recent]);

  const oldest = lines[0]?.start ?? 0;
  const fetchOlder = async () => {
    const older = await fetch({ type: "older_turns", before: oldest });
    setKept([
      ...(older ?? []).filter((line) => line.start < (latest.current[0]?.start ?? 0)),
      ...latest.current,
    ]);
  };
  return (
    <div class="log">
      {lines.length === 0 && <p class="empty">{t("log.empty")}</p>}
      {lines.toReversed().map((line, index, shown) => (
        <div key={line.start}>
          {line.round !== shown[index - 1]?.round && (
            <p class="heading">{t("round", { round: line.round })}</p>
          )}
          <button type="button" class="line" onClick={() => send({ type: "seek", step: line.step })}>
            <Steady data={line}>{() => <Told line={line} />}</Steady>
          </button>
        </div>
      ))}
      {oldest > (view.timeline?.first ?? 0) && (
        <button type="button" class="button quiet" onClick={() => void fetchOlder()}>
          {t("log.older")}
        </button>
      )}
    </div>
  );
}

function Told({ line }: { line: LogEntry }) {
  return (
    <>
      <Icon symbol={`emblem-${line.seat}`} />
      <span>
        {line.text}
        {Array.from({ length: line.rubies ?? 0 }, (_, ruby) => (
          <Icon key={ruby} symbol="ruby" />
        ))}
        {line.comments?.map((comment, number) => (
          <q key={number}>{comment}</q>
        ))}
      </span>
    </>
  );
}
