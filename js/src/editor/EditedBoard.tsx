import { boxOf } from "../board/geometry";
import { Ground, Pieces } from "../board/Scene";
import type { EditorView, Movable } from "../protocol";
import { useTable } from "../table";
import type { Picking } from "./picking";

/** The keyboard picks pieces from the lists beside the board, so those on it are for the pointer alone. */
export function EditedBoard({
  editor: { scene, pieces },
  picking,
}: {
  editor: EditorView;
  picking: Picking;
}) {
  const { words, t } = useTable();
  const { picked, pick, put } = picking;
  const [, , tiles, , , sprites] = scene;
  return (
    <div class="board" role="group" aria-label={t("board")}>
      <Ground scene={scene} />
      <Pieces scene={scene} isDimmed={() => false} />
      {tiles.map((tile) => {
        const [place] = tile;
        const label = words.tips[`place.${place}`]?.[0] ?? "";
        const self: Movable = {
          sprite: `place ${place}`,
          piece: "place",
          seat: null,
          origin: place,
          icon: "",
          label,
        };
        return (
          <button
            type="button"
            key={place}
            class="place"
            style={boxOf(scene, tile)}
            aria-label={`${place} ${label}`}
            aria-pressed={picked?.sprite === self.sprite}
            data-place={place}
            onClick={() => (picked ? put(place) : pick(self))}
          />
        );
      })}
      {sprites.map(([key, , x, y, width, height]) => {
        const piece = pieces.find(({ sprite }) => sprite === key);
        const isPicked = picked?.sprite === key;
        return (
          piece &&
          (!picked || isPicked) && (
            <span
              key={key}
              class={isPicked ? "handle picked" : "handle"}
              style={boxOf(scene, [key, x, y, width, height])}
              data-piece={key}
              data-note={piece.label}
              onClick={() => pick(piece)}
            />
          )
        );
      })}
    </div>
  );
}
