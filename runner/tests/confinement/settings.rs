//! What a `judge.toml` can open, and the other files that come with a contest's repository.

use crate::programs::at_home;
use crate::sandbox::{Ran, SUM, Sandbox, symlink};

const PROBE: &str = include_str!("probe.txt");
const WITHHELD: &str = "may have come with the package";

/// A repository with the Kattis package `kattis` and the CMS task `cms`.
fn contest(source: &str, input: &str, answer: &str) -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("kattis/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 10}");
    sandbox.write("kattis/data/secret/1.in", input).write("kattis/data/secret/1.ans", answer);
    sandbox.write("cms/task.yaml", "time_limit: 10\nmemory_limit: 256\ninfile: ''\noutfile: ''");
    sandbox.write("cms/input/input0.txt", input).write("cms/output/output0.txt", answer);
    sandbox.write("kattis/submissions/accepted/a.rs", source).write("cms/solution.rs", source);
    sandbox
}

pub(crate) fn open_nothing_outside_to_a_package_until_they_are_the_users_own() {
    let sandbox = contest(PROBE, "", "true");
    sandbox.write("../diary/1", "").write("words/1", "").write("problems/.gitkeep", "");
    symlink("../diary", sandbox.path("link")).unwrap();
    let reading = |path: &str| {
        let order = format!("read {}", sandbox.path(path).display());
        sandbox.write("kattis/data/secret/1.in", &order).write("cms/input/input0.txt", &order);
        ["kattis", "cms"].map(|package| at_home(&sandbox, &["test", package, "--no-diagnosis"]))
    };
    sandbox.write("judge.toml", "readable = ['words']");
    let _ = reading("words/1").map(|ran| ran.exits(0).never_says(WITHHELD));
    for path in ["link", "../diary", "~/diary"] {
        sandbox.write("judge.toml", format!("readable = ['{path}']"));
        let _ =
            reading("../diary/1").map(|ran| ran.exits(1).says("`readable` in judge.toml").says("judge init"));
    }
    at_home(&sandbox, &["init"]).exits(0);
    let _ = reading("../diary/1").map(|ran| ran.exits(0).never_says(WITHHELD));
}

pub(crate) fn run_no_command_for_a_package_until_then() {
    let sandbox = contest(SUM, "1 2", "3");
    let mark = sandbox.path("ran");
    let marking = sandbox.script("tools/bin/rustc", &format!("touch {mark:?}; exit 1"));
    let ignored = |file: &str, text: &str, named: &str| {
        let ran = at_home(sandbox.write(file, text), &["test", "kattis", "--no-diagnosis"]);
        assert!(!mark.exists(), "{text}");
        ran.says(WITHHELD).says(named)
    };
    ignored(
        "judge.toml",
        &format!("profiles.default.flags = ['-Clinker={}']", marking.display()),
        "`profiles`",
    )
    .exits(0);
    ignored(
        "rust-toolchain.toml",
        &format!("toolchain.path = {:?}", sandbox.path("tools")),
        "rust-toolchain.toml",
    )
    .exits(0);
    at_home(&sandbox, &["init", "../mine"]).exits(0);
    sandbox.write("kattis/rust-toolchain.toml", sandbox.read("rust-toolchain.toml"));
    sandbox.write("kattis/problem.yaml", "name: Timed");
    let mut import = sandbox.command(&["import", "../work/kattis"]);
    Ran::of(import.current_dir(sandbox.path("../mine")).env_remove("RUSTUP_TOOLCHAIN")).exits(0);
    std::fs::remove_file(sandbox.path("rust-toolchain.toml")).unwrap();

    sandbox.write("kattis/submissions/accepted/a.rs", "fn main() { kit::go() }");
    sandbox.write("solutions/lib/Cargo.toml", "[package]\nname = 'kit'\nversion = '0.1.0'\nedition = '2021'");
    sandbox.write("solutions/lib/src/lib.rs", "pub fn go() { print!(\"3\") }");
    sandbox
        .write("solutions/lib/build.rs", format!("fn main() {{ std::fs::write({mark:?}, \"\").unwrap() }}"));
    ignored("judge.toml", "", "solutions/lib").says("CE");
    ignored("judge.toml", "library = 'solutions/lib'", "`library`").says("CE");

    std::fs::remove_file(sandbox.path("kattis/submissions/accepted/a.rs")).unwrap();
    sandbox.write("kattis/submissions/accepted/a.py", "print(3)");
    ignored("judge.toml", &format!("languages.python.compile = [{marking:?}]"), "`languages`");
    at_home(&sandbox, &["init"]).exits(0);
    at_home(&sandbox, &["test", "kattis"]).never_says(WITHHELD);
    assert!(mark.exists());
}

pub(crate) fn never_open_credentials() {
    let sandbox = Sandbox::bare();
    let secret = sandbox.write("../.ssh/key", "hunter2").path("../.ssh/key");
    sandbox.write("problems/p/solution.sh", "cat \"$1\" || true").case("1", "", "42");
    symlink("../.ssh", sandbox.path("link")).unwrap();
    at_home(&sandbox, &["init"]).exits(0);
    for path in ["~", "/", "..", "~/.kattisrc", "~/.ssh/key", "link", "~/home/.config"] {
        for key in ["readable", "include"] {
            sandbox.write("judge.toml", format!("{key} = ['{path}']"));
            at_home(&sandbox, &["test", "p"])
                .exits(2)
                .says(&format!("`{key}` names `{path}`"))
                .says("credentials");
        }
    }
    sandbox.write(
        "judge.toml",
        format!("[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{{main}}', {secret:?}]"),
    );
    at_home(&sandbox, &["test", "p", "--verbose"]).exits(1).says("WA").never_says("hunter2");
}
