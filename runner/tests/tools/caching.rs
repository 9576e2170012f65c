//! A warm build cache gives what a cold one gives.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use proptest::prelude::Rng as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::sandbox::{Ran, Sandbox};

/// One thing that an edit can change. `#K` in a text stands for a new number.
enum Knob {
    /// A file that is always there.
    File(&'static str, &'static str),
    /// A file that comes and goes.
    Optional(&'static str, &'static str),
    /// A variable, with its values.
    Variable(&'static str, &'static [&'static str]),
}

/// Turns every knob twice in a seeded order, and after each turn holds the kept cache against an empty one.
fn hold_warm_against_cold(sandbox: &Sandbox, knobs: &[Knob]) {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[11; 32]);
    let mut variables = BTreeMap::new();
    let mut turn = |knob: &Knob, step: usize| {
        match *knob {
            Knob::Optional(path, _) if sandbox.path(path).exists() => {
                fs::remove_file(sandbox.path(path)).unwrap()
            }
            Knob::File(path, text) | Knob::Optional(path, text) => {
                sandbox.write(path, text.replace("#K", &step.to_string()));
            }
            Knob::Variable(name, values) => {
                let turns = variables.get(name).map_or(0, |(turns, _)| turns + 1);
                variables.insert(name, (turns, values[turns % values.len()]));
            }
        }
        variables.iter().map(|(&name, &(_, value))| (name, value)).collect::<Vec<_>>()
    };
    let run = |cache: &str, variables: &[(&str, &str)]| {
        let mut command = sandbox.command(&["run", "p"]);
        Ran::of(command.envs(variables.iter().copied()).env("JUDGE_CACHE_DIR", sandbox.path(cache)))
            .exits(0)
            .stdout
    };
    let fixed = knobs.iter().filter(|knob| !matches!(knob, Knob::Optional(..)));
    let start = fixed.enumerate().map(|(step, knob)| turn(knob, step)).last().unwrap();
    let mut printed = vec![run(".warm", &start)];

    let mut order: Vec<usize> = (0..knobs.len()).chain(0..knobs.len()).collect();
    order.sort_by_cached_key(|_| random.next_u32());
    for (step, &knob) in order.iter().enumerate() {
        let variables = turn(&knobs[knob], 100 + step);
        let cold = run(&format!(".cold-{step}"), &variables);
        assert_eq!(run(".warm", &variables), cold, "after the knobs {:?}", &order[..=step]);
        printed.push(cold);
    }
    printed.dedup();
    assert!(printed.len() > knobs.len() / 2, "the edits hardly showed: {printed:?}");
}

#[test]
fn c_after_random_edits() {
    let sandbox = Sandbox::bare();
    let source = "#define NAMED <deep/b.h>\n#include NAMED\n#include <a.h>\n#include \"c.h\"
        #if __has_include(\"d.h\")\n#define D 1\n#else\n#define D 0\n#endif
        int printf(const char *, ...);\nint main() { printf(\"%d %d %d %d %d\", A, B, C, D, E); }";
    sandbox
        .write("problems/p/solution.c", source)
        .write("flagged/c.h", "#define C 1\n")
        .write("two/a.h", "#define A -1\n");
    let compile = "['gcc', '@flags', '-I{include}', '-Iflagged', '-o', '{out}/program', '{sources}']";
    sandbox.write("judge.toml", format!("include = ['inc']\n[languages.c]\ncompile = {compile}"));
    let knobs = [
        Knob::File("one/a.h", "#define A #K\n"),
        Knob::File("one/deep/b.h", "#define B #K\n"),
        Knob::File("flagged/c.h", "#define C #K\n"),
        Knob::File("flags", "-DE=#K\n"),
        Knob::Optional("inc/deep/b.h", "#define B #K\n"),
        Knob::Optional("early/a.h", "#define A #K\n"),
        Knob::Optional("problems/p/c.h", "#define C #K\n"),
        Knob::Optional("inc/d.h", ""),
        Knob::Variable("C_INCLUDE_PATH", &["one:two", "two:one"]),
        Knob::Variable("CPATH", &["early", "nowhere"]),
    ];
    hold_warm_against_cold(&sandbox, &knobs);
}

#[test]
fn cpp_after_random_edits() {
    let sandbox = Sandbox::bare();
    let source =
        "#include <mine.hpp>\nextern \"C\" int printf(const char *, ...);\nint main() { printf(\"%d\", A); }";
    sandbox.write("problems/p/solution.cpp", source).write("two/mine.hpp", "#include <inner>\n");
    let knobs = [
        Knob::File("one/mine.hpp", "#define A #K\n"),
        Knob::File("two/inner", "#define A #K\n"),
        Knob::Variable("CPLUS_INCLUDE_PATH", &["one:two", "two:one"]),
    ];
    hold_warm_against_cold(&sandbox, &knobs);
}

#[test]
fn rust_after_random_edits() {
    let sandbox = Sandbox::solving(
        r#"mod part; fn main() { print!("{} {} {:?}", part::A, include_str!("data.txt"), option_env!("WORD")) }"#,
    );
    let knobs = [
        Knob::File("problems/p/part.rs", "pub const A: u8 = #K;"),
        Knob::File("problems/p/data.txt", "#K"),
        Knob::Variable("WORD", &["a", "b"]),
    ];
    hold_warm_against_cold(&sandbox, &knobs);
}

#[test]
fn java_after_random_edits() {
    let sandbox = Sandbox::bare();
    let source = "class Main { public static void main(String[] words) { System.out.print(util.Mine.A); } }";
    sandbox.write("problems/p/solution.java", source);
    sandbox.write("judge.toml", "[languages.java]\ncompile = ['javac', '-d', '{out}', '{sources}']");
    sandbox.write("early/util/Mine.java", "package util; public class Mine { public static int A = -1; }");
    let knobs = [
        Knob::File("lib/util/Mine.java", "package util; public class Mine { public static int A = #K; }"),
        Knob::Variable("CLASSPATH", &["lib", "early:lib"]),
    ];
    hold_warm_against_cold(&sandbox, &knobs);
}

#[test]
fn python_after_random_edits() {
    let sandbox = Sandbox::bare();
    sandbox.write("problems/p/solution.py", "import mine\nprint(mine.A)").write("two/mine.py", "A = -1");
    sandbox.write("judge.toml", "readable = ['one', 'two']");
    let knobs = [Knob::File("one/mine.py", "A = #K"), Knob::Variable("PYTHONPATH", &["one", "two"])];
    hold_warm_against_cold(&sandbox, &knobs);
}

#[test]
fn a_compiler_that_changes_behind_its_wrapper_is_noticed() {
    let sandbox = Sandbox::bare();
    sandbox
        .write("problems/p/solution.c", "int printf(const char *, ...); int main() { printf(\"%d\", K); }");
    sandbox.write("judge.toml", "[languages.c]\ncompile = ['bin/gcc', '-o', '{out}/program', '{sources}']");
    sandbox.script("bin/gcc", "exec bin/real \"$@\"");
    for version in ["1", "2"] {
        sandbox.script(
            "bin/real",
            &format!("[ $1 = --version ] && echo {version} || exec gcc -DK={version} \"$@\""),
        );
        assert_eq!(sandbox.judge(&["run", "p"]).exits(0).stdout, version);
    }
}

#[test]
fn a_header_is_followed_whatever_its_folder_is_called() {
    let sandbox = Sandbox::bare();
    let source = "#include \"k.h\"\nint printf(const char *, ...); int main() { printf(\"%d\", K); }";
    for name in [&b"a\tb"[..], b"\xB8\xB6\xB9\xE6", b"a\\ #$b", b"a\nb"] {
        let folder = sandbox.path("problems").join(OsStr::from_bytes(name));
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("solution.c"), source)).unwrap();
        for value in ["1", "2"] {
            fs::write(folder.join("k.h"), format!("#define K {value}")).unwrap();
            assert_eq!(Ran::of(sandbox.command(&["run"]).current_dir(&folder)).exits(0).stdout, value);
        }
    }
}
