//! A workspace to measure in, with a build cache of its own.

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::options::OPTIONS;

/// Prints the sum of the integers on stdin.
pub(crate) const SUM: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}
"#;

pub(crate) struct Arena {
    root: TempDir,
    edits: Cell<u32>,
}

/// Runs a command to its end. A run that fails would be a measurement of nothing.
pub(crate) fn run(command: &mut Command) {
    let status = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    if !status.success() {
        let _ = command.stdout(Stdio::inherit()).stderr(Stdio::inherit()).status();
        panic!("{command:?}: {status}");
    }
}

impl Arena {
    pub(crate) fn new() -> Self {
        Self { root: TempDir::with_prefix("judge-bench-").unwrap(), edits: Cell::new(0) }
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Saves `source` with a comment that no earlier save had.
    pub(crate) fn edit(&self, path: &str, source: &str) {
        self.write(path, format!("{source}// edit {}\n", self.edits.replace(self.edits.get() + 1)));
    }

    /// A problem that [`SUM`] solves, with tiny cases named from 0 up.
    pub(crate) fn sum_problem(&self, folder: &str, cases: usize) {
        self.write(&format!("{folder}/solution.rs"), SUM);
        for case in 0..cases {
            self.write(&format!("{folder}/tests/{case}.in"), format!("{case} 1\n"));
            self.write(&format!("{folder}/tests/{case}.out"), format!("{}\n", case + 1));
        }
    }

    /// A program that runs here as it would from a user's shell, without what cargo sets for a benchmark.
    pub(crate) fn command(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments).current_dir(self.root.path()).stdin(Stdio::null());
        // A longer library path would slow the start of every dynamically linked program, and flatter `judge`.
        command
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("JUDGE_CACHE_LIMIT")
            .env("JUDGE_CACHE_DIR", self.path("cache"));
        command
    }

    pub(crate) fn judge(&self, arguments: &[&str]) -> Command {
        self.command(&OPTIONS.judge, arguments)
    }

    /// Plain `rustc -O`.
    pub(crate) fn compile(&self, source: &str, binary: &str) {
        run(&mut self.command("rustc", &["-O", "--edition=2021", source, "-o", binary]));
    }

    /// Starts `binary` on each input of the problem `p` in turn, with no limits, measuring or comparing.
    pub(crate) fn bare_loop(&self, binary: &str, cases: usize) {
        let mut command = self.command(self.path(binary), &[]);
        for case in 0..cases {
            run(command.stdin(File::open(self.path(&format!("problems/p/tests/{case}.in"))).unwrap()));
        }
    }
}
