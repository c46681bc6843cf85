import { useTable } from "../table";
import { Switch } from "./Controls";

export function LanguageSwitch() {
  const { words, t, send } = useTable();
  return (
    <Switch
      label={t("language")}
      options={Object.entries(words.languages)}
      value={words.lang}
      onChange={(lang) => send({ type: "language", lang })}
    />
  );
}
