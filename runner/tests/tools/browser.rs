//! A headless Chromium, driven through WebDriver. `chromedriver` and the browser are found on `PATH`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,900";

pub(crate) struct Browser {
    driver: Child,
    port: u16,
    /// The path that the session's commands start with.
    session: String,
    /// For its profile and all else that it writes.
    home: TempDir,
}

fn browser_on_path() -> PathBuf {
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect();
    let mut paths = BROWSERS.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    paths.find(|path| path.is_file()).expect("no Chromium is on PATH; run .ci/tools")
}

impl Browser {
    pub(crate) fn start() -> Self {
        let (binary, home) = (browser_on_path(), tempfile::tempdir().unwrap());
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").env("HOME", home.path()).env("TMPDIR", home.path()).stdout(Stdio::piped());
        let driver = command.spawn().expect("no chromedriver is on PATH; run .ci/tools");
        let mut browser = Self { driver, port: 0, session: String::new(), home };
        let port =
            |line: String| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok();
        let lines = BufReader::new(browser.driver.stdout.as_mut().unwrap()).lines();
        browser.port = lines.map_while(Result::ok).find_map(port).expect("chromedriver did not start");

        let profile = format!("--user-data-dir={}", browser.home.path().join("profile").display());
        let mut flags: Vec<&str> = FLAGS.split_whitespace().chain([profile.as_str()]).collect();
        // Chromium's own sandbox refuses to run as root.
        flags.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let wanted = json!({"goog:chromeOptions": {"binary": binary, "args": flags}});
        let session = browser.post("/session", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn request(&self, method: &str, path: &str, body: &Value) -> std::io::Result<Value> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))?;
        stream.set_read_timeout(Some(Duration::from_secs(120)))?;
        let (start, body) = (format!("{method} {}{path} HTTP/1.1", self.session), body.to_string());
        let request = format!("{start}\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes())?;
        let mut reply = BufReader::new(stream);
        let head = reply.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let length = |line: String| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok();
        let length = head.filter_map(length).last().unwrap_or(0);
        Ok(serde_json::from_reader::<_, Value>(reply.take(length))?["value"].take())
    }

    /// Sends a WebDriver command, and gives its value.
    #[track_caller]
    pub(crate) fn post(&self, path: &str, body: Value) -> Value {
        let value = self.request("POST", path, &body).unwrap();
        assert!(value["error"].is_null(), "{path} {body}: {}", value["message"]);
        value
    }

    /// Sends a command of the DevTools protocol, for what WebDriver cannot do.
    #[track_caller]
    pub(crate) fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    /// The value of a JavaScript expression, which works also while the page's own scripts are off.
    #[track_caller]
    pub(crate) fn value(&self, expression: &str) -> Value {
        let parameters = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.devtools("Runtime.evaluate", parameters);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// The text of each visible element that `selector` matches.
    #[track_caller]
    pub(crate) fn texts(&self, selector: &str) -> Vec<String> {
        let visible =
            format!("[...document.querySelectorAll({selector:?})].filter(node => node.checkVisibility())");
        serde_json::from_value(self.value(&format!("{visible}.map(node => node.textContent)"))).unwrap()
    }

    #[track_caller]
    fn act_on(&self, selector: &str, action: &str, body: Value) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().and_then(|found| found.values().next()?.as_str()).unwrap();
        self.post(&format!("/element/{id}/{action}"), body);
    }

    #[track_caller]
    pub(crate) fn click(&self, selector: &str) {
        self.act_on(selector, "click", json!({}));
    }

    #[track_caller]
    pub(crate) fn press(&self, selector: &str, keys: &str) {
        self.act_on(selector, "value", json!({"text": keys}));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if !self.session.is_empty() {
            let _ = self.request("DELETE", "", &json!({}));
        }
        let _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}
