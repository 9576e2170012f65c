//! `judge test --watch`.

use std::fs::{self, File};
use std::process::{Child, Command};

use crate::actor::stage;
use crate::programs::interrupt;
use crate::sandbox::{SUM, Sandbox, wait_until};

const IDLE: &str = "watching for changes";

pub(crate) struct Watch {
    child: Child,
    log: tempfile::NamedTempFile,
    seen: usize,
}

impl Watch {
    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::of(sandbox.command(&[&["test", "--watch", "--no-diagnosis"], arguments].concat()))
    }

    pub(crate) fn of(mut command: Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        let append = || File::options().append(true).open(log.path()).unwrap();
        Self { child: command.stdout(append()).stderr(append()).spawn().unwrap(), log, seen: 0 }
    }

    pub(crate) fn unseen(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap().split_off(self.seen)
    }

    /// What is printed from here up to the end of a run that says `words`.
    pub(crate) fn round(&mut self, words: &str) -> String {
        wait_until(words, || self.unseen().split_once(words).is_some_and(|(_, rest)| rest.contains(IDLE)));
        let text = self.unseen();
        self.seen += text.len();
        text
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Saves as Vim and JetBrains editors do.
fn save_by_renaming(sandbox: &Sandbox, path: &str, text: &str) {
    sandbox.write(&format!("{path}.tmp"), text);
    fs::rename(sandbox.path(&format!("{path}.tmp")), sandbox.path(path)).unwrap();
}

#[test]
fn a_save_reruns_only_what_it_affects_and_ctrl_c_ends_it() {
    let sandbox =
        Sandbox::solving("#[path = \"../../shared/k.rs\"] mod k; fn main() { println!(\"{}\", k::K) }");
    sandbox.write("shared/k.rs", "pub const K: i32 = 1;").case("1", "", "3");
    sandbox
        .write("problems/q/solution.rs", SUM)
        .write("problems/q/tests/1.in", "1 2")
        .write("problems/q/tests/1.out", "3");
    let mut watch = Watch::start(&sandbox, &[]);
    assert!(watch.round("✓ q").contains("✗ p"));

    for (value, words) in [(2, "got 2"), (3, "✓ p")] {
        save_by_renaming(&sandbox, "shared/k.rs", &format!("pub const K: i32 = {value};"));
        assert!(!watch.round(words).contains(" q "));
    }
    save_by_renaming(&sandbox, "problems/q/tests/1.out", "4");
    assert!(!watch.round("✗ q").contains(" p "));
    sandbox.case("group/2", "", "3");
    assert!(watch.round("✓ p  AC  2 cases").contains("still failing: q"));
    sandbox.write("problems/q/problem.toml", "tolerence = 1");
    watch.round("did you mean `tolerance`");
    sandbox.write("problems/q/problem.toml", "absolute_tolerance = 1");
    watch.round("✓ q");

    interrupt(&watch.child);
    assert_eq!(watch.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_case_or_a_setting_that_is_a_link_is_watched_where_it_leads() {
    let sandbox = stage("");
    sandbox.write("elsewhere/.answer", "1").write("far/input", "say\n1\n").write("afar/settings", "");
    let link =
        |target: &str, path: &str| crate::sandbox::symlink(sandbox.path(target), sandbox.path(path)).unwrap();
    fs::create_dir(sandbox.path("problems/p/tests")).unwrap();
    link("elsewhere/.answer", "far/between");
    link("far/between", "problems/p/tests/1.out");
    link("afar/settings", "judge.toml");
    fs::hard_link(sandbox.path("far/input"), sandbox.path("problems/p/tests/1.in")).unwrap();
    let mut watch = Watch::start(&sandbox, &[]);
    watch.round("✓ p");
    save_by_renaming(&sandbox, "elsewhere/.answer", "2");
    watch.round("expected 2, got 1");
    sandbox.write("far/input", "say\n3\n");
    watch.round("expected 2, got 3");
    sandbox.write("afar/settings", "absolute_tolerance = 1");
    watch.round("✓ p");
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_that_the_kernel_had_no_room_to_report_is_not_missed() {
    let room = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    let sandbox = stage("");
    sandbox.case("1", "say\n1\n", "1");
    let mut watch = Watch::start(&sandbox, &[]);
    watch.round("✓ p");
    let pid = watch.child.id().to_string();
    let signal = |name: &str| assert!(Command::new("kill").args([name, &pid]).status().unwrap().success());
    signal("-STOP");
    // Events that are alike and in a row would be merged.
    let noise = [".a", ".b"].map(|name| File::create(sandbox.path("problems/p/tests").join(name)).unwrap());
    for file in noise.iter().cycle().take(room.trim().parse::<usize>().unwrap() * 2) {
        file.set_len(0).unwrap();
    }
    sandbox.write("problems/p/tests/1.out", "2");
    signal("-CONT");
    watch.round("expected 2, got 1");
}

#[test]
fn a_newer_save_cancels_the_run_that_it_outdates() {
    let sandbox = stage("time_limit = 3600");
    sandbox.case("1", "sleep\n1\n", "1");
    let mut watch = Watch::start(&sandbox, &["p"]);
    let printed = |scratch: fs::DirEntry| {
        fs::read(scratch.path().join("streams/stdout")).is_ok_and(|output| !output.is_empty())
    };
    wait_until("the case runs", || sandbox.temp().read_dir().unwrap().flatten().any(printed));
    save_by_renaming(&sandbox, "problems/p/tests/1.in", "say\n1\n");
    watch.round("✓ p");
}

#[test]
fn the_last_failures_run_first() {
    let sandbox = stage("");
    sandbox.case("1", "say\n1", "1").case("2", "say\n1", "2");
    sandbox
        .write("problems/z/solution.rs", SUM)
        .write("problems/z/tests/1.in", "1 2")
        .write("problems/z/tests/1.out", "4");
    let mut watch = Watch::start(&sandbox, &[]);
    watch.round("✗ z");
    sandbox.case("2", "say\n2", "2");
    watch.round("✓ p");
    sandbox.write("judge.toml", "time_limit = 3");
    let text = watch.round("✓ p");
    assert!(text.find("✗ z").unwrap() < text.find("✓ p").unwrap(), "{text}");
}

#[test]
fn an_empty_workspace_is_watched_for_its_first_problem_but_a_typo_ends_it() {
    let sandbox = Sandbox::bare();
    sandbox.judge(&["init"]).exits(0);
    sandbox.judge(&["test", "--watch", "typo"]).exits(2);
    let mut watch = Watch::start(&sandbox, &[]);
    watch.round("no problems yet");
    sandbox.write("problems/p/solution.rs", SUM).case("deep/down/1", "1 2", "3");
    watch.round("✓ p");
}

#[test]
fn a_broken_folder_is_named_after_every_round_until_it_is_mended() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "4").write("problems/q/solution.rs", SUM);
    let mut watch = Watch::start(&sandbox, &[]);
    watch.round("no cases");
    save_by_renaming(&sandbox, "problems/p/tests/1.out", "3");
    assert!(watch.round("✓ p").contains("still failing: q (broken)"));
    sandbox.write("problems/q/tests/1.in", "1 2").write("problems/q/tests/1.out", "3");
    watch.round("✓ q");
}

#[test]
fn a_module_that_no_compiler_lists_is_watched() {
    let sandbox = Sandbox::bare();
    sandbox.write("judge.toml", "[languages.python]\ncompile = ['true']\nrun = ['sh', '{main}']");
    sandbox.write("problems/p/solution.py", ". \"${0%/*}/k.py\"; exit\nimport k\n").case("1", "", "3");
    sandbox.write("problems/p/k.py", "echo 3");
    let mut watch = Watch::start(&sandbox, &[]);
    watch.round("✓ p");
    save_by_renaming(&sandbox, "problems/p/k.py", "echo 4");
    watch.round("got 4");
}

#[test]
fn an_untouched_template_is_not_started_until_it_is_saved() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3").judge(&["new", "round/a"]).exits(0);
    sandbox.judge(&["new", "round/b"]).exits(0);
    sandbox.write("problems/round/a/tests/1.in", "1 2").write("problems/round/a/tests/1.out", "3");
    let mut watch = Watch::start(&sandbox, &[]);
    let first = watch.round("not started: round/a, round/b");
    assert!(first.contains("✓ p") && !first.contains('✗') && !first.contains("no cases"), "{first}");
    sandbox.write("problems/round/a/solution.rs", SUM);
    assert!(watch.round("✓ round/a").contains("not started: round/b\n"));
    let named = Watch::start(&sandbox, &["round"]).round("✓ round/a");
    assert!(named.contains("not started: round/b\n") && !named.contains("no cases"), "{named}");
}

#[cfg(target_os = "linux")]
/// `script` gives the command a terminal, and passes on what is written to it.
#[test]
fn on_a_terminal_keys_act_on_the_problem_that_was_saved_last() {
    use std::io::Write;
    use std::process::Stdio;

    let sandbox = Sandbox::bare();
    for slug in ["old", "new"] {
        sandbox.write(&format!("problems/{slug}/solution.rs"), SUM);
        sandbox
            .write(&format!("problems/{slug}/tests/1.in"), "1 2")
            .write(&format!("problems/{slug}/tests/1.out"), "3");
    }
    File::open(sandbox.path("problems/old/solution.rs"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    let (judge, log) = (sandbox.command(&[]), tempfile::NamedTempFile::new().unwrap());
    let mut script = Command::new("script");
    script.args(["-qefc", &format!("'{}' test --watch", judge.get_program().display()), "/dev/null"]);
    script.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?)))).env("NO_COLOR", "1");
    script.current_dir(sandbox.path("")).stdin(Stdio::piped()).stdout(log.reopen().unwrap());
    let mut watch = Watch { child: script.spawn().unwrap(), log, seen: 0 };
    let mut keys = watch.child.stdin.take().unwrap();
    let mut answer = |watch: &Watch, prompt: &str, typed: &str| {
        wait_until(prompt, || fs::read_to_string(watch.log.path()).unwrap().contains(prompt));
        keys.write_all(typed.as_bytes()).unwrap();
    };

    assert!(!watch.round("✓ new").contains("✓ old"));
    answer(&watch, "q quit", "a");
    answer(&watch, "type the input", "5 5\n\x04");
    answer(&watch, "type the answer", "11\n\x04");
    watch.round("✗ new");
    assert_eq!(sandbox.read("problems/new/tests/custom-1.in"), "5 5\n");
    answer(&watch, "", "e");
    watch.round("✓ old");
    sandbox.write("solutions/new/brute.rs", SUM);
    watch.round("✗ new/brute");
    answer(&watch, "", "r");
    watch.round("✗ new  ");
    answer(&watch, "", "q");
    assert_eq!(watch.child.wait().unwrap().code(), Some(0));
}
