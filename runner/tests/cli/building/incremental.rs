//! Incremental builds and early results, and what keeps them true.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::sandbox::{Ran, Sandbox, wait_until};
use crate::watching::Watch;

/// Does what its input says. The compiler below tells it whether it was built incrementally.
const SOLUTION: &str = r#"fn main() {
    let (order, incremental) = (std::io::read_to_string(std::io::stdin()).unwrap(), cfg!(incremental));
    match order.trim() {
        "spin" if incremental => loop {},
        "hoard" if incremental => drop(std::hint::black_box(vec![1u8; 140 << 20])),
        "abort" if incremental => std::process::abort(),
        "wrap" => drop(std::hint::black_box(order.len() as u8 * 200)),
        "debug" => return println!("{}", cfg!(debug_assertions)),
        _ => {}
    }
    println!("{}", EDIT);
}
"#;

/// Logs each compile of a solution as its level, then `x` if it is exact, `i` if it starts incremental
/// state, and `I` if it has some. It waits while there is a file `hold-` and that word.
const COMPILER: &str = r#"
    let is_solution = words.last().unwrap().contains("problems") && words.last().unwrap().ends_with("solution.rs");
    if is_solution && !words.concat().contains("llvm-ir") {
        let value = |flag| words.iter().rev().find_map(|word| word.strip_prefix(flag));
        let kind = value("-Cincremental=").map_or('x', |state| if Path::new(state).is_dir() { 'I' } else { 'i' });
        let compile = format!("{}{kind}", value("-Copt-level=").unwrap_or_default());
        append("compiles", &compile);
        wait_while_there(&format!("hold-{compile}"));
        if Path::new(&format!("crash-{compile}")).exists() {
            println!("error: internal compiler error");
            exit(101)
        }
        if kind != 'x' { words.insert(0, "--cfg=incremental".into()) }
    }
    hand_over("rustc", &words)"#;

/// A workspace with a cache of its own, in which the solution has been built once.
struct Draft {
    sandbox: Sandbox,
    compiler: PathBuf,
}

impl Draft {
    fn new() -> Self {
        let sandbox = Sandbox::bare();
        sandbox.write("compiles", "").write("judge.toml", "time_limit = 600");
        let draft = Self { compiler: sandbox.program("logging-rustc", COMPILER), sandbox };
        assert_eq!(draft.passes_after_edit(0), "3x");
        draft
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.command(arguments);
        command.env("JUDGE_CACHE_DIR", self.sandbox.path("cache")).env("RUSTC", &self.compiler);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn judge(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    fn save(&self, printed: u32) {
        self.sandbox.write("problems/p/solution.rs", SOLUTION.replace("EDIT", &printed.to_string()));
    }

    /// Has the solution print a number, and the case `1` expect it.
    fn edit(&self, printed: u32) {
        self.save(printed);
        self.sandbox.case("1", "", printed.to_string());
    }

    /// Those since the last call.
    fn compiles(&self) -> String {
        let log = self.sandbox.read("compiles");
        self.sandbox.write("compiles", "");
        log.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn passes(&self) -> String {
        self.judge(&["test", "p"]).exits(0);
        self.compiles()
    }

    fn passes_after_edit(&self, printed: u32) -> String {
        self.edit(printed);
        self.passes()
    }

    fn cached_files(&self) -> impl Iterator<Item = walkdir::DirEntry> {
        let all = walkdir::WalkDir::new(self.sandbox.path("cache")).into_iter().flatten();
        all.filter(|file| file.file_type().is_file())
    }

    fn state(&self) -> Option<PathBuf> {
        self.cached_files().find(|file| file.file_name() == "query-cache.bin").map(|file| file.into_path())
    }
}

#[test]
fn edits_reuse_state_that_counts_towards_the_limit_and_goes_on_any_doubt() {
    let draft = Draft::new();
    assert_eq!([1, 2].map(|printed| draft.passes_after_edit(printed)), ["3i", "3I"]);
    draft.sandbox.write("problems/p/solution.rs", SOLUTION);
    draft.judge(&["test", "p"]).exits(1).says("cannot find value `EDIT`");
    assert_eq!(draft.compiles(), "3I");
    assert_eq!(draft.passes_after_edit(3), "3I", "a typo is no reason for doubt");

    let state = draft.state().unwrap();
    let mut bytes = fs::read(&state).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(state, bytes).unwrap();
    assert_eq!(draft.passes_after_edit(4), "3i");

    draft.edit(5);
    Ran::of(draft.command(&["test", "p"]).env("JUDGE_CACHE_LIMIT", "1 KiB")).exits(0);
    assert_eq!((draft.compiles().as_str(), draft.state()), ("3I", None));

    draft.sandbox.write("crash-3i", "");
    assert_eq!((draft.passes_after_edit(6).as_str(), draft.state()), ("3i 3x", None));
}

#[test]
fn a_second_run_keeps_off_the_state_and_a_killed_one_forfeits_it() {
    let draft = Draft::new();
    assert_eq!(draft.passes_after_edit(1), "3i");
    draft.sandbox.write("hold-3I", "");
    draft.edit(2);
    let mut first = draft.command(&["test", "p"]).spawn().unwrap();
    wait_until("it compiles", || draft.sandbox.read("compiles").contains("3I"));
    assert_eq!(draft.passes(), "3I 3x");

    first.kill().and_then(|()| first.wait()).unwrap();
    let mut printed = 3..;
    // What the compiler started holds the state until it has ended too.
    wait_until("the state is given up", || match draft.passes_after_edit(printed.next().unwrap()).as_str() {
        "3x" => false,
        compiles => compiles == "3i" || panic!("{compiles}"),
    });
}

#[test]
fn a_timeout_a_crash_or_half_of_a_limit_is_settled_on_exact_flags() {
    let draft = Draft::new();
    assert_eq!(draft.passes_after_edit(1), "3i");
    for (printed, order, limit) in [(2, "hoard", 600), (3, "abort", 600), (4, "spin", 1)] {
        draft.save(printed);
        draft
            .sandbox
            .case("1", order, printed.to_string())
            .write("judge.toml", format!("time_limit = {limit}"));
        assert_eq!(draft.passes(), "3I 3x", "{order}");
    }

    // The text that would pass is not the one that the run began with.
    draft.save(5);
    draft.sandbox.case("1", "abort", "6").write("hold-3x", "");
    let run = draft.command(&["test", "p"]).spawn().unwrap();
    wait_until("it is to be settled", || draft.sandbox.read("compiles").contains("3x"));
    draft.save(6);
    fs::remove_file(draft.sandbox.path("hold-3x")).unwrap();
    Ran::from(run.wait_with_output().unwrap()).exits(2).says("it was changed while it was judged");
}

#[test]
fn a_pass_in_over_half_of_the_time_is_settled_and_the_next_edit_starts_there() {
    let draft = Draft::new();
    let slow = |edit| {
        format!(
            "fn main() {{ std::thread::sleep(std::time::Duration::from_millis(30{edit})); println!(\"0\") }}"
        )
    };
    draft.sandbox.write("judge.toml", "time_limit = 0.5");
    let compiles = [1, 2].map(|edit| {
        draft.sandbox.write("problems/p/solution.rs", slow(edit));
        draft.passes()
    });
    assert_eq!(compiles, ["3i 3x", "3x"]);
}

#[test]
fn a_suite_makes_no_state_and_submit_takes_no_incremental_build() {
    let draft = Draft::new();
    assert_eq!(draft.passes_after_edit(1), "3i");
    draft.sandbox.write("problems/q/solution.rs", "fn main() {}");
    draft.sandbox.write("problems/q/tests/1.in", "").write("problems/q/tests/1.out", "");
    draft.judge(&["test"]).exits(0);
    assert_eq!(draft.compiles(), "3x", "only q");
    draft.edit(2);
    draft.judge(&["test"]).exits(0);
    assert_eq!(draft.compiles(), "3x");

    draft.save(3);
    draft.judge(&["test", "p", "--no-diagnosis"]).exits(1);
    assert_eq!(draft.compiles(), "3I");
    draft.sandbox.write("problems/p/problem.toml", "url = 'https://judge.invalid/p'");
    draft.judge(&["submit", "p"]).exits(1).says("expected 2, got 3");
    assert_eq!(draft.compiles(), "3x 0x");
}

#[test]
fn the_cause_of_a_brief_failure_comes_from_an_unoptimised_build() {
    let draft = Draft::new();
    draft.sandbox.case("1", "wrap", "1");
    draft.judge(&["test", "p"]).exits(1).says("solution.rs:7").says("multiply with overflow");
    assert_eq!(draft.compiles(), "0x");
}

#[test]
fn an_early_failure_is_marked_and_is_never_the_verdict() {
    let draft = Draft::new();
    let mut watch = Watch::of(draft.command(&["test", "p", "--watch", "--jobs", "2"]));
    watch.round("✓ p");
    let mut save_and_hold = |printed, kind: &str, early: &str, verdict: &str| {
        let hold = format!("hold-{kind}");
        draft.sandbox.write(&hold, "");
        draft.save(printed);
        wait_until(early, || watch.unseen().contains(early));
        assert!(!watch.unseen().contains(verdict));
        fs::remove_file(draft.sandbox.path(&hold)).unwrap();
        watch.round(verdict);
    };
    save_and_hold(1, "3i", "early: p  WA on 1   line 1, token 1: expected 0, got 1  (unoptimised", "✗ p");
    draft.sandbox.write("hold-3I", "").case("1", "debug", "false");
    save_and_hold(2, "3I", "expected false, got true  (unoptimised", "✓ p");
}
