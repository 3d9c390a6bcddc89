// Writes the protocol's JSON Schema, and from it the global `Wire` namespace that the JSDoc uses.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

// The frames of the bridge are internal, so the public schema leaves them out.
const DUMP = `
import json, msgspec
from recamara_protocol.frames import bridge
from recamara_protocol.schema.limits import field_limits
from recamara_protocol.schema import json_schema
schema = json_schema()
frames = [bridge.AnyBridgeInput, bridge.BridgeTerm, bridge.BridgePing]
schema["$defs"] |= msgspec.json.schema_components(frames, ref_template="#/$defs/{name}")[1]
print(json.dumps([schema, msgspec.to_builtins(field_limits())]))
`;

const [schema, limits] = JSON.parse(execFileSync("python", ["-c", DUMP], { encoding: "utf8" }));

const results = schema.$defs.AnyQuery.anyOf.map(({ $ref }) => {
  const name = $ref.split("/").pop();
  const [type] = schema.$defs[name].properties.type.enum;
  return `  ${type}: ${schema.$defs[`${name}Result`] ? name : ""}Result;`;
});
const limited = ["max", "max_length", "max_items"].map((bound) => {
  const places = Object.keys(limits).filter((place) => typeof limits[place][bound] === "number");
  return `  ${bound}: ${places.map((place) => JSON.stringify(place)).join(" | ")};`;
});
const table = (name, rows) => `export interface ${name} {\n${rows.join("\n")}\n}\n`;
const everything = { anyOf: Object.keys(schema.$defs).map((name) => ({ $ref: `#/$defs/${name}` })) };
const types = await compile({ ...everything, $defs: schema.$defs }, "Anything", {
  additionalProperties: false,
  bannerComment: "",
  ignoreMinAndMaxItems: true,
});

const folder = new URL("generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("schema.json", folder), JSON.stringify(schema));
writeFileSync(
  new URL("wire.d.ts", folder),
  `declare namespace Wire {\n${types}\n${table("ResultOf", results)}${table("PlaceWith", limited)}}\n`,
);
