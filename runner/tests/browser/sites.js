// Codeforces and AtCoder on loopback, with pages that have the structure of recorded ones, and a page of a stranger's.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";

export const HOSTS = ["codeforces.com", "mirror.codeforces.com", "atcoder.jp", "stranger.test"];

/** @param {string} title */
const codeforcesProblem = (title) => `<div class="problem-statement">
  <div class="header"><div class="title">${title}</div>
    <div class="time-limit"><div class="property-title">time limit per test</div>2 seconds</div>
    <div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div></div>
  <div><p>Add $$$a$$$ and $$$b$$$.</p></div>
  <div class="sample-test"><div class="input"><pre>1 2</pre></div><div class="output"><pre>3</pre></div></div></div>`;

/** @param {string} title */
const atcoderTask = (title) => `<div><span class="h2">${title}</span><p>Time Limit: 2 sec / Memory Limit: 1024 MiB</p>
  <div id="task-statement"><span class="lang-en"><h3>Problem Statement</h3><p>Add <var>a</var> and <var>b</var>.</p>
  <h3>Sample Input 1</h3><pre>1 2</pre><h3>Sample Output 1</h3><pre>3</pre></span></div></div>`;

/** As on both sites, an editor that the page keeps writes over the field when the form is submitted. */
const EDITOR = `<script>document.forms[0].onsubmit = () => { document.querySelector("textarea").value = ""; };</script>`;
/** A click on it stands for the user who passes the check. It lies outside its form. */
const BOT_CHECK = `<div class="cf-challenge" data-sitekey="k"><input type="hidden" form="f" name="cf-turnstile-response">
  <button type="button" id="human" onclick="this.previousElementSibling.value = 'passed'">I am human</button></div>`;

/** @param {string} more */
const codeforcesForm = (more) => `<form method="post">
  <select name="submittedProblemIndex"><option value="">Choose<option value="A">A<option value="B">B</select>
  <select name="programTypeId"><option value="89">GNU G++20<option value="98">Rust 1.89.0 (2024)</select>
  <textarea name="source"></textarea>${more}<input type="submit" class="submit" disabled></form>${EDITOR}`;

const ATCODER_FORM = `<form id="f" method="post" action="/contests/cup1/submit">
  <select name="data.TaskScreenName"><option value="cup1_a">A<option value="cup1_b">B</select>
  <div id="select-lang-cup1_b"><select><option><option value="7087">Ruby (CRuby 3)<option value="7088">Rust (rustc 1.99)</select></div>
  <textarea name="sourceCode"></textarea><button type="submit">Submit</button></form>${BOT_CHECK}${EDITOR}`;

export class Sites {
  /** @type {URLSearchParams[]} Every form that has been posted. */
  posts = [];
  /** The words with which Codeforces refuses the next one. That takes it longer than the extension waits between lists. */
  refusal = "";
  /** Whether Codeforces shows a bot check before its form, until that is passed. */
  isGuarded = false;
  /** How often a list has been asked for since the last post. The verdict takes two. */
  #looks = 0;
  #server;

  constructor() {
    const words = "req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -days 1 -keyout - -out -".split(" ");
    const both = execFileSync("openssl", words, { stdio: "pipe" });
    this.#server = createServer({ key: both, cert: both }, (request, response) => {
      void text(request).then((body) => {
        const url = new URL(request.url ?? "", `https://${request.headers.host ?? ""}`);
        const isPost = request.method === "POST";
        if (isPost) {
          this.posts.push(new URLSearchParams(body));
          this.#looks = 0;
        }
        if (isPost && !this.refusal) {
          const list = url.host === "atcoder.jp" ? "/contests/cup1/submissions/me" : "/contest/4/my";
          response.writeHead(302, { Location: list }).end();
          return;
        }
        const page = this.#page(url.host + url.pathname, isPost);
        response.writeHead(page ? 200 : 404, { "Content-Type": "text/html; charset=utf-8" });
        setTimeout(() => response.end(page), isPost ? 3000 : 0);
      });
    });
  }

  /** Gives the port. */
  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return /** @type {import("node:net").AddressInfo} */ (this.#server.address()).port;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /**
   * The newest submission, which is number 100 before any is posted.
   * @param {(id: number, isJudged: boolean) => string} row
   */
  #list(row) {
    return `<table>${row(100 + this.posts.length, this.#looks++ > 0)}</table>`;
  }

  /**
   * @param {string} address
   * @param {boolean} isPost
   */
  #page(address, isPost) {
    switch (address) {
      case "codeforces.com/contest/4":
      case "atcoder.jp/contests/cup1":
      case "stranger.test/":
        return "<p>Welcome</p>";
      case "codeforces.com/contest/4/problems":
        return codeforcesProblem("A. One") + codeforcesProblem("B. Two");
      case "codeforces.com/contest/5/problem/C":
        return codeforcesProblem("C. Three");
      case "codeforces.com/contest/4/submit":
        return this.isGuarded
          ? "<title>Just a moment...</title>"
          : codeforcesForm(`<span class="error for__source">${isPost ? this.refusal : ""}</span>`);
      case "mirror.codeforces.com/contest/4/submit":
        return codeforcesForm("");
      case "codeforces.com/contest/4/my":
        return this.#list(
          (id, isJudged) => `<tr data-submission-id="${id}"><td><a href="/contest/4/problem/B">B</a><td>
            <span class="submissionVerdictWrapper" submissionVerdict="${isJudged ? "OK" : "TESTING"}"></span>
            <td class="time-consumed-cell">15 ms`,
        );
      case "atcoder.jp/contests/cup1/tasks":
        return `<table><tr><td><a href="/contests/cup1/tasks/cup1_a">A</a><tr><td><a href="/contests/cup1/tasks/cup1_b">B</a></table>`;
      case "atcoder.jp/contests/cup1/tasks/cup1_a":
        return atcoderTask("A - One");
      case "atcoder.jp/contests/cup1/tasks/cup1_b":
        return atcoderTask("B - Two");
      case "atcoder.jp/contests/cup1/submit":
        return ATCODER_FORM;
      case "atcoder.jp/contests/cup1/submissions/me":
        return this.#list(
          (id, isJudged) => `<tr><td><a href="/contests/cup1/tasks/cup1_b">B</a>
            <td class="submission-score" data-id="${id}">0<td>9 Byte<td>${isJudged ? "WA" : "WJ"}<td>4 ms`,
        );
      default:
        return "";
    }
  }
}
