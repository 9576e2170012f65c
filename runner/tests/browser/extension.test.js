// The extension that `judge browser` writes, in a real Chromium, with the real `judge`. `.ci/browser` runs this.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { HOSTS, Sites } from "./sites.js";

const SOURCE = `fn main() {\n    // </textarea> "é" &amp;\n    println!("3");\n}\n`;
const { JUDGE = "judge", CHROMIUM = "/usr/bin/chromium" } = process.env;
const home = fs.mkdtempSync(path.join(tmpdir(), "judge-browser-"));
const inHome = (/** @type {string} */ name) => path.join(home, name);
const sites = new Sites();
/** @type {Set<import("node:child_process").ChildProcess>} */
const started = new Set();
/** @type {import("playwright-core").BrowserContext} */
let browser;
let port = 0;

/**
 * @param {string} what
 * @param {() => boolean} hasHappened
 */
async function until(what, hasHappened) {
  const deadline = Date.now() + 60_000;
  while (!hasHappened()) {
    assert.ok(Date.now() < deadline, `gave up waiting until ${what}`);
    await sleep(20);
  }
}

/** A run of `judge` in the workspace. With no login, it asks no site itself. */
class Judge {
  said = "";

  /** @param {string[]} words */
  constructor(...words) {
    const own = { XDG_CONFIG_HOME: inHome("config"), BROWSER: inHome("bin/browser"), JUDGE_EXTENSION_PORT: "" };
    const env = { ...process.env, ...own, PATH: `${inHome("bin")}:${process.env.PATH ?? ""}` };
    this.process = spawn(JUDGE, words, { cwd: inHome("work"), env });
    started.add(this.process);
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.on("data", (/** @type {Buffer} */ chunk) => (this.said += chunk.toString()));
    }
    this.ended = once(this.process, "close");
  }

  /** @param {string} words */
  async says(words) {
    await until(words, () => this.said.includes(words) || this.process.exitCode !== null);
    assert.ok(this.said.includes(words), this.said);
  }

  /** @param {number} status */
  async exits(status) {
    await this.ended;
    assert.equal(this.process.exitCode, status, this.said);
  }
}

/** @param {string} url */
async function open(url) {
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

/**
 * Opens a page, clicks the extension's button, and gives the words that it ends with.
 * @param {string} url
 */
async function clickOn(url) {
  const page = await open(url);
  const worker = browser.serviceWorkers()[0] ?? (await browser.waitForEvent("serviceworker"));
  const newest = "chrome.tabs.query({}).then((tabs) => tabs.sort((left, right) => right.id - left.id)[0])";
  await worker.evaluate(`${newest}.then((tab) => chrome.action.onClicked.dispatch(tab))`);
  return (await page.locator("output", { hasNotText: "sending" }).textContent()) ?? "";
}

/**
 * Starts to submit, and gives the address that `judge` asks the browser to open.
 * @param {string} url The problem's.
 * @param {string[]} flags
 */
async function submit(url, ...flags) {
  fs.rmSync(inHome("opened"), { force: true });
  fs.writeFileSync(inHome("work/problems/p/problem.toml"), `url = "${url}"`);
  const judge = new Judge("submit", "p", "--yes", ...flags);
  await until("a page is opened", () => fs.existsSync(inHome("opened")) || judge.process.exitCode !== null);
  assert.equal(judge.process.exitCode, null, judge.said);
  return { judge, form: fs.readFileSync(inHome("opened"), "utf8") };
}

before(async () => {
  for (const folder of ["bin", "work/problems/p/tests"]) {
    fs.mkdirSync(inHome(folder), { recursive: true });
  }
  const opener = `#!/bin/sh\nprintf %s "$1" >"${inHome("opening")}" && mv "${inHome("opening")}" "${inHome("opened")}"`;
  fs.writeFileSync(inHome("bin/browser"), opener, { mode: 0o755 });
  fs.writeFileSync(inHome("bin/wl-copy"), "#!/bin/sh\ncat >/dev/null", { mode: 0o755 });
  for (const [name, text] of Object.entries({ "solution.rs": SOURCE, "tests/1.in": "1 2", "tests/1.out": "3" })) {
    fs.writeFileSync(inHome(`work/problems/p/${name}`), text);
  }
  const free = createServer();
  await once(free.listen(0, "127.0.0.1"), "listening");
  ({ port } = /** @type {import("node:net").AddressInfo} */ (free.address()));
  free.close();
  const env = { ...process.env, XDG_CONFIG_HOME: inHome("config") };
  execFileSync(JUDGE, ["browser", inHome("extension"), "--port", String(port)], { env });

  // The sites' names lead to the stand-ins, and no other name leads anywhere.
  const standIn = await sites.start();
  const rules = [...HOSTS.map((host) => `MAP ${host} 127.0.0.1:${standIn}`), "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"];
  browser = await chromium.launchPersistentContext(inHome("profile"), {
    executablePath: CHROMIUM,
    ignoreDefaultArgs: ["--disable-extensions"],
    args: [
      `--load-extension=${inHome("extension")}`,
      `--host-resolver-rules=${rules.join(",")}`,
      "--no-proxy-server",
      "--ignore-certificate-errors",
      "--disable-quic",
    ],
  });
  browser.setDefaultTimeout(60_000);
});

after(async () => {
  started.forEach((process) => process.kill());
  sites.stop();
  await browser.close();
  fs.rmSync(home, { recursive: true, force: true });
});

void test("a click sends a problem or a whole contest, and says when nothing listens", async () => {
  assert.match(await clickOn("https://codeforces.com/contest/5/problem/C"), /run `judge listen`/);
  const listener = new Judge("listen");
  await listener.says(`127.0.0.1:${port}`);
  for (const url of ["codeforces.com/contest/5/problem/C", "codeforces.com/contest/4", "atcoder.jp/contests/cup1"]) {
    assert.equal(await clickOn(`https://${url}`), "judge: sent");
  }
  await listener.says("judge test cup1-b");
  for (const name of ["cf-5-c", "cf-4-a", "cf-4-b", "cup1-a", "cup1-b"]) {
    assert.match(fs.readFileSync(inHome(`work/problems/${name}/statement.md`), "utf8"), /Add \$a\$ and \$b\$\./);
  }

  // The listener carries a submission too.
  const { judge, form } = await submit("https://codeforces.com/contest/4/problem/B");
  await open(form);
  await judge.exits(0);
  listener.process.kill("SIGINT");
  await listener.exits(130);
});

void test("Codeforces gets the source once, after its check, and no page can have it before", async () => {
  sites.isGuarded = true;
  const posted = sites.posts.length;
  const { judge, form } = await submit("https://codeforces.com/problemset/problem/4/B", "--events");
  for (const url of ["https://stranger.test/#judge", "https://codeforces.com/contest/4#judge"]) {
    const page = await open(url);
    const got = await page.evaluate(
      async ([address, body]) => {
        const headers = { "Content-Type": "application/json", "Cpjudge-Extension": "1" };
        const requests = [{ headers }, { mode: /** @type {const} */ ("no-cors") }];
        const signal = AbortSignal.timeout(3000);
        const ask = (/** @type {RequestInit} */ how) => fetch(address, { method: "POST", body, signal, ...how });
        return Promise.all(requests.map((how) => ask(how).then((reply) => reply.text()).catch(() => "")));
      },
      /** @type {const} */ ([`http://127.0.0.1:${port}/job`, JSON.stringify({ url: form })]),
    );
    assert.deepEqual(got, ["", ""]);
  }
  const page = await open(form);
  await judge.says("sign in or pass its check");
  sites.isGuarded = false;
  await page.reload();
  await judge.exits(0);
  assert.match(judge.said, /"verdict":"AC","message":"15 ms/);
  await (await open(form)).waitForTimeout(1000);
  assert.deepEqual(
    sites.posts.slice(posted).map((fields) => Object.fromEntries(fields)),
    [{ submittedProblemIndex: "B", programTypeId: "98", source: SOURCE.replaceAll("\n", "\r\n") }],
  );
});

void test("a tab that has the job puts it into no form of another origin", async () => {
  sites.isGuarded = true;
  const posted = sites.posts.length;
  const { judge, form } = await submit("https://codeforces.com/contest/4/problem/B", "--events");
  const page = await open(form);
  await judge.says("sign in or pass its check");
  await page.goto("https://mirror.codeforces.com/contest/4/submit");
  await page.getByText("judge: waiting for the site's form").waitFor();
  assert.deepEqual([await page.inputValue("textarea"), sites.posts.length], ["", posted]);
  sites.isGuarded = false;
  await page.goto(form);
  await judge.exits(0);
});

void test("the site's refusal comes back, even when it is slow", async () => {
  sites.refusal = "You have submitted that before";
  const { judge, form } = await submit("https://codeforces.com/contest/4/problem/B");
  await open(form);
  await judge.exits(2);
  assert.match(judge.said, /refused it: You have submitted that before/);
  sites.refusal = "";
});

void test("AtCoder's form waits for its bot check, and stays unsent if judge has given up", async () => {
  const posted = sites.posts.length;
  const dropped = await submit("https://atcoder.jp/contests/cup1/tasks/cup1_b", "--events");
  const abandoned = await open(dropped.form);
  await dropped.judge.says("waiting for the site's bot check");
  dropped.judge.process.kill("SIGINT");
  await dropped.judge.exits(130);
  await abandoned.click("#human");
  await abandoned.getByText("judge: not submitted").waitFor();

  const { judge, form } = await submit("https://atcoder.jp/contests/cup1/tasks/cup1_b", "--events");
  const page = await open(form);
  await judge.says("waiting for the site's bot check");
  assert.equal(sites.posts.length, posted);
  await page.click("#human");
  await judge.exits(1);
  assert.match(judge.said, /"verdict":"WA"/);
  const fields = ["data.TaskScreenName", "data.LanguageId", "cf-turnstile-response"];
  assert.deepEqual(
    sites.posts.slice(posted).map((post) => fields.map((name) => post.get(name))),
    [["cup1_b", "7088", "passed"]],
  );
});
