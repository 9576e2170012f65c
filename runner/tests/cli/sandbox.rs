//! A folder to run `judge` in, and what a run came to.

use std::fs;
use std::io::Write;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Prints the sum of the integers on stdin.
pub(crate) const SUM: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}
"#;

/// Waits for something that another process brings about. The deadline only keeps a failure from hanging.
#[track_caller]
pub(crate) fn wait_until(what: &str, mut happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !happened() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// On Windows this needs a privilege.
pub(crate) fn symlink(target: impl AsRef<Path>, name: impl AsRef<Path>) -> std::io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, name);
    #[cfg(windows)]
    match name.as_ref().with_file_name("").join(&target).is_dir() {
        true => std::os::windows::fs::symlink_dir(target, name),
        false => std::os::windows::fs::symlink_file(target, name),
    }
}

/// `path` as `judge` shows it on every system.
pub(crate) fn with_slashes(path: impl AsRef<Path>) -> String {
    path.as_ref().to_str().unwrap().replace(MAIN_SEPARATOR, "/")
}

/// The address of the file at an absolute `path`, in which nothing needs an escape.
pub(crate) fn file_url(path: impl AsRef<Path>) -> String {
    format!("file:///{}", with_slashes(path).trim_start_matches('/'))
}

pub(crate) struct Sandbox {
    home: TempDir,
    root: PathBuf,
}

impl Sandbox {
    /// An empty folder that is no workspace.
    pub(crate) fn bare() -> Self {
        let home = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(&home).unwrap().join("work");
        fs::create_dir(&root).unwrap();
        fs::create_dir(home.path().join("tmp")).unwrap();
        Self { home, root }
    }

    /// A workspace with the problem `p`, solved by `source`, and no cases. Tests share a build
    /// cache, so those with the same source compile it once.
    pub(crate) fn solving(source: &str) -> Self {
        let sandbox = Self::bare();
        sandbox.write("problems/p/solution.rs", source);
        sandbox
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        with_slashes(self.root.join(path)).into()
    }

    /// Where `judge` makes its scratch folders.
    pub(crate) fn temp(&self) -> PathBuf {
        self.home.path().join("tmp")
    }

    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Writes a shell script that can be run, and returns its path. What is to run on Windows too uses `program`.
    pub(crate) fn script(&self, path: &str, body: &str) -> PathBuf {
        self.write("script.txt", format!("#!/bin/sh\n{body}\n")).install(&self.path("script.txt"), path)
    }

    /// Copies `program` to `path`, to be run from there, and returns that.
    pub(crate) fn install(&self, program: &Path, path: &str) -> PathBuf {
        let copy = self.path(path);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        if cfg!(unix) {
            // Another process makes the copy: a file that this one has had open for writing may be "busy".
            assert!(Command::new("install").args([program, &copy]).status().unwrap().success());
        } else {
            // The last copy may still be ending.
            wait_until("the program is copied", || fs::copy(program, &copy).is_ok());
        }
        copy
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// The address that a stand-in for the browser, which `judge` does not wait for, wrote into `opened`.
    pub(crate) fn opened(&self) -> String {
        wait_until("a page is opened", || {
            fs::read(self.path("opened")).is_ok_and(|text| text.ends_with(b"\n"))
        });
        let address = self.read("opened");
        fs::remove_file(self.path("opened")).unwrap();
        address
    }

    /// Adds a case to the problem `p`.
    pub(crate) fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("problems/p/tests/{name}.in"), input);
        self.write(&format!("problems/p/tests/{name}.out"), answer)
    }

    /// `judge` with `arguments`, set to run in this folder.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.args(arguments).current_dir(&self.root).stdin(Stdio::null());
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        command.env("JUDGE_CACHE_DIR", std::path::absolute(cache).unwrap());
        // `CREATE_NO_WINDOW`: in a console of its own, Ctrl-C reaches nothing else.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.temp())));
        // So that no test finds the logins of whoever runs it.
        command.env("XDG_CONFIG_HOME", self.home.path().join("home/.config"));
        for name in ["NO_COLOR", "CLICOLOR_FORCE", "VISUAL", "EDITOR", "JUDGE_CACHE_LIMIT", "RUSTC"] {
            command.env_remove(name);
        }
        command
    }

    pub(crate) fn judge(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub(crate) fn judge_with_stdin(&self, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
        let mut command = self.command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that refuses its flags never reads.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
        child.wait_with_output().unwrap().into()
    }
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("judge prints UTF-8");
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Stdout, then stderr.
    pub(crate) fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    fn has(&self, words: &str) -> bool {
        // Where a compiler or a panic names a line, the path is as the system writes it.
        let as_on_unix =
            |word: &str| if word.contains(".rs:") { with_slashes(word) } else { word.to_owned() };
        self.text().split_inclusive(' ').map(as_on_unix).collect::<String>().contains(words)
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}", self.text());
        self
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(self.has(words), "no {words:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub(crate) fn never_says(self, words: &str) -> Self {
        assert!(!self.has(words), "{words:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}", self.text()))
    }

    /// The path of every solution, in a run with `--json`.
    #[track_caller]
    pub(crate) fn solutions(&self) -> Vec<String> {
        let json = self.json();
        let problems = json["problems"].as_array().unwrap().iter();
        let solutions = problems.flat_map(|problem| problem["solutions"].as_array().unwrap());
        solutions.map(|solution| solution["path"].as_str().unwrap().to_owned()).collect()
    }

    /// The names of the first solution's cases, in a run with `--json`.
    #[track_caller]
    pub(crate) fn case_names(&self) -> Vec<String> {
        self.of_each_case("name")
    }

    /// The verdicts of the first solution's cases, in a run with `--json`.
    #[track_caller]
    pub(crate) fn verdicts(&self) -> Vec<String> {
        self.of_each_case("verdict")
    }

    #[track_caller]
    fn of_each_case(&self, field: &str) -> Vec<String> {
        let json = self.json();
        let cases = json["problems"][0]["solutions"][0]["cases"].as_array();
        let cases = cases.unwrap_or_else(|| panic!("no cases in:\n{}", self.text()));
        cases.iter().map(|case| case[field].as_str().unwrap().to_owned()).collect()
    }
}
