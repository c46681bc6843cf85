import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { PageProps } from "../drawer/tabs";
import { Check } from "../parts/Controls";
import { Icon } from "../parts/Icon";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { CompanyView } from "../protocol";
import { useTable } from "../table";
import { NameForm } from "./Prompts";

export const PEOPLE =
  "M6 3a2.2 2.2 0 1 0 0 4.4A2.2 2.2 0 0 0 6 3M1.8 13.2c0-4.4 8.4-4.4 8.4 0M10.8 3.2a2.2 2.2 0 0 1 0 4M12.3 9.8c1.2.6 2 1.7 2 3.4";

export type Whereabouts = CompanyView["seats"][number];

/** Only a guest's page has a sound for its turn. */
export const SoundContext = createContext<{ isOn: boolean; set: (isOn: boolean) => void } | null>(null);

/** A full dot for a guest who is connected, and a ring for one who is not. */
export function Presence({ where, label }: { where: Whereabouts; label: string }) {
  return <span class="presence" data-where={where} data-note={label} />;
}

/** A guest's page on who is at the table, and on the guest's own name, language and sound. */
export function People({ game }: PageProps) {
  const { view, t } = useTable();
  const sound = useContext(SoundContext);
  const company = view.company;
  if (!company) return null;
  const seat = view.controls?.ownSeat ?? null;
  return (
    <div class="people">
      <ul>
        {company.seats.map((where, index) => (
          <li key={index}>
            <Icon symbol={`emblem-${index}`} isMute />
            <bdi>{game.players[index]?.name}</bdi>
            <Status where={where} />
          </li>
        ))}
      </ul>
      {company.spectators > 0 && <p>{t("company.spectators", { count: company.spectators })}</p>}
      {seat !== null && <NameForm game={game} seat={seat} />}
      <LanguageSwitch />
      {sound && seat !== null && (
        <Check label={t("company.sound")} checked={sound.isOn} onChange={sound.set} />
      )}
    </div>
  );
}

export function Status({ where }: { where: Whereabouts }) {
  const { t } = useTable();
  return (
    <small class="status">
      <span class="presence" data-where={where} />
      {t(`company.where.${where}`)}
    </small>
  );
}
