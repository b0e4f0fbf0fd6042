// Runs the manual's TypeScript recipe on every schema, and compiles right and wrong values against the result.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(here("node_modules/.types-")); // where the recipe finds its import
const schemas = readdirSync(here("../../generated/turnwire_types/schemas"));

before(() => {
  const manual = readFileSync(here("../../docs/schemas.md"), "utf8");
  writeFileSync(join(folder, "types.mjs"), manual.match(/^## TypeScript types$.*?^```js\n(.*?)^```/ms)[1]);
  cpSync(here("../../generated/turnwire_types/schemas"), folder, { recursive: true });
  execFileSync(process.execPath, ["types.mjs", ...schemas], { cwd: folder });
});
after(() => rmSync(folder, { recursive: true }));

/** Compiles each source as a file of its own, and gives the compiler's complaints. */
function complaints(sources) {
  const names = sources.map((_, index) => `use-${index}.ts`);
  names.forEach((name, index) => writeFileSync(join(folder, name), sources[index]));
  const options = ["--noEmit", "--strict", "--pretty", "false"];
  const run = spawnSync(here("node_modules/.bin/tsc"), [...options, ...names], { cwd: folder, encoding: "utf8" });
  assert.ifError(run.error);
  assert.equal(run.status === 0, run.stdout === "", run.stderr);
  return run.stdout;
}

function typed(name, value) {
  const type = name.replace(/(?:^|[.-])(.)/g, (_, letter) => letter.toUpperCase());
  return `import type { ${type} } from "./${name}.js";\nexport const value: ${type} = ${JSON.stringify(value)};\n`;
}

test("each schema's examples have its type", () => {
  const sources = schemas.flatMap((file) => {
    const { title, examples } = JSON.parse(readFileSync(join(folder, file), "utf8"));
    return examples.map((example) => typed(title, example));
  });
  assert.equal(complaints(sources), "");
});

test("a block's type narrows it", () => {
  const source = `import type { AnthropicResponse } from "./anthropic.response.js";
    export const texts = (reply: AnthropicResponse): string[] =>
      reply.content.map((block) => (block.type === "text" ? block.text : ""));`;
  assert.equal(complaints([source]), "");
});

test("a wrong value does not compile", () => {
  const wrong = [
    typed("message", { role: "narrator" }),
    typed("message", { parts: [{ type: "tool_call", id: "call_1", arguments: {} }] }),
    typed("anthropic.response", { type: "message", content: [{ type: "text", text: 7 }] }),
    typed("openai-chat.request", { messages: [], temprature: 1 }),
    typed("mistral.request", { messages: [], seed: 7 }),
  ];
  const found = complaints(wrong);
  wrong.forEach((source, index) => assert.match(found, new RegExp(`^use-${index}\\.ts\\(2,`, "m"), source));
});
