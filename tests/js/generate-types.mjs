// Writes the protocol's JSON Schema, and from it the global `Wire` namespace that the JSDoc uses.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

// The frames of the bridge are internal, so the public schema leaves them out.
const DUMP = `
import json, msgspec
from recamara_protocol.frames import bridge
from recamara_protocol.schema import json_schema
schema = json_schema()
frames = [bridge.AnyBridgeInput, bridge.BridgeTerm, bridge.BridgePing]
schema["$defs"] |= msgspec.json.schema_components(frames, ref_template="#/$defs/{name}")[1]
print(json.dumps(schema))
`;

const text = execFileSync("python", ["-c", DUMP], { encoding: "utf8" });
const schema = JSON.parse(text);

const results = schema.$defs.AnyQuery.anyOf.map(({ $ref }) => {
  const name = $ref.split("/").pop();
  const [type] = schema.$defs[name].properties.type.enum;
  return `  ${type}: ${schema.$defs[`${name}Result`] ? name : ""}Result;`;
});
const everything = { anyOf: Object.keys(schema.$defs).map((name) => ({ $ref: `#/$defs/${name}` })) };
const types = await compile({ ...everything, $defs: schema.$defs }, "Anything", {
  additionalProperties: false,
  bannerComment: "",
  ignoreMinAndMaxItems: true,
});

const folder = new URL("generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("schema.json", folder), text);
writeFileSync(
  new URL("wire.d.ts", folder),
  `declare namespace Wire {\n${types}\nexport interface ResultOf {\n${results.join("\n")}\n}\n}\n`,
);
