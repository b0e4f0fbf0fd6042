import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { convertToModelMessages, modelMessageSchema, validateUIMessages } from "ai";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

const ID_PREFIX = "urn:turnwire:schema:v1:";

function readAll(folder) {
  const base = new URL(`../../${folder}/`, import.meta.url);
  const names = readdirSync(base, { recursive: true }).filter((name) => name.endsWith(".json"));
  return new Map(names.sort().map((name) => [name, JSON.parse(readFileSync(new URL(name, base), "utf8"))]));
}

const strictAjv = () => addFormats(new Ajv({ strict: true }));
const schemas = readAll("generated/turnwire_types/schemas");
const cases = readAll("tests/golden");
const ajv = strictAjv().addSchema([...schemas.values()]);
const isCase = ajv.compile(cases.get("case.schema.json"));
cases.delete("case.schema.json");

const assertValid = (validate, value) => assert.ok(validate(value), ajv.errorsText(validate.errors));
const valuesOf = (document) => document.items ?? ("body" in document ? [document.body] : []);

function checkDocument(document) {
  const validate = ajv.getSchema(ID_PREFIX + document.schema);
  assert.ok(validate, `no schema is named ${document.schema}`);
  const values = valuesOf(document);
  if (document.conforms !== false) values.forEach((value) => assertValid(validate, value));
  else if (values.length) assert.ok(!values.every((value) => validate(value)), `${document.schema} should refuse it`);
}

for (const [name, schema] of schemas) {
  test(`${name} compiles alone and accepts its examples`, () => {
    const validate = strictAjv().compile(schema);
    assert.ok(schema.examples.length);
    schema.examples.forEach((example) => assertValid(validate, example));
  });
}

for (const [name, golden] of cases) {
  test(`golden ${name}`, () => {
    assertValid(isCase, golden);
    [golden.input, golden.neutral, ...golden.targets.map(({ output }) => output)].filter(Boolean).forEach(checkDocument);
    const losses = golden.targets.flatMap((target) => target.losses ?? []);
    checkDocument({ schema: "loss", items: losses });
  });
}

test("the ai package accepts every ai-sdk output", (t) => {
  let count = 0;
  for (const [name, { targets }] of cases) {
    for (const { format, output } of targets) {
      if (format !== "ai-sdk" || !output || output.conforms === false) continue;
      for (const message of output.items ?? output.body.messages) {
        const { error } = modelMessageSchema.safeParse(message);
        assert.ok(!error, `${name}: ${error}`);
        count += 1;
      }
    }
  }
  assert.ok(count, "no golden file has an ai-sdk output");
  t.diagnostic(`${count} messages`);
});

test("the ai package finds the conversation in the ai-sdk-ui output", async () => {
  const { targets } = cases.get("requests/to-frameworks.json");
  const { messages } = targets.find(({ format }) => format === "ai-sdk-ui").output.body;
  const converted = await convertToModelMessages(await validateUIMessages({ messages }));
  assert.deepEqual(
    converted.map(({ role }) => role),
    ["system", "user", "assistant", "tool", "assistant"],
  );
  assert.deepEqual(converted[2].content[0].providerOptions, { anthropic: { signature: "c2lnbmVk" } });
  assert.deepEqual(
    converted[3].content.map(({ output }) => output.type),
    ["text", "error-text"],
  );
});

test("both validators refuse a tool result without a call id", () => {
  const result = { type: "tool-result", toolName: "tides", output: { type: "text", value: "06:12" } };
  const verdicts = (part) => {
    const message = { role: "tool", content: [part] };
    return [ajv.validate(`${ID_PREFIX}ai-sdk.message`, message), modelMessageSchema.safeParse(message).success];
  };
  assert.deepEqual(verdicts({ ...result, toolCallId: "call_1" }), [true, true]);
  assert.deepEqual(verdicts(result), [false, false]);
});
