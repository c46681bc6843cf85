import { useRef } from "preact/hooks";
import { Check } from "../parts/Controls";
import { Icon, Unseen } from "../parts/Icon";
import type { AddCard, EditedMarket, EditorView, RemoveCard, Stepper } from "../protocol";
import { spoken, tipFor, useTable } from "../table";
import type { Picking } from "./picking";

interface Props {
  editor: EditorView;
  picking: Picking;
}

/** Whose things these are; `null` is the table. */
type Owner = number | null;

export function PlayerPage({ editor, picking, seat }: Props & { seat: number }) {
  const { words, t, send } = useTable();
  const player = editor.players[seat];
  if (!player) return null;
  return (
    <>
      <header class="row">
        <strong>{player.name}</strong>
        <label class="check">
          <input
            type="radio"
            checked={editor.current === seat}
            onChange={() => send({ type: "edit_turn", seat })}
          />
          {t("editor.turn")}
        </label>
      </header>
      <Numbers numbers={player.numbers} seat={seat} />
      <PieceList editor={editor} picking={picking} seat={seat} />
      <div class="offers grid few">
        <p>{t("editor.tiles")}</p>
        {player.tiles.map(([color, isHeld]) => (
          <button
            type="button"
            key={color}
            class="button toggle"
            aria-label={tipFor(words, `tile-${color}`)?.[0]}
            aria-pressed={isHeld}
            onClick={() => send({ type: "edit_tile", seat, color })}
          >
            <Icon symbol={`tile-${color}`} />
          </button>
        ))}
      </div>
      <Pile title={t("editor.hand")} cards={player.cards} kinds={editor.handCards} seat={seat} />
    </>
  );
}

export function TablePage({ editor, picking }: Props) {
  const { t } = useTable();
  return (
    <>
      <Numbers numbers={editor.numbers} seat={null} />
      <PieceList editor={editor} picking={picking} seat={null} />
      <Pile title={t("editor.discard")} cards={editor.discard} kinds={editor.cards} seat={null} />
    </>
  );
}

export function MarketsPage({ markets }: { markets: EditedMarket[] }) {
  const { words, t, send } = useTable();
  return (
    <>
      <small>{t("editor.demand")}</small>
      {markets.map(({ market, name, tiles }) => (
        <div key={market} class="demands" role="group" aria-label={name}>
          <p class="heading">{name}</p>
          {tiles.map(({ goods, isTop, isUsed }, tile) => (
            <div key={tile} class="row">
              <button
                type="button"
                class="button toggle"
                aria-label={spoken(
                  words,
                  goods.map((good) => [`good-${good}`, ""]),
                )}
                aria-pressed={isTop}
                onClick={() => send({ type: "edit_demand", market, tile, to: "top" })}
              >
                <span>
                  {goods.map((good, index) => (
                    <Icon key={index} symbol={`good-${good}`} isMute />
                  ))}
                </span>
              </button>
              {!isTop && (
                <Check
                  label={t("editor.used")}
                  checked={isUsed}
                  onChange={() => send({ type: "edit_demand", market, tile, to: "used" })}
                />
              )}
            </div>
          ))}
        </div>
      ))}
    </>
  );
}

function Numbers({ numbers, seat }: { numbers: Stepper[]; seat: Owner }) {
  const { t, send } = useTable();
  const typedIn = useRef<string | null>(null); // a redraw leaves that field's text alone
  return (
    <div class="numbers">
      {numbers.map(({ field, label, icon, value, least, most }) => {
        const edit = (change: { by: number } | { value: number }) =>
          send({ type: "edit_number", seat, field, ...change });
        const step = (by: number, key: string, sign: string, limit: number) => (
          <button
            type="button"
            class="button"
            aria-label={t(key, { name: label })}
            aria-disabled={value === limit || undefined}
            onClick={() => edit({ by })}
          >
            {sign}
          </button>
        );
        const take = (input: HTMLInputElement) => {
          typedIn.current = null;
          const typed = Math.round(input.valueAsNumber);
          input.valueAsNumber = Number.isNaN(typed) ? value : Math.max(least, Math.min(typed, most));
          edit({ value: input.valueAsNumber });
        };
        return (
          <div key={field} class={icon ? "stepper" : "stepper wide"}>
            {icon ? <Icon symbol={icon} /> : <span>{label}</span>}
            {step(-1, "editor.less", "−", least)}
            <input
              type="number"
              aria-label={label}
              min={least}
              max={most}
              value={typedIn.current === field ? undefined : value}
              onInput={() => (typedIn.current = field)}
              onBlur={() => (typedIn.current = null)}
              onChange={(event) => take(event.currentTarget)}
            />
            {step(1, "editor.more", "+", most)}
          </div>
        );
      })}
    </div>
  );
}

function PieceList({ editor, picking, seat }: Props & { seat: Owner }) {
  const { t } = useTable();
  return (
    <div class="offers grid pieces-list" role="group" aria-label={t("editor.pieces")}>
      {editor.pieces.map(
        (piece) =>
          piece.seat === seat && (
            <button
              type="button"
              key={piece.sprite}
              class="button"
              aria-pressed={picking.picked?.sprite === piece.sprite}
              data-note={piece.label}
              onClick={() => picking.pick(piece)}
            >
              <Icon symbol={piece.icon} isMute />
              <Unseen parts={[piece.label]} />
              <span aria-hidden="true">{piece.origin || "+"}</span>
            </button>
          ),
      )}
    </div>
  );
}

interface PileProps {
  title: string;
  cards: string[];
  kinds: EditorView["handCards"];
  seat: Owner;
}

/** A click takes a card out of the pile; a click on one of the kinds below puts one in. */
function Pile({ title, cards, kinds, seat }: PileProps) {
  const { words, t, send } = useTable();
  const button = (key: string, card: string, index: number, message: AddCard | RemoveCard) => (
    <button
      type="button"
      key={index}
      aria-label={t(key, { card: tipFor(words, `card.${card}`)?.[0] ?? "" })}
      data-tip={`card.${card}`}
      onClick={() => send({ ...message, seat })}
    >
      <Icon symbol={`card-${card}`} />
    </button>
  );
  return (
    <>
      <p class="heading">{title}</p>
      <div class="pile own" role="group" aria-label={title}>
        {cards.map((card, index) => button("editor.remove", card, index, { type: "remove_card", index }))}
      </div>
      <p class="heading">{t("editor.deck")}</p>
      <div class="pile" role="group" aria-label={t("editor.deck")}>
        {kinds.map((card, index) => button("editor.add", card, index, { type: "add_card", card }))}
      </div>
    </>
  );
}
