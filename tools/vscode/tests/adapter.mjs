// Microsoft's own test client drives `gavial dap`. The binary is $GAVIAL, or else `gavial`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { env } from "node:process";
import { after, afterEach, beforeEach, test } from "node:test";

import { DebugClient } from "@vscode/debugadapter-testsupport";

const GAVIAL = env.GAVIAL ?? "gavial";
const THREAD = { threadId: 1 };
const folder = mkdtempSync(join(tmpdir(), "gavial débogage "));
const program = join(folder, "mean.bas");
writeFileSync(
  program,
  `10 FOR i=1 TO 3
20 READ mark:GOSUB 100
30 NEXT
40 PRINT sum/3:END
100 IF mark>0 THEN sum=mark
110 RETURN
200 DATA 4,8,6
`,
);

let adapter;
let client;

beforeEach(() => {
  adapter = spawn(GAVIAL, ["dap"], { stdio: ["pipe", "pipe", "inherit"] });
  client = new DebugClient("", "", "gavial");
  client.defaultTimeout = 30_000;
  client.connect(adapter.stdout, adapter.stdin);
});
afterEach(() => adapter.kill());
after(() => rmSync(folder, { recursive: true }));

/** Sends a request, and checks where the program stops after it. */
function stopsAfter(request, reason, place) {
  return Promise.all([client.assertStoppedLocation(reason, place), request()]);
}

async function valueOf(expression) {
  return (await client.evaluateRequest({ expression, context: "watch" })).body.result;
}

test("a program runs to its end and shows its screen", async () => {
  const output = client.waitForEvent("output");
  const ended = client.waitForEvent("terminated");
  await Promise.all([client.configurationSequence(), client.launch({ program, headless: true }), ended]);
  assert.match((await output).body.output, /\n 2\nReady/);
});

test("steps go in, out and back", async () => {
  const configured = client.configurationSequence();
  const launch = { program, headless: true, stopOnEntry: true, model: 464 };
  await stopsAfter(() => client.launch(launch), "entry", { line: 1 });
  await configured;
  await stopsAfter(() => client.nextRequest(THREAD), "step", { line: 2, column: 4 });
  await stopsAfter(() => client.nextRequest(THREAD), "step", { line: 2, column: 14 });
  await stopsAfter(() => client.stepInRequest(THREAD), "step", { path: program, line: 5 });
  await stopsAfter(() => client.stepOutRequest(THREAD), "step", { line: 3 });
  await stopsAfter(() => client.stepBackRequest(THREAD), "step", { line: 6 });
});

test("a wrong value is run back from, to each statement that changed it", async () => {
  await client.hitBreakpoint({ program, headless: true }, { path: program, line: 4 });
  const [scope] = (await client.scopesRequest({ frameId: 1 })).body.scopes;
  const { variables } = (await client.variablesRequest(scope)).body;
  assert.deepEqual(
    variables.map(({ name, value }) => `${name}=${value}`),
    ["i=4", "mark=6", "sum=6"],
  );
  const { dataId } = (await client.dataBreakpointInfoRequest({ ...scope, name: "sum" })).body;
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
  for (const before of ["8", "4", "0"]) {
    await stopsAfter(() => client.reverseContinueRequest(THREAD), "data breakpoint", { line: 5, column: 20 });
    assert.equal(await valueOf("sum"), before);
  }
});

test("a breakpoint in a project's assembly is hit, with BASIC below it on the stack", async () => {
  const project = join(folder, "meteor");
  execFileSync(GAVIAL, ["new", project, "--game"], { stdio: "ignore" });
  const path = join(project, "scroll.asm");
  const line = 1 + readFileSync(path, "utf8").split("\n").findIndex((row) => /^\s+ret\b/.test(row));
  const hit = client.hitBreakpoint({ program: project, headless: true }, { path, line });
  await client.waitForEvent("initialized");
  await client.evaluateRequest({ expression: "hold SPACE", context: "repl" });
  await hit;
  const { stackFrames } = (await client.stackTraceRequest(THREAD)).body;
  assert.match(stackFrames.at(-1).name, /CALL/);
  assert.equal(stackFrames.at(-1).source.name, "main.bas");
});

test("a program that is missing is named", async () => {
  await assert.rejects(client.launch({ program: join(folder, "none.bas"), headless: true }), /none\.bas/);
});
