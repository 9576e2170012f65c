//! Compiling, and the cache that spares it.

mod incremental;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::actor::assert_verdicts;
use crate::sandbox::{Ran, SUM, Sandbox, wait_until};

const COMPILER: &str = r#"if words.contains(&"-Copt-level=3".into()) && words.last().unwrap().ends_with("solution.rs") {
        append("compiles", "");
        wait_while_there("hold");
    }
    hand_over("rustc", &words)"#;

/// A workspace with a cache of its own, and a compiler that keeps count.
struct Workshop {
    sandbox: Sandbox,
    compiler: PathBuf,
}

impl Workshop {
    fn new(source: &str) -> Self {
        let sandbox = Sandbox::solving(source);
        sandbox.case("1", "1 2", "3").write("compiles", "");
        Self { compiler: sandbox.program("counting-rustc", COMPILER), sandbox }
    }

    fn command(&self) -> Command {
        let mut command = self.sandbox.command(&["test"]);
        command.env("JUDGE_CACHE_DIR", self.sandbox.path("cache")).env("RUSTC", &self.compiler);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn test(&self) -> Ran {
        Ran::of(&mut self.command())
    }

    fn compiles(&self) -> usize {
        self.sandbox.read("compiles").len()
    }

    fn entries(&self) -> Vec<PathBuf> {
        let entries = self.sandbox.path("cache/builds-v1/entries").read_dir().unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

#[test]
fn solutions_are_built_as_an_online_judge_builds_them() {
    assert_verdicts("", &[("built\n", "true false\n", "AC")]);
}

#[test]
fn builds_are_kept_by_content_and_verdicts_are_not() {
    let shop = Workshop::new(SUM);
    shop.test().exits(0);
    shop.sandbox.write("problems/p/solution.rs", SUM).case("2", "1", "1");
    assert_eq!((shop.test().says("2 cases").code, shop.compiles()), (Some(0), 1));
    shop.sandbox.program("counting-rustc", &format!("{COMPILER} // another compiler"));
    assert_eq!((shop.test().code, shop.compiles()), (Some(0), 2));
    shop.sandbox.case("2", "1", "2");
    shop.test().exits(1);
}

#[test]
fn a_change_to_anything_that_the_compile_read_is_noticed() {
    let sandbox = Sandbox::solving(
        r#"mod part;
        fn main() { println!("{} {} {}", part::A, include!("../../my data.txt"), env!("JUDGE_TEST_WORD")) }"#,
    );
    let run = |word: &str| Ran::of(sandbox.command(&["run", "p"]).env("JUDGE_TEST_WORD", word));
    sandbox.write("judge.toml", "readable = ['my data.txt']");
    sandbox.write("problems/p/part.rs", "pub const A: u8 = 1;").write("my data.txt", "1");
    assert_eq!(run("a").stdout, "1 1 a\n");
    sandbox.write("problems/p/part.rs", "pub const A: u8 = 2;");
    assert_eq!(run("a").stdout, "2 1 a\n");
    sandbox.write("my data.txt", "2");
    assert_eq!(run("a").stdout, "2 2 a\n");
    assert_eq!(run("b").stdout, "2 2 b\n");
    fs::remove_file(sandbox.path("problems/p/part.rs")).unwrap();
    run("b").exits(1).says("CE");
}

#[test]
fn two_runs_can_build_the_same_thing_at_once() {
    let shop = Workshop::new(SUM);
    shop.sandbox.write("hold", "");
    let runs = [(); 2].map(|()| shop.command().spawn().unwrap());
    wait_until("both compile", || shop.compiles() == 2);
    fs::remove_file(shop.sandbox.path("hold")).unwrap();
    for run in runs {
        Ran::from(run.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(shop.entries().len(), 1);
}

#[test]
fn a_run_killed_while_it_compiles_spoils_nothing() {
    let shop = Workshop::new(SUM);
    shop.sandbox.write("hold", "");
    let mut run = shop.command().spawn().unwrap();
    wait_until("it compiles", || shop.compiles() == 1);
    run.kill().and_then(|()| run.wait()).unwrap();
    fs::remove_file(shop.sandbox.path("hold")).unwrap();
    shop.test().exits(0);
}

#[test]
fn a_damaged_entry_is_built_again() {
    let shop = Workshop::new(SUM);
    shop.test().exits(0);
    let program = shop.entries()[0].join(format!("solution{EXE_SUFFIX}"));
    // Cut short, never written, as after a power cut, and with one wrong byte. The last is as it was.
    let damages: [fn(&mut Vec<u8>); 5] = [
        |bytes| *bytes = vec![0; 100],
        |bytes| bytes.fill(0),
        |bytes| bytes[24] ^= 0xFF,
        |bytes| *bytes.last_mut().unwrap() ^= 0xFF,
        |_| {},
    ];
    for damage in damages {
        let mut bytes = fs::read(&program).unwrap();
        damage(&mut bytes);
        fs::write(&program, bytes).unwrap();
        shop.test().exits(0);
    }
    assert_eq!(shop.compiles(), 5);
}

#[test]
fn the_cache_stays_within_its_limit() {
    let shop = Workshop::new(SUM);
    shop.test().exits(0);
    let old = shop.entries().remove(0);
    let limit = format!("{} B", old.join(format!("solution{EXE_SUFFIX}")).metadata().unwrap().len() * 3 / 2);
    shop.sandbox.write("problems/p/solution.rs", format!("{SUM}\n"));
    Ran::of(shop.command().env("JUDGE_CACHE_LIMIT", limit)).exits(0);
    assert!(shop.entries().len() == 1 && !old.exists());
    Ran::of(shop.command().env("JUDGE_CACHE_LIMIT", "lots")).exits(2).says("JUDGE_CACHE_LIMIT");
}

#[test]
fn a_cache_that_cannot_be_written_is_only_a_warning() {
    let shop = Workshop::new(SUM);
    shop.sandbox.write("cache", "a file in the way");
    shop.test().exits(0).says("JUDGE_CACHE_DIR");
}

#[test]
fn a_missing_compiler_says_how_to_install_it() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1");
    Ran::of(sandbox.command(&["test"]).env("PATH", sandbox.path("nowhere"))).exits(2).says("rustup.rs");
}

#[test]
fn a_compile_error_is_in_rustcs_words_and_points_at_the_real_file() {
    let sandbox = Sandbox::solving("fn main() {\n    let _: u8 = \"\";\n}\n");
    let ran = sandbox.case("1", "1", "1").judge(&["test"]).exits(1);
    ran.says("CE").says("error[E0308]: mismatched types").says("--> problems/p/solution.rs:2:17");
    assert_eq!(sandbox.judge(&["test", "--json"]).json()["problems"][0]["solutions"][0]["verdict"], "CE");
}
