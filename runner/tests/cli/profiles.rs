//! Site profiles, their crates, the user's library, and what an editor is told.

use std::path::Path;
use std::process::Command;

use crate::sandbox::{Ran, SUM, Sandbox};

/// Prints the edition's tell-tale, and the cfgs.
const PROBE: &str = r#"fn main() {
    macro_rules! edition { ($e:expr) => { "2024" }; (_) => { "older" } }
    println!("{} {} {}", edition!(_), cfg!(ONLINE_JUDGE), cfg!(atcoder));
}"#;

#[test]
fn the_site_comes_from_the_problem_then_its_url_then_the_workspace() {
    let sandbox = Sandbox::solving(PROBE);
    for (defaults, own, printed) in [
        ("", "", "older true false"),
        ("site = 'Codeforces'", "url = 'https://unknown.test/1'", "2024 true false"),
        ("site = 'codeforces'", "url = 'https://atcoder.jp/contests/abc1/tasks/abc1_a'", "2024 false true"),
        ("", "url = 'https://atcoder.jp/'\nsite = 'kattis'", "older false false"),
        ("[profiles.mine]\nextends = 'atcoder'\nedition = 2021", "site = 'mine'", "older false true"),
    ] {
        sandbox.write("judge.toml", defaults).write("problems/p/problem.toml", own);
        assert_eq!(sandbox.judge(&["run", "p"]).exits(0).stdout.trim(), printed, "{defaults} / {own}");
    }
    sandbox
        .write("problems/p/problem.toml", "site = 'codeforce'")
        .judge(&["run", "p"])
        .exits(2)
        .says("problem.toml")
        .says("did you mean `codeforces`");
    sandbox
        .write("judge.toml", "[profiles.x]\neditoin = 1")
        .judge(&["run", "p"])
        .exits(2)
        .says("judge.toml:2")
        .says("`edition`");
}

#[test]
fn a_profiles_stack_holds() {
    let sandbox = crate::actor::stage("site = 'small'");
    sandbox.write("judge.toml", "[profiles.small]\nstack = '8MiB'").case("1", "recurse 1000000", "1000000");
    sandbox.judge(&["test", "--no-diagnosis"]).exits(1).says("used up its 8.0 MiB stack");
}

#[test]
fn code_that_needs_a_newer_edition_than_the_sites_is_told_so() {
    let sandbox = Sandbox::solving("fn main() { println!(\"{}\", u8::try_from(1u32).unwrap()) }");
    sandbox.case("1", "", "1").write("problems/p/problem.toml", "site = 'domjudge'");
    sandbox
        .judge(&["test"])
        .exits(1)
        .says("CE")
        .says("compiles in edition 2021, but DOMjudge uses edition 2015");
}

#[test]
fn a_crate_that_the_site_lacks_is_named() {
    let sandbox = Sandbox::solving("use proconio::input;\nfn main() {}");
    sandbox.case("1", "", "").judge(&["test"]).exits(1).says("write `site = \"atcoder\"`");
    sandbox.write("problems/p/problem.toml", "site = 'codeforces'");
    sandbox
        .judge(&["test"])
        .exits(1)
        .says("Codeforces does not have the crate `proconio`")
        .says("problems/p/solution.rs:1:5");
}

/// Gives cargo a folder of crates in place of the registry, and a site that offers them.
fn with_registry(sandbox: &Sandbox, arguments: &[&str]) -> Ran {
    for (name, rest, source) in [
        ("base", "", "pub struct Number(pub i64);"),
        (
            "top-rs",
            "[lib]\nname = 'top'\n[dependencies]\nbase = '1'",
            "pub fn seven() -> base::Number { base::Number(7) }",
        ),
        (
            "same",
            "[lib]\nproc-macro = true",
            "#[proc_macro] pub fn same(t: proc_macro::TokenStream) -> proc_macro::TokenStream { t }",
        ),
        ("broken", "", "compile_error!(\"never built\");"),
    ] {
        sandbox.write(
            &format!("vendor/{name}/Cargo.toml"),
            format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n{rest}"),
        );
        sandbox
            .write(&format!("vendor/{name}/src/lib.rs"), source)
            .write(&format!("vendor/{name}/.cargo-checksum.json"), "{\"files\":{}}");
    }
    let config = format!(
        "[source.crates-io]\nreplace-with = 'here'\n[source.here]\ndirectory = {:?}",
        sandbox.path("vendor")
    );
    let crates = "base = '1'\ntop = { package = 'top-rs', version = '=1.0.0' }\nsame = '1'\nbroken = '1'";
    sandbox
        .write("cargo/config.toml", config)
        .write("judge.toml", format!("site = 's'\n[profiles.s.crates]\n{crates}"));
    Ran::of(
        sandbox
            .command(arguments)
            .env("CARGO_HOME", sandbox.path("cargo"))
            .env("JUDGE_CACHE_DIR", sandbox.path("cache")),
    )
}

fn add_library(sandbox: &Sandbox, source: &str) {
    sandbox.write("solutions/lib/Cargo.toml", "[package]\nname = 'my-algo'\nedition = '2021'");
    sandbox.write("solutions/lib/src/lib.rs", "pub mod math;").write("solutions/lib/src/math.rs", source);
}

#[test]
fn the_crates_that_are_used_are_built_once_and_agree_with_each_other() {
    let sandbox = Sandbox::solving(
        "// broken::f\nfn main() { let n: base::Number = my_algo::math::get(); println!(\"{}\", same::same!(n.0)) }",
    );
    add_library(&sandbox, "pub use top::seven as get;");
    sandbox.case("1", "", "7");
    with_registry(&sandbox, &["test"]).exits(0).says("with cargo, once");
    // Without cargo's own files, a second build of the crates would show.
    let workshop = sandbox.path("cache/builds-v1/cargo");
    std::fs::remove_dir_all(&workshop).unwrap();
    sandbox.write("problems/p/solution.rs", sandbox.read("problems/p/solution.rs") + "\n");
    with_registry(&sandbox, &["test"]).exits(0).never_says("cargo");
    assert!(!workshop.exists());
    sandbox.write("problems/p/solution.rs", "use broken::f; fn main() {}");
    with_registry(&sandbox, &["test"]).exits(2).says("cargo could not build broken").says("never built");
    with_registry(&sandbox, &["run", "p"]).exits(2).says("note: building broken with cargo");
}

#[test]
fn sites_that_pin_different_versions_of_a_crate_share_an_editor_project() {
    let sandbox = Sandbox::bare();
    let mut settings = String::new();
    for (site, version) in [("a", "0.8.4"), ("b", "0.8.5"), ("c", "0.9.2")] {
        settings += &format!("[profiles.{site}.crates]\ndice = '={version}'\n");
        sandbox
            .write(&format!("problems/{site}/problem.toml"), format!("site = '{site}'"))
            .write(&format!("problems/{site}/solution.rs"), "use dice as d; fn main() { d::roll() }")
            .write(
                &format!("vendor/{site}/Cargo.toml"),
                format!("[package]\nname = 'dice'\nversion = '{version}'"),
            )
            .write(&format!("vendor/{site}/src/lib.rs"), "pub fn roll() {}")
            .write(&format!("vendor/{site}/.cargo-checksum.json"), "{\"files\":{}}");
    }
    let config = "[source.crates-io]\nreplace-with = 'here'\n[source.here]\ndirectory = 'vendor'";
    sandbox.write("judge.toml", settings).write(".cargo/config.toml", config).judge(&["editor"]).exits(0);
    cargo_check(&sandbox, "Cargo.toml").exits(0);
    assert!(sandbox.read(".judge/site-c/Cargo.toml").contains("\"=0.9.2\""));
}

#[test]
fn errors_and_panics_point_into_the_library_and_edits_to_it_count() {
    let sandbox = Sandbox::solving(
        "use my_algo::math::less; fn main() { println!(\"{}\", less(std::hint::black_box(0))) }",
    );
    sandbox.case("1", "", "0");
    add_library(&sandbox, "\npub fn less(n: u32) -> u32 { n - 1 }");
    sandbox
        .judge(&["test"])
        .exits(1)
        .says("solutions/lib/src/math.rs:2:30: attempt to subtract with overflow");
    add_library(&sandbox, "\npub fn less(n: u32) -> u32 { n.saturating_sub(1) }");
    sandbox.judge(&["test"]).exits(0);
    add_library(&sandbox, "\npub fn less(n: u32) -> u32 { m }");
    sandbox.judge(&["test"]).exits(1).says("CE").says("solutions/lib/src/math.rs:2:30");

    sandbox
        .write("solutions/lib/Cargo.toml", "[package")
        .judge(&["test"])
        .exits(1)
        .says("solutions/lib/Cargo.toml:1");
    add_library(&sandbox, "broken");
    sandbox.write("problems/p/solution.rs", SUM).judge(&["test"]).exits(0);
}

fn cargo_check(sandbox: &Sandbox, manifest: &str) -> Ran {
    let mut command = Command::new("cargo");
    command
        .args(["check", "--offline", "--keep-going", "--message-format=short", "--manifest-path"])
        .arg(sandbox.path(manifest));
    Ran::of(command.current_dir(sandbox.path("")).env("CARGO_TARGET_DIR", sandbox.path("target")))
}

#[test]
fn cargo_sees_every_program_with_the_library_and_testkit() {
    let sandbox = Sandbox::bare();
    sandbox.judge(&["init"]).exits(0);
    cargo_check(&sandbox, "Cargo.toml").exits(0);
    add_library(&sandbox, "pub fn one() -> u32 { 1 }");
    sandbox.judge(&["new", "마방진 \"a\"", "--with", "generator,brute"]).exits(0);
    sandbox.judge(&["new", "사각형 \"a\""]).exits(0);
    sandbox.write("problems/사각형 \"a\"/solution.rs", "fn main() { my_algo::math::one(); }");
    cargo_check(&sandbox, "Cargo.toml").exits(0);
    sandbox.write("solutions/마방진 \"a\"/brute.rs", "fn main() { half_written }");
    cargo_check(&sandbox, "Cargo.toml").exits(101).says("brute.rs:1:13");
}

#[test]
fn a_manifest_of_the_users_own_is_left_alone() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("Cargo.toml", "[workspace]\n").judge(&["editor"]).exits(0).says("linkedProjects");
    assert_eq!(sandbox.read("Cargo.toml"), "[workspace]\n");
    assert!(sandbox.read(".vscode/settings.json").contains(".judge/Cargo.toml"));
    cargo_check(&sandbox, ".judge/Cargo.toml").exits(0).says("site-default");
}

#[test]
fn the_repositorys_own_editor_project_is_current() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let sandbox = Sandbox::bare();
    for folder in ["problems", "solutions"] {
        crate::sandbox::symlink(repository.join(folder), sandbox.path(folder)).unwrap();
    }
    sandbox.write("Cargo.toml", "").judge(&["editor"]).exits(0);
    for package in sandbox.path(".judge").read_dir().unwrap().flatten().filter(|entry| entry.path().is_dir())
    {
        let manifest = format!(".judge/{}/Cargo.toml", package.file_name().display());
        let committed = std::fs::read_to_string(repository.join(&manifest)).unwrap_or_default();
        assert_eq!(committed, sandbox.read(&manifest), "run `cargo run -- editor`");
    }
}

#[test]
fn a_testkit_that_the_editor_project_links_to_is_not_overwritten() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("kit/lib.rs", "// mine").write(".judge/testkit/Cargo.toml", "");
    crate::sandbox::symlink(sandbox.path("kit"), sandbox.path(".judge/testkit/src")).unwrap();
    sandbox.judge(&["editor"]).exits(0);
    assert_eq!(sandbox.read("kit/lib.rs"), "// mine");
}
