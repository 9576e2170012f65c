// What importing and submitting share. These scripts run beside the site's own, which cannot see them.
/* exported ask, describe, download, show, sleep */
"use strict";

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @returns {Promise<Calls[Name]["reply"]>}
 */
async function ask(name, request) {
  /** @type {Answer<Calls[Name]["reply"]>} */
  const answer = await chrome.runtime.sendMessage({ name, request });
  if ("error" in answer) {
    throw new Error(answer.error);
  }
  return answer.reply;
}

/** @param {unknown} error */
function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Before this time, the site has asked not to be asked. */
let resumesAt = 0;

/**
 * Another page of this site, as the signed-in user sees it.
 * @param {string} url
 */
async function download(url) {
  if (new URL(url).origin !== location.origin) {
    throw new Error(`${url} is on another site`);
  }
  while (Date.now() < resumesAt) {
    await sleep(100);
  }
  const response = await fetch(url, { cache: "no-store" });
  const pause = response.headers.get("Retry-After") ?? (response.status === 429 ? "10" : "0");
  resumesAt = /^\d+$/.test(pause) ? Date.now() + 1000 * Number(pause) : Date.parse(pause);
  if (!response.ok || new URL(response.url).pathname !== new URL(url).pathname) {
    throw new Error(`the site does not give ${url} (status ${response.status})`);
  }
  return response.text();
}

/** @type {HTMLElement | undefined} */
let banner;

/**
 * Shows a line at the top of the page, until it is clicked.
 * @param {string} words
 */
function show(words) {
  banner ??= document.createElement("output");
  banner.textContent = `judge: ${words}`;
  banner.style.cssText =
    "position:fixed;top:12px;right:12px;z-index:2147483647;max-width:28em;padding:10px 14px;" +
    "border-radius:6px;background:#1f2933;color:#fff;font:14px/1.4 sans-serif;cursor:pointer";
  banner.onclick = () => banner?.remove();
  document.documentElement.append(banner);
}
