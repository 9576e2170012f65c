// Real VS Code with the packaged extension in it: code-server on loopback, in a headless Chromium.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type BrowserContext, chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.autoClosingBrackets": "never",
  "editor.autoClosingQuotes": "never",
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "window.autoDetectColorScheme": true,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const end = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    await sleep(50);
    if (Date.now() > end) throw new Error(`gave up waiting until ${what}`);
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export class Editor {
  readonly home = mkdtempSync(join(tmpdir(), "judge-vscode-"));
  companionPort = 0;
  private address = "";
  private server: ChildProcess | undefined;
  private browser: BrowserContext | undefined;
  /** Without `VSCODE_CLI`, it would take its PATH from a login shell. */
  private readonly env = {
    JUDGE_CACHE_DIR: join(this.home, "cache"),
    ...process.env,
    EXTENSIONS_GALLERY: "{}",
    VSCODE_CLI: "1",
  };

  path(path: string): string {
    return join(this.home, path);
  }

  write(files: Record<string, string | Buffer>, folder = ""): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(join(folder, name))), { recursive: true });
      writeFileSync(this.path(join(folder, name)), text);
    }
  }

  read(path: string): string {
    return readFileSync(this.path(path), "utf8");
  }

  judge(...words: string[]): string {
    return execFileSync("judge", words, { cwd: this.home, env: this.env, encoding: "utf8" });
  }

  configure(settings: Record<string, unknown> = {}): void {
    const own = { "judge.companion.port": this.companionPort, ...settings };
    const trust = { "security.workspace.trust.enabled": false };
    this.write(
      {
        "User/settings.json": JSON.stringify({ ...QUIET, ...trust, ...own }),
        "Machine/settings.json": JSON.stringify(own),
      },
      "data",
    );
  }

  async start(vsix: string): Promise<void> {
    const folders = { config: "config.yaml", "user-data-dir": "data", "extensions-dir": "extensions" };
    const flags = Object.entries(folders).flatMap(([flag, path]) => [`--${flag}`, this.path(path)]);
    execFileSync("code-server", [...flags, "--install-extension", vsix], { env: this.env });
    this.address = `127.0.0.1:${await freePort()}`;
    flags.push("--bind-addr", this.address, "--auth", "none", "--disable-telemetry", "--disable-update-check");
    this.server = spawn("code-server", flags, { env: this.env, stdio: "ignore", detached: true });
    this.companionPort = await freePort();
    this.configure();
    this.browser = await chromium.launchPersistentContext(this.path("browser"), {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      viewport: { width: 1200, height: 760 },
      colorScheme: "dark",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    this.browser.setDefaultTimeout(PATIENCE_MS);
    await until("code-server is up", () =>
      fetch(`http://${this.address}/healthz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
  }

  async open(folder: string): Promise<Window> {
    if (!this.browser) throw new Error("it has not been started");
    const window = new Window(await this.browser.newPage());
    await window.page.goto(`http://${this.address}/?folder=${encodeURIComponent(this.path(folder))}`);
    await window.loaded();
    return window;
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid !== undefined) {
      process.kill(-this.server.pid);
      await once(this.server, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

export class Window {
  readonly page: Page;
  readonly panel: FrameLocator;
  readonly statement: FrameLocator;

  constructor(page: Page) {
    this.page = page;
    this.panel = page.frameLocator("iframe.webview[src*='purpose=webviewView']").frameLocator("#active-frame");
    this.statement = page
      .frameLocator("iframe.webview:not([src*='purpose=webviewView'])")
      .frameLocator("#active-frame");
  }

  async loaded(): Promise<void> {
    await this.page.getByRole("tab", { name: "Judge", exact: true }).waitFor();
  }

  /** Picks from Quick Open. A command starts with `>`. */
  async pick(typed: string, label = typed.replace(/^>|.*\//, "")): Promise<void> {
    await this.page.locator(".command-center-center").click();
    const input = this.page.locator(".quick-input-box input");
    await input.fill(typed);
    await this.page.locator(".quick-input-list .monaco-list-row").filter({ hasText: label }).first().click();
  }

  async showPanel(): Promise<void> {
    const tab = this.page.getByRole("tab", { name: "Judge", exact: true });
    if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
  }

  /** Replaces the first `old` in the editor, as typing would. */
  async edit(old: string, text: string): Promise<void> {
    const { keyboard } = this.page;
    await this.page.locator(".editor-instance .view-lines").first().click();
    await keyboard.press("Control+Home");
    await keyboard.press("Control+f");
    await this.page.getByRole("textbox", { name: "Find" }).fill(old);
    await this.page.locator(".matchesCount", { hasText: /^1 of/ }).waitFor();
    await this.page.locator(".find-widget .codicon-widget-close").click();
    await keyboard.insertText(text);
  }

  case(name: string): Locator {
    return this.panel.getByRole("listitem", { name, exact: true });
  }

  async act(name: string, action: string): Promise<void> {
    await this.case(name).locator(".row").hover();
    await this.case(name)
      .getByRole("button", { name: `${action} ${name}` })
      .click();
  }

  async press(button: string): Promise<void> {
    await this.panel.getByRole("button", { name: button, exact: true }).click();
  }

  /** Waits until no judging is under way, and the panel's summary is `words`. */
  async stands(words: string): Promise<void> {
    const standing = this.panel.locator(".standing[aria-busy=false] > *");
    let seen = "";
    await until(
      `the panel says "${words}"`,
      async () => (seen = (await standing.allTextContents()).join(": ")) === words,
    ).catch((error: unknown) => {
      throw new Error(`it says "${seen}"`, { cause: error });
    });
  }
}
