import { useLayoutEffect } from "preact/hooks";
import { useFetched, useGameMoment } from "../drawer/fetched";
import type { PageProps } from "../drawer/tabs";
import { Copy } from "../parts/Copy";
import { Chips, Icon, Unseen } from "../parts/Icon";
import type { Branch } from "../protocol";
import type { Chip } from "../shorthands";
import { spoken, useTable } from "../table";

/** The leaves that changed, each named by the way to it and with the first symbol on that way. */
function changesIn(branch: Branch, above: Branch[] = []): Branch[] {
  const way = [...above, branch];
  if (branch.children) return branch.children.flatMap((child) => changesIn(child, way));
  return branch.before ? [{ ...branch, icon: way.find((each) => each.icon)?.icon }] : [];
}

/** What the step shown changed, the whole state as a tree, and the Python that gives it. */
export function Inspector({ mark }: PageProps) {
  const { t } = useTable();
  const inspection = useFetched("inspect", useGameMoment());
  useLayoutEffect(() => {
    mark(inspection?.places ?? {});
    return () => mark({});
  }, [inspection, mark]);
  if (!inspection) return null;
  const { step, action, tree, reference, position, hides } = inspection;
  return (
    <div class="inspector" data-inspected={step}>
      <p class="title">
        <b>{step ? t("inspector.step", { step }) : t("inspector.start")}</b> {action && <code>{action}</code>}
      </p>
      <div class="changes">
        {tree
          .flatMap((branch) => changesIn(branch))
          .map((leaf) => (
            <Leaf key={leaf.field} leaf={leaf} />
          ))}
      </div>
      <Copy label={t(hides ? "inspector.position.hides" : "inspector.position")} text={position} />
      {reference && <Copy label={t("inspector.reference")} text={reference} />}
      <p class="heading">{t("inspector.state")}</p>
      <div class="tree">
        {tree.map((branch) => (
          <Node key={branch.field} branch={branch} />
        ))}
      </div>
    </div>
  );
}

function Node({ branch }: { branch: Branch }) {
  const { t } = useTable();
  if (!branch.children) return <Leaf leaf={branch} />;
  return (
    <details open={branch.field === "players" || undefined}>
      <summary data-field={branch.field}>
        {branch.icon && <Icon symbol={branch.icon} />} {branch.label}{" "}
        {changesIn(branch).length > 0 && <mark>{t("inspector.changed")}</mark>}
      </summary>
      {branch.children.map((child) => (
        <Node key={child.field} branch={child} />
      ))}
    </details>
  );
}

function Leaf({ leaf: { field, label, icon, value = [], before } }: { leaf: Branch }) {
  const { t } = useTable();
  return (
    <div class={before ? "leaf changed" : "leaf"} data-field={field}>
      <span data-note={field}>
        {icon && <Icon symbol={icon} />} {label}
      </span>
      <span class="value">
        {before && (
          <>
            <del>
              <Value chips={before} />
            </del>
            <span role="img" aria-label={t("inspector.becomes")}>
              →
            </span>
          </>
        )}
        <Value chips={value} />
      </span>
    </div>
  );
}

function Value({ chips }: { chips: Chip[] }) {
  return (
    <>
      <Chips chips={chips} />
      <Unseen parts={[spoken(useTable().words, chips)]} />
    </>
  );
}
