import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Chips, Icon } from "../parts/Icon";
import type { Option, Sprite, Target, Tile } from "../protocol";
import type { Chip } from "../shorthands";
import { spoken, type Table, useTable } from "../table";
import { previewTop } from "./geometry";

type Side = "costs" | "gains";

const MOST_KINDS = 2;
/** The pale rim of a piece, in the scene's units, which a badge may touch. */
const HALO = 2;
/** The share of a place's height above its live state. */
const ABOVE_PLAQUE = 0.78;
/** Ever closer ways to set the badges: see board.css. There is always room for the last. */
const FITS = ["tight", "tight cards", "tight cards running", "tight cards brief", "tight cards brief single"];
/** So many amounts fit one line. */
const SURELY_SHOWN = 2;

const isGood = ([symbol]: Chip) => symbol.startsWith("good-");
const isHeaped = (chips: Chip[] = []) => chips.filter(isGood).length > MOST_KINDS;

/** Costs on the left and gains on the right. It closes up rather than hide a piece or the live state. */
export function Preview({ target, tile, pieces }: { target: Target; tile: Tile; pieces: Sprite[] }) {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const preview = element.current;
    // Not the place, whose own size a zoom leaves as it was.
    const table = preview?.closest(".game");
    if (!preview || !table) return;
    // An observer is first called once the page is laid out anyway, and before it is painted.
    const observer = new ResizeObserver(() => fit(preview, tile, pieces));
    observer.observe(table);
    return () => observer.disconnect();
  }, [target, tile, pieces]);
  return (
    <span class="preview" style={{ top: previewTop(tile) }} aria-hidden="true" ref={element}>
      <Badge target={target} side="costs" />
      <Badge target={target} side="gains" />
      {target.warning && <span class="warning">{target.warning}</span>}
    </span>
  );
}

function Badge({ target, side }: { target: Target; side: Side }) {
  const { t } = useTable();
  const chipsOf = (option: Option) => [
    ...(side === "gains" ? (option.means ?? []) : []),
    ...(option[side] ?? []),
  ];
  const options = target.options?.filter((option) => chipsOf(option).length) ?? [];
  const meets = side === "gains" ? target.meets : undefined;
  if (!target[side] && !options.length && !meets) return null;
  const Amounts = side === "costs" ? Payment : Chips;
  return (
    <span class={side}>
      <Amounts chips={target[side] ?? []} />
      {options.map((option, index) => (
        <Fragment key={index}>
          {index > 0 && !option.adds && <i>{t("or")}</i>}
          <span class={option.means ? "option marked" : "option"}>
            <Amounts chips={chipsOf(option)} />
          </span>
        </Fragment>
      ))}
      {meets && (
        <span class="option meets">
          <Chips chips={meets} />
        </span>
      )}
    </span>
  );
}

/** Many kinds of goods lie in one heap, with their sum. The tooltip counts each. */
function Payment({ chips }: { chips: Chip[] }) {
  if (!isHeaped(chips)) return <Chips chips={chips} />;
  const goods = chips.filter(isGood);
  const sum = goods.reduce((total, [, text]) => total + Number(text.slice(1)), 0);
  return (
    <>
      <Chips chips={chips.filter((chip) => !isGood(chip))} />
      <span class="chip heap">
        {goods.map(([symbol]) => (
          <Icon key={symbol} symbol={symbol} />
        ))}
        −{sum}
      </span>
    </>
  );
}

/** The badges in words. */
export function told({ words, t }: Table, { costs = [], gains = [], options = [] }: Target): string {
  const choices = options.map(({ means = [], costs = [], gains = [], adds }, index) => {
    const text = spoken(words, [...means, ...costs, ...gains]);
    return index > 0 && !adds ? `${t("or")} ${text}` : text;
  });
  return [spoken(words, [...costs, ...gains]), ...choices].filter(Boolean).join("; ");
}

/** Whether the badges may sum up or cut short what the tooltip must then spell out. */
export function isAbridged({ costs = [], gains = [], options = [] }: Target): boolean {
  const optional = options.flatMap(({ means = [], costs = [], gains = [] }) => [
    ...means,
    ...costs,
    ...gains,
  ]);
  const count = costs.length + gains.length + optional.length;
  return count > SURELY_SHOWN || isHeaped(costs) || options.some((option) => isHeaped(option.costs));
}

function fit(preview: HTMLElement, tile: Tile, pieces: Sprite[]): void {
  const badges = [...preview.querySelectorAll(".costs, .gains")];
  preview.removeAttribute("data-fit");
  for (const badge of badges) badge.removeAttribute("data-bare");
  for (const closer of FITS) {
    if (!hidesAnything(preview, tile, pieces)) break;
    preview.dataset.fit = closer;
  }
  for (const badge of badges) badge.toggleAttribute("data-bare", badge.scrollWidth > badge.clientWidth);
}

/** Whether the badges reach down into the pieces on their place, or into its live state. */
function hidesAnything(preview: HTMLElement, [, x, y, width, height]: Tile, pieces: Sprite[]): boolean {
  const frame = preview.parentElement?.getBoundingClientRect();
  if (!frame?.width) return false;
  const unit = frame.width / width;
  const here = pieces.filter(([, , , pieceY]) => pieceY >= y && pieceY <= y + height);
  return [...preview.children]
    .flatMap((badge) => [...badge.getClientRects()])
    .some((line) => {
      const [left, right] = [x + (line.left - frame.left) / unit, x + (line.right - frame.left) / unit];
      const bottom = y + (line.bottom - frame.top) / unit;
      return (
        bottom > y + ABOVE_PLAQUE * height ||
        here.some(
          ([, , pieceX, pieceY, pieceWidth]) =>
            pieceX + HALO < right && pieceX + pieceWidth - HALO > left && pieceY + HALO < bottom,
        )
      );
    });
}
