// A click sends this page to `judge listen`, which reads it and names any other pages that it needs.
"use strict";

/**
 * @param {string} url
 * @param {string} html
 * @returns {Promise<string[]>} What went wrong with those other pages.
 */
async function sendPage(url, html) {
  const { links, gapMs } = await ask("page", { url, html });
  const failures = [];
  for (const [index, link] of links.entries()) {
    show(`sending page ${index + 1} of ${links.length}`);
    await sleep(index === 0 ? 0 : gapMs);
    try {
      failures.push(...(await sendPage(link, await download(link))));
    } catch (error) {
      failures.push(describe(error));
    }
  }
  return failures;
}

chrome.runtime.onMessage.addListener((_message, _sender, respond) => {
  respond(null);
  sendPage(location.href, document.documentElement.outerHTML).then(
    (failures) => {
      show(failures[0] ?? "sent");
    },
    (/** @type {unknown} */ error) => {
      show(describe(error));
    },
  );
});
