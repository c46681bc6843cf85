import { boxOf, previewTop } from "../board/geometry";
import type { Scene } from "../protocol";

/** For some places, the mover's best chance by going there. */
export type Values = Record<number, string>;

/** Each stands where it hides no piece and no name: in the strip under its place's ribbon. */
export function PlaceValues({ scene, values }: { scene: Scene; values: Values }) {
  return (
    <>
      {scene[2].map(
        (tile) =>
          values[tile[0]] && (
            <div
              key={tile[0]}
              class="place-value"
              style={{ ...boxOf(scene, tile), "--strip": previewTop(tile) }}
              data-value-of={tile[0]}
            >
              <span>{values[tile[0]]}</span>
            </div>
          ),
      )}
    </>
  );
}
