// Writes Foundry's manifests as TypeScript, for tsc to check against fvtt-types. It also writes each with a fault
// planted in it, which tsc must then find.

import { readFileSync, writeFileSync } from "node:fs";

const TYPES = { system: "foundry.packages.System.CreateData", module: "foundry.packages.Module.CreateData" };
const FAULTS = [{ esmodule: [] }, { socket: "yes" }, { compatibility: { minimun: "13" } }];
// The server adds the version, from pyproject.toml.
const ADDED = { version: "1" };

// Foundry's constants are branded numbers in the types, and plain ones in JSON.
const CONSTANTS = { type: "GRID_TYPES", diagonals: "GRID_DIAGONALS" };
const branded = (json) =>
  json.replace(/"(type|diagonals)":(\d+)/g, (_, field, value) => `${field}: ${value} as CONST.${CONSTANTS[field]}`);

// The types ask for every kind of document under `documentTypes`, where a real manifest lists only its own.
const MANIFEST = `type Manifest<Data extends { documentTypes?: unknown }> =
  Omit<Data, "documentTypes"> & { documentTypes?: Partial<Data["documentTypes"]> };`;

const lines = Object.entries(TYPES).flatMap(([kind, type]) => {
  const manifest = JSON.parse(readFileSync(new URL(`../../foundry-module/${kind}.json`, import.meta.url), "utf8"));
  const check = (fault) =>
    `(${branded(JSON.stringify({ ...manifest, ...ADDED, ...fault }))}) satisfies Manifest<${type}>;`;
  return [check(), ...FAULTS.map((fault) => `// @ts-expect-error\n${check(fault)}`)];
});
writeFileSync(new URL("generated/manifests.ts", import.meta.url), `${[MANIFEST, ...lines].join("\n")}\n`);
