// The extension as a user meets it. The tests are one sitting, so each goes on from the one before.
// With SCREENSHOTS set to a folder, they leave pictures there, in both themes.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator } from "playwright-core";

import { Editor, until, type Window } from "./editor.mts";

const SOLUTION = `use std::io;

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse().unwrap());
    let n = numbers.next().unwrap() as usize;
    let prices: Vec<i32> = numbers.take(n).collect();

    let mut total = 0;
    for price in prices {
        total += price;
        print!("{total} ");
    }
    println!();
}
`;
const MARKUP = "<img src=x><b>bold</b>";
const CPH_FILE = `stranger/.cph/.a.rs_${"0".repeat(32)}.prob`;
const TESTS = "contest/problems/totals/tests";

const here = join(import.meta.dirname, "..");
const editor = new Editor();
let window: Window;

async function photograph(name: string): Promise<void> {
  if (!process.env.SCREENSHOTS) return;
  for (const colorScheme of ["light", "dark"] as const) {
    await window.page.emulateMedia({ colorScheme });
    await window.panel.locator(`body.vscode-${colorScheme}`).waitFor();
    await window.page.mouse.move(700, 600);
    await sleep(500);
    await window.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`) });
  }
}

function step(name: string, work: () => Promise<void>): void {
  void test(name, async () => {
    try {
      await work();
    } catch (error) {
      if (process.env.SCREENSHOTS) await window.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
      throw error;
    }
  });
}

/** As Competitive Companion does. */
async function sendProblem(name: string): Promise<boolean> {
  const problem = { name, group: "Practice", url: `https://judge.invalid/${name}`, timeLimit: 1000, memoryLimit: 64 };
  const body = JSON.stringify({ ...problem, tests: [{ input: "7\n", output: "49\n" }] });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body };
  return fetch(`http://127.0.0.1:${editor.companionPort}/`, request).then(
    ({ ok }) => ok,
    () => false,
  );
}

before(async () => {
  editor.judge("init", "contest");
  editor.write(
    {
      "solution.rs": SOLUTION,
      "problem.toml": 'name = "Running Totals"\n',
      "statement.md":
        "Given $n$ prices, print what the first $k$ cost, for each $k \\le n$.\n<script>document.write('ran')</script>\n",
      "input.shape": "n: 1..8\na[n]: 1..2e9\n",
      "tests/sample-1.in": "3\n4 1 5\n",
      "tests/sample-1.out": "4 5 10\n",
      "tests/sample-2.in": Buffer.from("\ufeff1\r\n9\r\n", "utf16le"),
      "tests/sample-2.out": "9\n",
      "tests/sample-3.in": "3\n7 2000000000 2000000000\n",
      "tests/sample-3.out": "7 2000000007 4000000007\n",
    },
    "contest/problems/totals",
  );
  cpSync(join(here, "../../problems/guess-the-magic-square"), editor.path("contest/problems/guess"), {
    recursive: true,
  });
  await editor.start(join(here, readdirSync(here).find((name) => name.endsWith(".vsix")) ?? ""));
  window = await editor.open("contest");
});

after(() => editor.stop());

step("opening a solution shows its cases, and runs nothing", async () => {
  await window.pick("totals/solution.rs");
  await window.showPanel();
  await window.stands("3 not run");
  assert.equal(await window.case("sample-2").getByLabel("Input of").inputValue(), "1\n9");
});

step("Ctrl+Alt+B marks the difference and its cause", async () => {
  await window.page.locator(".view-lines").click();
  await window.page.keyboard.press("Control+Alt+b");
  await window.stands("Wrong answer: 1 failed · 2 passed");
  assert.deepEqual(await window.case("sample-3").locator("mark").allTextContents(), ["4000000007", "-294967289"]);
  await window.page.locator(".squiggly-error").waitFor();
  await window.case("sample-3").getByRole("button", { name: "Line 11 attempt to add with overflow" }).click();
  await window.page.getByText("Ln 11, Col 9").waitFor();
  await photograph("failure");
});

step("one click debugs a case, up to its panic", async () => {
  await window.act("sample-3", "Debug");
  await window.page.locator(".debug-variables .expression", { hasText: /total.*2000000007/ }).waitFor();
  await window.page.keyboard.press("Shift+F5");
  await window.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  await window.page.keyboard.press("Control+j");
  await window.showPanel();
});

step("a failing solution is not submitted", async () => {
  await window.press("Submit");
  await window.panel.getByRole("button", { name: "Submit anyway" }).waitFor();
  await window.press("Close");
});

step("a check shows its steps", async () => {
  await window.press("Check");
  await window.panel.getByRole("group", { name: "cases: failed" }).waitFor();
  await window.press("Close");
});

step("a stress test's find becomes a case, which can be removed and restored", async () => {
  editor.write({ "contest/solutions/totals/brute.rs": SOLUTION.replace("i32", "i64") });
  await window.press("Stress");
  await window.stands("Wrong answer: 2 failed · 2 passed");
  await photograph("stress");
  await window.press("Close");
  await window.act("stress-1", "Remove");
  await window.stands("Wrong answer: 1 failed · 2 passed");
  assert.ok(!existsSync(editor.path(`${TESTS}/stress-1.in`)));
  await window.press("stress-1");
  await window.act("stress-1", "Skip");
  await window.stands("Wrong answer: 1 failed · 2 passed · 1 skipped");
});

step("an edit takes the verdict away, and a save brings the next", async () => {
  await window.edit("i32", "i65");
  await window.stands("3 not run · 1 skipped");
  await window.page.keyboard.press("Control+s");
  await window.panel.getByRole("alert").getByText("cannot find type `i65`").waitFor();
  await window.edit("i65", "i64");
  await window.page.keyboard.press("Control+s");
  await window.stands("Accepted: 3 passed · 1 skipped");
  await window.page.locator(".squiggly-error").waitFor({ state: "detached" });
});

step("a case is added and edited by keyboard", async () => {
  const { keyboard } = window.page;
  await window.press("Add a case");
  await window.panel.locator("textarea:focus").waitFor();
  await keyboard.type("2\n10 20");
  await keyboard.press("Tab");
  await keyboard.type("10 3");
  await keyboard.press("Control+Enter");
  await window.stands("1 failed · 3 passed · 1 skipped");
  await keyboard.type("0");
  await keyboard.press("Control+Enter");
  await window.stands("Accepted: 4 passed · 1 skipped");
  assert.deepEqual(
    ["in", "out"].map((end) => editor.read(`${TESTS}/custom-1.${end}`)),
    ["2\n10 20\n", "10 30\n"],
  );
  for (const key of ["Escape", "ArrowUp", "ArrowUp", "ArrowRight"]) await keyboard.press(key);
  await window.case("sample-3").getByLabel("Input of").waitFor();
});

step("what is refused is kept, even across a reload", async () => {
  await window.press("Add a case");
  await window.case("New case").getByLabel("Input of").fill("1\n9");
  await window.case("New case").getByLabel("Expected of").fill("nine");
  await window.page.locator(".view-lines").click();
  await window.case("New case").getByRole("alert").getByText("sample-2").waitFor();
  await photograph("refused");
  await window.page.reload();
  await window.loaded();
  assert.equal(await window.case("New case").getByLabel("Expected of").inputValue(), "nine");
  await window.act("New case", "Remove");
  await window.case("New case").waitFor({ state: "detached" });
});

step("output stays text, and a huge one opens in a tab", async () => {
  editor.write({ "large.in": `20000\n${"1\n".repeat(20000)}`, "large.out": `${MARKUP}\n` }, TESTS);
  await window.edit("println!();", `println!(); eprintln!("${MARKUP}");`);
  await window.page.keyboard.press("Control+s");
  await window.stands("Wrong answer: 1 failed · 4 passed · 1 skipped");
  const large = window.case("large");
  await large.getByRole("group", { name: "Stderr" }).getByText(MARKUP).waitFor();
  assert.equal(await window.panel.locator("img").count(), 0);
  await photograph("large");
  await large.getByRole("group", { name: "Got" }).getByRole("button", { name: "Open all" }).click();
  await window.page.getByRole("tab", { name: /\.output/ }).waitFor();
  await window.act("large", "Remove");
});

step("a submission asks first", async () => {
  await window.pick("totals/solution.rs");
  await window.press("Submit");
  await window.page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await window.panel.getByText("nothing was sent").waitFor();
  await window.press("Submit");
  await window.page.getByRole("dialog").getByRole("button", { name: "Copy" }).click();
  await window.panel.getByText("it is on your clipboard").waitFor();
  assert.match(await window.page.evaluate<string>("navigator.clipboard.readText()"), /Vec<i64>/);
});

step("the statement opens beside the code", async () => {
  await window.press("Open the statement");
  await window.statement.locator("math").first().waitFor();
  assert.equal(await window.statement.locator("body script").count(), 0);
  await photograph("statement");
});

step("the Testing view runs a problem, and the panel shows its dialogue", async () => {
  await window.page.getByRole("tab", { name: /^Testing/ }).click();
  const rowOf = (name: string): Locator => window.page.locator(".test-explorer .monaco-list-row", { hasText: name });
  const row = rowOf("guess");
  await row.hover();
  await row.getByRole("button", { name: "Run Test" }).click();
  await row.locator(".codicon-testing-passed-icon").waitFor();
  await row.locator(".monaco-tl-twistie").click();
  await rowOf("mirrored").locator(".codicon-testing-passed-icon").waitFor();
  await window.page.getByRole("tab", { name: /^solution.rs/ }).click();
  await window.pick("guess/solution.rs");
  await window.showPanel();
  await window.stands("Accepted: 8 passed");
  await window.case("sample-1").locator(".head").click();
  await window.panel.getByRole("group", { name: "Dialogue" }).locator(".solution").getByText("? 1 1").waitFor();
  await photograph("dialogue");
});

step("Competitive Companion opens a problem in the window that was used last", async () => {
  await until("the first window listens", () => sendProblem("squares"));
  await window.panel.getByRole("heading", { name: "squares" }).waitFor();

  editor.write({ "empty/notes.txt": "" });
  const other = await editor.open("empty");
  await other.showPanel();
  await other.press("Make this folder a workspace");
  await other.panel.getByText("Or click Competitive Companion").waitFor();
  await until("the second window listens", () => sendProblem("cubes"));
  await other.panel.getByRole("heading", { name: "cubes" }).waitFor();
  assert.doesNotMatch(readdirSync(editor.path("contest/problems"), { recursive: true }).join(), /cubes/);

  await other.page.close({ runBeforeUnload: true });
  await until(
    "the first window listens again",
    async () => (await sendProblem("roots")) && window.panel.getByRole("heading", { name: "roots" }).isVisible(),
  );
});

step("it says how to get judge", async () => {
  editor.configure({ "judge.path": editor.path("nothing") });
  await window.panel.getByRole("heading", { name: "judge is not installed" }).waitFor();
  await photograph("missing");
  editor.configure({ "judge.path": "/bin/false" });
  await window.panel.getByRole("heading", { name: "judge is too old" }).waitFor();
});

step("nothing is started in a folder that is not trusted", async () => {
  await window.page.close({ runBeforeUnload: true });
  const tests = [{ id: 1, input: "1\n1\n", output: "2\n" }];
  const problem = { name: "A", tests, timeLimit: 1000, memoryLimit: 256, srcPath: editor.path("stranger/a.rs") };
  editor.write({ "stranger/a.rs": SOLUTION, [CPH_FILE]: JSON.stringify(problem) });
  editor.configure({ "security.workspace.trust.enabled": true });
  window = await editor.open("stranger");
  await window.pick("a.rs");
  await window.showPanel();
  await window.panel.getByRole("heading", { name: "This folder is not trusted" }).waitFor();
  await window.press("Manage Workspace Trust");
  await window.page
    .getByRole("button", { name: /^Trust($|,)/ })
    .first()
    .click();
  await window.page.locator(".monaco-modal-editor-block .codicon-close").first().click();
  await window.stands("1 not run");
});

step("a case that cph left is edited where it lies", async () => {
  await window.press("Run");
  await window.stands("Wrong answer: 1 failed");
  await window.panel.getByLabel("Expected of").fill("1");
  await window.press("Run");
  await window.stands("Accepted: 1 passed");
  assert.match(editor.read(CPH_FILE), /"output": ?"1\\n"/);
});
