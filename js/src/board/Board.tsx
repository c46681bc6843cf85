import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon, Unseen } from "../parts/Icon";
import { Steady } from "../parts/Steady";
import type { GameView } from "../protocol";
import type { Decision } from "../side/decision";
import { ownSeat, useTable } from "../table";
import { toldMarks, useChoosing } from "./choosing";
import { type Arrow, Drawn } from "./Drawn";
import { Events } from "./Events";
import { boxOf, previewTop } from "./geometry";
import { type Pen, useDragging } from "./pen";
import { isAbridged, Preview, told } from "./Preview";
import { Ground, Pieces } from "./Scene";

interface Props {
  game: GameView;
  decision: Decision;
  /** Arrows of a page of the drawer, besides those that are kept with the step. */
  arrows?: Arrow[];
  /** Lets the viewer draw on the step shown, if it is the host. */
  pen?: Pen;
  /** The places on which the keyboard's focus starts, if one of them is within reach. */
  favoured?: number[];
  /** Takes a click on any place, as the answer to a question. */
  onPick?: (place: number) => void;
  children?: ComponentChildren;
}

/** The painted scene, with a button on each place. It is one stop for Tab, and the arrow keys move within it. */
export function Board({ game, decision, arrows = [], pen: offered, favoured = [], onPick, children }: Props) {
  const table = useTable();
  const { view, t, words } = table;
  const { scene } = game;
  const tiles = scene[2];
  const pen = view.controls?.isHost ? offered : undefined;
  const panel = pen?.isOn ? undefined : decision.panel;
  const targets = panel?.targets;
  const [visited, setVisited] = useState<number | null>(null);
  const own = ownSeat(view, game);
  const here = game.players[own]?.merchant;
  const isDimmed = (place: number) => targets !== undefined && !targets[place]?.action && place !== here;

  const choosing = useChoosing(decision, pen);
  const takesAnyPlace = choosing.selectsFirst || pen?.isOn === true || onPick !== undefined;
  const { stroke, handlers } = useDragging(pen);
  const marks = [game.marks, view.pointing?.marks];

  return (
    <div
      class="board"
      role="group"
      aria-label={t("board")}
      style={{ "--own": game.players[own]?.color }}
      data-pen={pen?.isOn ? true : undefined}
      data-picking={onPick && true}
      {...handlers}
    >
      <Steady data={scene.slice(0, -1)}>{() => <Ground scene={scene} />}</Steady>
      <Pieces scene={scene} isDimmed={isDimmed}>
        <Drawn
          scene={scene}
          marks={marks}
          arrows={stroke ? [...arrows, { ...stroke, kind: "thin" }] : arrows}
          selected={pen?.origin ?? view.pointing?.selected}
        />
      </Pieces>
      {tiles.map((tile) => {
        const [place] = tile;
        const target = targets?.[place] ?? {};
        const piece = panel?.builder?.pieces.findIndex((each) => each.place === place) ?? -1;
        const notes = [
          target.reason,
          target.warning,
          isAbridged(target) && told(table, target),
          ...(target.notes ?? []),
          ...(game.statuses[place] ?? []),
          ...toldMarks(table, marks, place),
        ];
        const note = notes.filter(Boolean).join("\n");
        const waits = choosing.waits(place);
        const name = `${place} ${words.tips[`place.${place}`]?.[0] ?? ""}`;
        return (
          <button
            type="button"
            key={place}
            class={target.warning ? "place risky" : "place"}
            style={boxOf(scene, tile)}
            tabIndex={place === (visited ?? here) ? 0 : -1}
            aria-disabled={!target.action && piece < 0 && !takesAnyPlace ? true : undefined}
            aria-pressed={piece < 0 ? undefined : decision.chosen[piece]}
            data-place={place}
            data-once={onPick && true}
            data-here={place === here || undefined}
            data-favoured={favoured.includes(place) || undefined}
            data-action={target.confirm || waits ? undefined : target.action}
            data-waits={waits ? target.action : undefined}
            data-asks={target.confirm && target.action}
            data-tip={`place.${place}`}
            data-note={note || undefined}
            onClick={(event) => (onPick ? onPick(place) : choosing.onClick(event, place, target, piece))}
            onDblClick={() => choosing.onDoubleClick(place, target)}
            onFocus={() => setVisited(place)}
          >
            <Unseen parts={[name, target.action && !isAbridged(target) && told(table, target), note]} />
            {(target.action ?? target.options) && <Preview target={target} tile={tile} pieces={scene[5]} />}
            {choosing.selectsFirst && !waits && target.action && (
              <span class="again">{t("marks.again")}</span>
            )}
            {place === here && !target.action && (
              <span class="here" style={{ top: previewTop(tile) }}>
                <Icon symbol={`emblem-${own}`} isMute />
                {t("here")}
              </span>
            )}
          </button>
        );
      })}
      <Events key={game.faceUp.join()} game={game} />
      {children}
    </div>
  );
}
