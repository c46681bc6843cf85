import { useRef, useState } from "preact/hooks";
import { Copy } from "../parts/Copy";
import type { GameFile } from "../protocol";
import { IS_IN_A_FRAME } from "../room";
import { useTable } from "../table";

/** The server closes the connection on a message of 10 MB, and Base64 adds a third. */
const MOST_MEGABYTES = 5;

function offerFile(file: GameFile, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([file.text], { type }));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A frame may be denied downloads, and is not told. So there `otherWay` then offers the file's text. */
export function useDownload(type: string) {
  const { t } = useTable();
  const [last, setLast] = useState<GameFile | null>(null);
  const offer = (file: GameFile) => {
    offerFile(file, type);
    if (IS_IN_A_FRAME) setLast(file);
  };
  const otherWay = last && (
    <div class="other-way" role="status">
      <Copy label={t("file.by_hand", { name: last.name })} text={last.text} />
    </div>
  );
  return { offer, otherWay };
}

export function Download() {
  const { t, fetch } = useTable();
  const { offer, otherWay } = useDownload("application/json");
  const download = async () => {
    const file = await fetch({ type: "download" });
    if (file) offer(file);
  };
  return (
    <>
      <button type="button" class="button" data-once onClick={() => void download()}>
        {t("file.download")}
      </button>
      {otherWay}
    </>
  );
}

/** The bytes travel as they are, so that the kernel can tell their encoding. */
function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(file.name));
    reader.readAsDataURL(file);
  });
}

/** Unless it `isSafe` to let go of the game on the board, it asks first. */
export function OpenFile({ isSafe, onOpen }: { isSafe: boolean; onOpen?: () => void }) {
  const { t, send, ask } = useTable();
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");
  const read = async (file: File) => {
    if (file.size > MOST_MEGABYTES * 1e6) {
      setProblem(t("file.large", { megabytes: MOST_MEGABYTES }));
      return;
    }
    const data = await inBase64(file);
    const open = () => send({ type: "open", name: file.name.slice(-200), data });
    setProblem("");
    onOpen?.();
    if (isSafe) open();
    else ask({ text: t("unsaved.ask"), yes: t("go_on"), then: open });
  };
  const take = (field: HTMLInputElement) => {
    const file = field.files?.[0];
    if (file) read(file).catch(() => setProblem(t("file.unread")));
    field.value = ""; // so that the same file can be chosen again
  };
  return (
    <>
      <input type="file" accept=".json" hidden ref={input} onChange={(event) => take(event.currentTarget)} />
      <button type="button" class="button" onClick={() => input.current?.click()}>
        {t("file.open")}
      </button>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
