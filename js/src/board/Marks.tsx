import { Chips } from "../parts/Icon";
import type { Scene } from "../protocol";
import type { Chip } from "../shorthands";
import { boxOf } from "./geometry";

/** Places to point at, each with what is to be shown on it. */
export type Marked = Record<number, Chip[]>;

export function Marks({ scene, marked }: { scene: Scene; marked: Marked }) {
  return (
    <>
      {scene[2].map((tile) => {
        const chips = marked[tile[0]];
        return (
          chips && (
            <div key={tile[0]} class="mark" style={boxOf(scene, tile)} data-mark={tile[0]}>
              {chips.length > 0 && (
                <div class="event">
                  <Chips chips={chips} />
                </div>
              )}
            </div>
          )
        );
      })}
    </>
  );
}
