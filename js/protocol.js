// Turns the JSON Schema on standard input into TypeScript. scripts/protocol.py runs it.
import process from "node:process";
import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

/** Writes a tuple in the older form that the compiler reads. All of its items are always sent. */
function withOlderTuples(_, value) {
  if (!value?.prefixItems) return value;
  const { prefixItems: items, ...rest } = value;
  return { ...rest, items, minItems: items.length, maxItems: items.length };
}

const schema = JSON.parse(await text(process.stdin), withOlderTuples);
process.stdout.write(
  await compile(schema, "Protocol", {
    additionalProperties: false,
    bannerComment: "// Generated from istanbul_widget/live/protocol.py by scripts/protocol.py. Do not edit.",
    maxItems: 10,
    style: { printWidth: 110 },
  }),
);
