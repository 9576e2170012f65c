//! Follows the tutorial and the guides as a reader would, on a terminal, in an empty folder.
//!
//! The words after a code block's opening fence say what to do with it. Other blocks are only read.
//!
//! | Words | The block is |
//! |---|---|
//! | `LANGUAGE file=PATH` | Saved as that file |
//! | `diff file=PATH` | A change to that file |
//! | `console` | Commands after `$ `, each with all that it prints |
//! | `console steps` | The same, where only the mark and name of each step of a check are compared |
//! | `console running` | One command that stays running, with the last lines that it shows |
//! | `console then`, `console press=KEY`, `console click` | Its last lines after a save, a key or a click in the browser |

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use serde_json::json;
use tempfile::NamedTempFile;

use super::page;
use super::transcript::{OMISSION, Transcript, steps_only};
use crate::listening::{post, task};
use crate::sandbox::{Sandbox, wait_until};

/// Each fenced block's words and text.
fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => {
                open = Some((words.to_string(), String::new()))
            }
            Event::Text(text) => open.iter_mut().for_each(|(_, own)| own.push_str(&text)),
            Event::End(TagEnd::CodeBlock) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// One command on a terminal of its own, which `script` provides.
struct Terminal {
    script: Child,
    log: NamedTempFile,
    seen: usize,
}

impl Terminal {
    fn unseen(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()[self.seen..]).replace('\r', "")
    }

    fn has_ended(&mut self) -> bool {
        self.script.try_wait().unwrap().is_some()
    }

    fn press(&mut self, keys: &str) {
        self.script.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    /// Waits until the screen ends with `lines`.
    fn comes_to(&mut self, lines: &str) {
        let ending = format!("{OMISSION}\n{lines}");
        wait_until(lines, || Transcript(&ending).matches(&self.unseen()));
        self.seen = fs::read(self.log.path()).unwrap().len();
    }

    /// Does what Competitive Companion does on the page of Codeforces' first problem.
    fn click(&self) {
        let greeting = fs::read_to_string(self.log.path()).unwrap();
        let address = greeting.split_whitespace().find_map(|word| word.strip_prefix("http://")).unwrap();
        let mut problem = task("A. Theatre Square", "https://codeforces.com/contest/1/problem/A");
        problem["tests"] = json!([{"input": "6 6 4\n", "output": "4\n"}]);
        (problem["timeLimit"], problem["memoryLimit"]) = (json!(1000), json!(256));
        let mut stream = TcpStream::connect(address).unwrap();
        stream.write_all(post("Host: localhost", &problem.to_string()).as_bytes()).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the terminal showed:\n{}", self.unseen());
        }
        let _ = self.script.kill();
        let _ = self.script.wait();
    }
}

/// Someone who works through a page.
struct Reader {
    running: Option<Terminal>,
    sandbox: Sandbox,
    folder: PathBuf,
    last_status: i32,
    /// What the commands printed whose lines on the page are wrong.
    surprises: Vec<String>,
}

impl Reader {
    /// With a clipboard and a browser that only write into the sandbox.
    fn new() -> Self {
        let sandbox = Sandbox::bare();
        sandbox.script("bin/wl-copy", &format!("cat > '{}'", sandbox.path("clipboard").display()));
        sandbox.script("bin/browser", "true");
        let folder = sandbox.path("home");
        fs::create_dir(&folder).unwrap();
        Self { running: None, sandbox, folder, last_status: 0, surprises: Vec::new() }
    }

    fn start(&self, command: &str) -> Terminal {
        let (judge, log) = (self.sandbox.command(&[]), NamedTempFile::new().unwrap());
        let programs =
            [Path::new(judge.get_program()).parent().unwrap(), &self.sandbox.path("bin")].map(Path::to_owned);
        let path = std::env::var_os("PATH").unwrap();
        let path = std::env::join_paths(programs.into_iter().chain(std::env::split_paths(&path))).unwrap();
        let mut script = Command::new("script");
        script.args(["-qefc", command, "/dev/null"]).current_dir(&self.folder);
        script
            .env_clear()
            .envs(std::env::vars_os().filter(|(name, _)| is_of_the_toolchain(&name.to_string_lossy())));
        script.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?)))).env("PATH", path);
        script.envs([("SHELL", "/bin/sh"), ("TERM", "dumb"), ("NO_COLOR", "1"), ("BROWSER", "browser")]);
        script.stdin(Stdio::piped()).stdout(log.reopen().unwrap());
        Terminal { script: script.spawn().unwrap(), log, seen: 0 }
    }

    /// Runs `command` to its end. As in one shell, `cd` lasts and `$?` is the status of the command before.
    fn run(&mut self, command: &str, transcript: &Transcript) {
        let noted = self.sandbox.path("folder");
        let status = self.last_status;
        let mut terminal =
            self.start(&format!("trap 'pwd > \"{}\"' EXIT; (exit {status}); {command}", noted.display()));
        for reply in transcript.replies() {
            wait_until(reply.prompt, || terminal.unseen().contains(reply.prompt) || terminal.has_ended());
            terminal.press(&reply.keys);
        }
        wait_until(command, || terminal.has_ended());
        self.last_status = terminal.script.wait().unwrap().code().unwrap();
        self.folder = self.sandbox.read("folder").trim_end().into();
        if !transcript.matches(&terminal.unseen()) {
            self.surprises.push(format!("$ {command}\n{}", terminal.unseen()));
        }
    }

    fn edit(&self, path: &str, diff: &str) {
        let side = |other: char| -> String {
            diff.lines()
                .filter(|line| !line.starts_with(other))
                .flat_map(|line| [line.get(1..).unwrap_or(""), "\n"])
                .collect()
        };
        let (text, before) = (fs::read_to_string(self.folder.join(path)).unwrap(), side('+'));
        assert_eq!(text.matches(&before).count(), 1, "{path} should have this once:\n{before}");
        self.save(path, &text.replace(&before, &side('-')));
    }

    fn save(&self, path: &str, text: &str) {
        self.sandbox.write(self.folder.join(path).to_str().unwrap(), text);
    }

    fn follow(&mut self, words: &str, text: &str) {
        match words.split([' ', '=']).collect::<Vec<_>>()[..] {
            ["diff", "file", path] => self.edit(path, text),
            [_, "file", path] => self.save(path, text),
            ["console"] => {
                assert!(text.starts_with("$ "), "no command in:\n{text}");
                self.running = None;
                for step in format!("\n{text}").split("\n$ ").skip(1) {
                    let (command, lines) = step.split_once('\n').unwrap_or((step, ""));
                    self.run(command, &Transcript(lines));
                }
            }
            ["console", "steps"] => self.follow("console", &steps_only(text)),
            ["console", "running"] => {
                let (command, lines) = text.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                // Something else on this machine may hold the usual port.
                let terminal = self.start(&format!("exec {}", command.replace("listen", "listen --port 0")));
                self.running.insert(terminal).comes_to(lines);
            }
            ["console", ref action @ ..] => {
                let terminal = self.running.as_mut().expect("a command is running");
                match action {
                    ["then"] => {}
                    ["press", key] => terminal.press(key),
                    ["click"] => terminal.click(),
                    _ => panic!("unknown words: {words}"),
                }
                terminal.comes_to(text);
            }
            _ => assert!(!words.contains(' '), "unknown words: {words}"),
        }
    }
}

/// All other variables are kept from the examples, since they may hold a user's logins.
fn is_of_the_toolchain(name: &str) -> bool {
    ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"].contains(&name)
}

/// Works through a page, and returns the reader at its end.
fn read(path: &str) -> Reader {
    let (mut reader, blocks) = (Reader::new(), blocks(&page(path)));
    assert!(blocks.iter().any(|(words, _)| words == "console"), "{path} has no examples");
    for (words, text) in blocks {
        reader.follow(&words, &text);
    }
    assert!(reader.surprises.is_empty(), "{path} differs from:\n\n{}", reader.surprises.join("\n"));
    reader
}

#[test]
fn the_tutorial_ends_with_the_mended_solution_on_the_clipboard() {
    let Reader { sandbox, .. } = read("docs/tutorial.md");
    assert_eq!(sandbox.read("clipboard"), sandbox.read("home/contest/problems/practice/a/solution.rs"));
}

#[test]
fn find_a_bug() {
    read("docs/guides/find-a-bug.md");
}

#[test]
fn use_my_library() {
    read("docs/guides/library.md");
}

#[test]
fn bring_my_repository() {
    read("docs/guides/repository.md");
}

#[test]
fn a_heuristic_contest() {
    read("docs/guides/heuristic-contest.md");
}

#[test]
fn set_a_problem() {
    read("docs/guides/set-a-problem.md");
}

#[test]
fn run_in_ci() {
    read("docs/guides/ci.md");
}
