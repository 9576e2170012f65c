// The only part that talks to `judge`. No web page can reach it: its callers are this extension's own scripts.
"use strict";

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<unknown>}
 */
async function askJudge(path, body) {
  /** @type {unknown} */
  const settings = await (await fetch(chrome.runtime.getURL("settings.json"))).json();
  const { port } = /** @type {{ port: number }} */ (settings);
  const headers = { "Content-Type": "application/json", "Cpjudge-Extension": "1" };
  const post = () =>
    fetch(`http://127.0.0.1:${port}${path}`, { method: "POST", headers, body: JSON.stringify(body), redirect: "error" });
  // The port may be passing from one run of `judge` to another. It serves no job twice, whoever asks.
  const response = await post()
    .catch(() => new Promise((resolve) => setTimeout(resolve, 500)).then(post))
    .catch(() => {
      throw new Error(`nothing answers on port ${port}; run \`judge listen\``);
    });
  /** @type {unknown} */
  const reply = await response.json().catch(() => {
    throw new Error(`port ${port} belongs to another program`);
  });
  if (!response.ok) {
    throw new Error(/** @type {{ refused?: string }} */ (reply).refused ?? `status ${response.status}`);
  }
  return reply;
}

/**
 * Kept in the session's storage, since the browser stops this script when it is idle.
 * @param {string} tab
 * @returns {Promise<Errand | null>}
 */
async function errandOf(tab) {
  /** @type {Record<string, Errand | undefined>} */
  const kept = await chrome.storage.session.get(tab);
  return kept[tab] ?? null;
}

/**
 * @param {string} tab
 * @param {string} url The browser's word for where the tab is, and not the page's.
 */
async function claim(tab, url) {
  const { job } = /** @type {{ job?: Job }} */ (await askJudge("/job", { url }));
  if (job) {
    await chrome.storage.session.set({ [tab]: { job, isSent: false } });
  }
}

/**
 * Fails, and forgets the errand, once `judge` no longer waits for it.
 * @param {string} tab
 * @param {JobReport} report
 */
async function relay(tab, report) {
  const errand = await errandOf(tab);
  try {
    await askJudge("/report", { job: errand?.job.id ?? "", report });
  } catch (error) {
    await chrome.storage.session.remove(tab);
    throw error;
  }
  if (report.kind === "sending") {
    await chrome.storage.session.set({ [tab]: { ...errand, isSent: true } });
  }
}

/**
 * @param {Call} call
 * @param {string} tab
 * @param {string} url
 * @returns {Promise<unknown>}
 */
async function answer(call, tab, url) {
  switch (call.name) {
    case "page":
      return askJudge("/page", call.request);
    case "errand":
      if (call.request.claim) {
        await claim(tab, url);
      }
      return errandOf(tab);
    case "report":
      await relay(tab, call.request);
      return null;
  }
}

chrome.runtime.onMessage.addListener((/** @type {Call} */ call, { tab, url, frameId }, respond) => {
  if (tab?.id === undefined || url === undefined || frameId !== 0) {
    return false;
  }
  answer(call, String(tab.id), url).then(
    (reply) => {
      respond({ reply });
    },
    (/** @type {unknown} */ error) => {
      respond({ error: error instanceof Error ? error.message : String(error) });
    },
  );
  return true;
});

chrome.action.onClicked.addListener(({ id: tabId }) => {
  if (tabId !== undefined) {
    chrome.tabs.sendMessage(tabId, "import").catch(async () => {
      await chrome.action.setBadgeText({ tabId, text: "?" });
      await chrome.action.setTitle({ tabId, title: "Open a page of Codeforces or AtCoder, or reload this one" });
    });
  }
});

chrome.tabs.onRemoved.addListener((tabId) => {
  void chrome.storage.session.remove(String(tabId));
});
