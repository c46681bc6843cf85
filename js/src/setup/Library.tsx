import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { KeptGameView, LibraryView } from "../protocol";
import { dateIn, useTable } from "../table";

const MOST_LATEST = 3;

/** One row with the latest games, which opens into the whole list. A newcomer sees nothing of it. */
export function Library() {
  const { view, t, send } = useTable();
  const [wasOpened, setOpened] = useState(false);
  const { library } = view;
  if (!library) return null;
  const isOpen = wasOpened || library.start > 0;
  const toggle = () => {
    setOpened(!isOpen);
    send({ type: "list_games", start: 0 });
  };
  return (
    <section class="paper library" aria-label={t("library")} data-open={isOpen || undefined}>
      <p class="heading">{t("library")}</p>
      {!isOpen && library.games.slice(0, MOST_LATEST).map((game) => <Latest key={game.id} game={game} />)}
      {(isOpen || library.games.some((game) => game.isOver)) && (
        <button
          type="button"
          class="button quiet all"
          onClick={() => send({ type: "show_career", show: true })}
        >
          {t("career")}
        </button>
      )}
      <button type="button" class="button quiet all" aria-expanded={isOpen} onClick={toggle}>
        {isOpen ? t("close") : t("library.all", { count: library.total })}
      </button>
      {isOpen && (
        <ul>
          {library.games.map((game) => (
            <Row key={game.id} game={game} longestTitle={library.longestTitle} />
          ))}
        </ul>
      )}
      {isOpen && library.total > library.pageSize && (
        <Pager library={library} onTurn={() => setOpened(true)} />
      )}
    </section>
  );
}

function Summary({ game }: { game: KeptGameView }) {
  const date = dateIn(useTable().words, game.when);
  return (
    <span class="summary" data-unreadable={game.isUnreadable || undefined}>
      <b>{game.title}</b>
      <small>{[game.detail, date].filter(Boolean).join(" · ")}</small>
    </span>
  );
}

function Latest({ game }: { game: KeptGameView }) {
  const { t, send } = useTable();
  return (
    <button
      type="button"
      class="button latest"
      data-once
      onClick={() => send({ type: "resume", id: game.id })}
    >
      <Summary game={game} />
      {!game.isUnreadable && <span class="verb">{t(game.isOver ? "library.open" : "library.resume")}</span>}
    </button>
  );
}

function Row({ game, longestTitle }: { game: KeptGameView; longestTitle: number }) {
  const { t, words, send, ask } = useTable();
  const [isRenaming, setRenaming] = useState(false);
  const renameButton = useRef<HTMLButtonElement>(null);
  const { id, title, isOver, isUnreadable } = game;
  const date = dateIn(words, game.when);
  const askToDelete = () =>
    ask({
      text: t("library.delete.ask", { title, date }),
      yes: t("library.delete"),
      then: () => send({ type: "delete_game", id }),
    });
  const rename = (given: string | null) => {
    if (given !== null) send({ type: "rename_game", id, title: given });
    renameButton.current?.focus();
    setRenaming(false);
  };
  return (
    <li aria-label={title}>
      {isRenaming ? (
        <TitleField game={game} longest={longestTitle} onDone={rename} />
      ) : (
        <Summary game={game} />
      )}
      <div class="row">
        {isOver && (
          <button
            type="button"
            class="button"
            data-once
            onClick={() => send({ type: "resume", id, review: true })}
          >
            {t("library.review")}
          </button>
        )}
        {!isUnreadable && (
          <>
            <button type="button" class="button" data-once onClick={() => send({ type: "resume", id })}>
              {t(isOver ? "library.open" : "library.resume")}
            </button>
            <button
              type="button"
              class="button quiet"
              ref={renameButton}
              onClick={() => setRenaming(!isRenaming)}
            >
              {t("library.rename")}
            </button>
          </>
        )}
        <button type="button" class="button quiet" data-once onClick={askToDelete}>
          {t("library.delete")}
        </button>
      </div>
    </li>
  );
}

interface TitleProps {
  game: KeptGameView;
  longest: number;
  /** Is given the title, or `null` if renaming is cancelled. */
  onDone: (title: string | null) => void;
}

function TitleField({ game, longest, onDone }: TitleProps) {
  const { t } = useTable();
  const [title, setTitle] = useState(game.givenTitle);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault(); // or Enter would go on to press the button that gets the focus
    onDone(event.key === "Enter" ? title : null);
  };
  return (
    <span class="title-field">
      <input
        type="text"
        ref={field}
        aria-label={t("library.title")}
        placeholder={game.givenTitle ? "" : game.title}
        maxLength={longest}
        value={title}
        onInput={(event) => setTitle(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <button type="button" class="button" onClick={() => onDone(title)}>
        {t("library.save")}
      </button>
    </span>
  );
}

function Pager({ library, onTurn }: { library: LibraryView; onTurn: () => void }) {
  const { t, send } = useTable();
  const { start, total, pageSize, games } = library;
  const button = (key: string, to: number, isOffered: boolean) => (
    <button
      type="button"
      class="button"
      aria-disabled={!isOffered || undefined}
      onClick={() => {
        onTurn();
        if (isOffered) send({ type: "list_games", start: Math.max(0, to) });
      }}
    >
      {t(key)}
    </button>
  );
  return (
    <div class="row pager">
      {button("library.newer", start - pageSize, start > 0)}
      <span aria-live="polite">
        {t("library.range", { first: start + 1, last: start + games.length, total })}
      </span>
      {button("library.older", start + pageSize, start + pageSize < total)}
    </div>
  );
}
