//! Each online judge's protocol, against a stand-in that insists on its fields, cookies and replies.

mod apis;
mod atcoder;
mod clics;
mod cses;
mod extension;
mod kattis;
mod leetcode;
mod own_extension;
mod pages;

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::sandbox::{Ran, SUM, Sandbox};
use crate::stand_in::{Request, Response, StandIn};
use crate::submitting::submit_command;

const ADD: &str = "read a b; echo $((a + b))\n";
const CHALLENGE: &str = "<!DOCTYPE html><title>Just a moment...</title>";

/// Someone with a home in the sandbox. Whatever is not for loopback ends at a proxy that fails the test.
struct User {
    sandbox: Sandbox,
    variables: Vec<(&'static str, String)>,
    proxy: StandIn,
}

impl User {
    /// With the solved problem `p`, whose `problem.toml` has `site` and `url`.
    fn solving(site: &str, url: &str) -> Self {
        let sandbox = Sandbox::solving(SUM);
        sandbox.case("1", "1 2", "3");
        let user = Self { sandbox, variables: Vec::new(), proxy: StandIn::start(|_| Response::new(502, "")) };
        user.point_at(site, url);
        user
    }

    /// For whom loopback addresses belong to `site`.
    fn importing(site: &str) -> Self {
        let user = Self::solving("default", "");
        user.sandbox.write("judge.toml", format!("[profiles.{site}]\nhosts = ['127.0.0.1']"));
        user
    }

    fn point_at(&self, site: &str, url: &str) {
        self.sandbox.write("problems/p/problem.toml", format!("site = '{site}'\nurl = '{url}'"));
    }

    fn set(&mut self, name: &'static str, value: &str) {
        self.variables.push((name, value.to_owned()));
    }

    fn at_home(&self, mut command: Command) -> Command {
        let home = std::env::home_dir().unwrap_or_default();
        command
            .env("RUSTUP_HOME", std::env::var_os("RUSTUP_HOME").map_or(home.join(".rustup"), PathBuf::from));
        for (name, _) in std::env::vars_os() {
            let upper = name.to_string_lossy().to_uppercase();
            let is_setting = ["JUDGE_", "LEETCODE_", "CODEFORCES_", "SUBMIT", "NETRC", "XDG_CONFIG"];
            if upper.ends_with("_PROXY")
                || (is_setting.iter().any(|start| upper.starts_with(start)) && upper != "JUDGE_CACHE_DIR")
            {
                command.env_remove(name);
            }
        }
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, self.sandbox.path("../home"))));
        command.env("ALL_PROXY", &self.proxy.url);
        command.env("JUDGE_EXTENSION_PORT", "0").envs(self.variables.iter().cloned());
        command
    }

    fn submit_command(&self, arguments: &[&str]) -> Command {
        self.at_home(submit_command(&self.sandbox, arguments))
    }

    fn submit(&self) -> Ran {
        Ran::of(&mut self.submit_command(&["--yes"]))
    }

    fn dry_run(&self) -> Ran {
        Ran::of(&mut self.submit_command(&["--dry-run"]))
    }

    fn judge(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.at_home(self.sandbox.command(arguments)))
    }

    fn import(&self, url: &str) -> Ran {
        self.judge(&["import", url])
    }

    /// With `pasted` on stdin.
    fn log_in(&self, site: &str, pasted: &str) -> Ran {
        let mut command = self.at_home(self.sandbox.command(&["login", site]));
        let mut judge = command
            .env("BROWSER", self.sandbox.browser())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _ = judge.stdin.take().unwrap().write_all(pasted.as_bytes());
        judge.wait_with_output().unwrap().into()
    }

    /// Solves `p` in the shell, which stands in for the language `name`, with its files' `extension`.
    fn write_in(&self, name: &str, extension: &str, more: &str) {
        let table = format!(
            "[languages.{name}]\nextensions = ['{extension}']\ncompile = ['true']\nrun = ['sh', '{{main}}']\n{more}"
        );
        std::fs::remove_file(self.sandbox.path("problems/p/solution.rs")).unwrap();
        self.sandbox.write("judge.toml", table).write(&format!("problems/p/solution.{extension}"), ADD);
    }

    #[track_caller]
    fn has(&self, path: &str, parts: &[&str]) {
        let text = self.sandbox.read(&format!("problems/{path}"));
        parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in {path}:\n{text}"));
    }
}

impl Drop for User {
    fn drop(&mut self) {
        assert!(
            std::thread::panicking() || self.proxy.requests("").is_empty(),
            "a request was not for loopback"
        );
    }
}

/// Replies that a test has lined up, each for the next request whose path has some text in it.
#[derive(Clone, Default)]
struct Script(Arc<Mutex<Vec<(&'static str, Response)>>>);

impl Script {
    fn then(&self, path: &'static str, response: Response) -> &Self {
        self.0.lock().unwrap().push((path, response));
        self
    }

    /// A stand-in that gives the lined-up replies before its `usual` ones.
    fn serve(mut usual: impl FnMut(&Request) -> Response + Send + 'static) -> (StandIn, Self) {
        let script = Self::default();
        let lined_up = script.clone();
        let server = StandIn::start(move |request| {
            let mut lined_up = lined_up.0.lock().unwrap();
            match lined_up.iter().position(|(path, _)| request.path.contains(path)) {
                Some(index) => lined_up.remove(index).1,
                None => usual(request),
            }
        });
        (server, script)
    }
}

fn ok(value: Value) -> Response {
    Response::new(200, value.to_string())
}

fn body(request: &Request) -> Value {
    serde_json::from_slice(&request.body).unwrap_or_default()
}

/// A field of a multipart form, or a file whose name ends in `.rs`.
fn part(request: &Request, name: &str) -> Option<String> {
    let boundary = request.header("content-type").strip_prefix("multipart/form-data; boundary=")?;
    let form = format!("\r\n{}", String::from_utf8_lossy(&request.body));
    form.split(&format!("\r\n--{boundary}")).find_map(|part| {
        let (head, value) = part.split_once("\r\n\r\n")?;
        let is_fit = name.ends_with("[]") == head.contains(".rs\"");
        (is_fit && head.contains(&format!("; name=\"{name}\""))).then(|| value.to_owned())
    })
}

fn zip_reply(files: &[(&str, &str)]) -> Response {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    Response::new(200, zip.finish().unwrap().into_inner())
}
