//! Libraries of many crates, and libraries that lie elsewhere.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::{bundle, output, with_library};
use crate::sandbox::{Ran, SUM, Sandbox, with_slashes};

/// Writes a package in `folder`, with `rest` after its name.
pub(super) fn package(sandbox: &Sandbox, folder: &str, rest: &str, source: &str) {
    let name = folder.rsplit('/').next().unwrap();
    sandbox.write(&format!("{folder}/Cargo.toml"), format!("[package]\nname = '{name}'\n{rest}\n"));
    sandbox.write(&format!("{folder}/src/lib.rs"), source);
}

/// Checks that the solution prints `answer`, with its library and as a bundle.
#[track_caller]
pub(super) fn prints(sandbox: &Sandbox, answer: &str, edition: &str) -> Ran {
    sandbox.case("1", "", answer).judge(&["test", "p"]).exits(0);
    let bundle = bundle(sandbox);
    assert_eq!(output(&bundle, edition), answer);
    bundle
}

fn files(sandbox: &Sandbox, folder: &str) -> String {
    let entries = walkdir::WalkDir::new(sandbox.path(folder)).into_iter().flatten();
    entries.map(|entry| with_slashes(entry.path()) + "\n").collect()
}

#[test]
fn the_members_of_a_workspace_keep_their_editions_features_and_macros() {
    let sandbox = Sandbox::solving(
        "use mod_int::{make, Mint};\nmod old { pub const N: u8 = 1; }\n\
         fn main() { let m: Mint = make!(4); print!(\"{} {} {}\", m.0, ::old::twice(old::N), mod_int::MODE); }\n",
    );
    sandbox.write("judge.toml", "library = '../far'").write("problems/p/problem.toml", "site = 'codeforces'");
    sandbox.write(
        "../far/Cargo.toml",
        "[workspace]\nmembers = ['libs/*']\n[workspace.package]\nedition = '2021'\n\
         [workspace.dependencies]\nbase = { package = 'num-base', path = 'libs/num-base' }\nabsent = '1'",
    );
    package(
        &sandbox,
        "../far/libs/mod-int",
        "edition.workspace = true\n[dependencies]\nbase = { workspace = true, features = ['wide'] }\nabsent.workspace = true\n\
         [features]\ndefault = ['fast']\nfast = []\nslow = []",
        "use base::{self, one};\npub use base::Int;\npub mod idle { pub use absent::*; }\npub struct Mint(pub Int);\n\
         #[cfg(all(feature = \"fast\", not(feature = \"slow\")))] pub const MODE: &str = \"fast\";\n\
         impl Mint { pub fn new(n: Int) -> Self { Self((n << 40 >> 40) + one!() - base::one!()) } }\n\
         #[macro_export] macro_rules! make { ($n:expr) => { $crate::Mint::new($n) }; }",
    );
    package(
        &sandbox,
        "../far/libs/num-base",
        "edition = '2018'\n[features]\nwide = []",
        "#[cfg(feature = \"wide\")] pub type Int = u64;\n#[macro_export] macro_rules! one { () => { 1 }; }",
    );
    package(
        &sandbox,
        "../far/libs/old",
        "[dependencies]\nnum-base = { path = '../num-base' }",
        "#[macro_use] extern crate num_base;\nmod a { use num_base::Int; pub fn twice(n: u8) -> Int { n as Int * (one!() + 1) } }\npub use a::twice;",
    );
    package(&sandbox, "../far/libs/unfinished", "", "pub fn idle( {");
    let before = files(&sandbox, "../far");
    assert!(!prints(&sandbox, "4 2 fast", "2024").stdout.contains("idle"));
    assert_eq!(files(&sandbox, "../far"), before);

    package(&sandbox, "../far/libs/later", "", "pub const N: u8 = 9;");
    sandbox.write("problems/p/solution.rs", "fn main() { print!(\"{}\", later::N); }");
    prints(&sandbox, "9", "2024");
    sandbox.write("problems/p/solution.rs", "fn main() { unfinished::idle(); }");
    sandbox.judge(&["test"]).exits(1).says("far/libs/unfinished/src/lib.rs:1");
    sandbox.judge(&["bundle", "p"]).exits(2).says("far/libs/unfinished/src/lib.rs:1");
}

/// A facade of ten crates, `c-0` to `c-9`, of which only the first three can be built.
fn with_facade(solution: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = with_library(solution, files);
    let mut manifest = format!("{}[dependencies]\n", super::MANIFEST);
    for n in 0..10 {
        manifest += &format!("c-{n} = {{ path = 'c-{n}' }}\n");
        let rest =
            ["", "", "", "use absent::*;", "fn unfinished( {"].get(n).unwrap_or(&"compile_error!(\"idle\");");
        let source = format!("pub fn less_{n}(n: u32) -> u32 {{\n    n - 1\n}}\npub mod more;\n{rest}");
        package(
            &sandbox,
            &format!("solutions/lib/c-{n}"),
            "edition = '2021'\n[dependencies]\nabsent = '1'",
            &source,
        );
    }
    for n in 0..3 {
        sandbox.write(&format!("solutions/lib/c-{n}/src/more.rs"), "fn idle() { absent::f() }");
    }
    sandbox.write("solutions/lib/Cargo.toml", manifest);
    sandbox
}

#[test]
fn a_facade_gives_only_the_crates_that_are_needed() {
    let macros = "macro_rules! nest { ($($m:ident: $($c:ident),*;)*) => { $(pub mod $m { $(pub use ::$c::*;)* })* }; }\n\
                  macro_rules! each { () => {}; ($c:ident $($rest:ident)*) => { pub use $c; each!($($rest)*); }; }";
    let root = "#[macro_use] mod macros;\nnest! { even: c_0, c_4; odd: c_3, c_5; }\neach!(c_1 c_6);\n\
                pub extern crate c_2;\npub extern crate c_7;\npub use ::{c_8 as eight, c_9::*};";
    let solution = "use my_algo::even::*;\nfn main() { print!(\"{}\", less_0(my_algo::c_1::less_1(my_algo::c_2::less_2(9)))); }";
    let sandbox = with_facade(solution, &[("lib.rs", root), ("macros.rs", macros)]);
    assert!(!prints(&sandbox, "6", "2021").stdout.contains("idle"));

    // Crates that were trimmed still point at their real files, and edits to them count.
    sandbox.write("problems/p/solution.rs", solution.replace("(9)", "(std::hint::black_box(2))"));
    sandbox.judge(&["test"]).exits(1).says(" solutions/lib/c-0/src/lib.rs:2:5: attempt to subtract");
    sandbox.write("solutions/lib/c-0/src/lib.rs", "pub mod more;\npub fn less_0(n: u32) -> u32 { m }");
    sandbox.judge(&["test"]).exits(1).says("--> solutions/lib/c-0/src/lib.rs:2:32");
    sandbox.write("problems/p/solution.rs", "use my_algo::even::*;\nfn main() { less_4(1); }");
    sandbox.judge(&["test"]).exits(1).says("solutions/lib/c-4/src/lib.rs:5");
    sandbox.write("problems/p/solution.rs", "fn main() { my_algo::odd::less_3(1); }");
    sandbox.judge(&["bundle", "p"]).exits(2).says("c-3/src/lib.rs:5: the library uses the crate `absent`");
}

#[test]
fn an_unchanged_rerun_starts_no_cargo_and_a_changed_manifest_counts() {
    let source =
        "#[cfg(feature = \"a\")] pub const N: u8 = 1;\n#[cfg(not(feature = \"a\"))] pub const N: u8 = 2;";
    let sandbox = with_library("fn main() { print!(\"{}\", my_algo::N); }", &[("lib.rs", source)]);
    // Cargo refuses a package that lies in a workspace which does not list it.
    sandbox.write("Cargo.toml", "[workspace]").case("1", "", "2");
    let log = sandbox.path("log");
    let rustc = sandbox.rustc_with_logging_cargo();
    let test = || Ran::of(sandbox.command(&["test"]).env("RUSTC", &rustc));
    test().exits(0);
    std::fs::remove_file(&log).unwrap();
    test().exits(0);
    assert!(!log.exists());
    let manifest = format!("\u{feff}{}[features]\r\ndefault = ['a']\r\na = []", super::MANIFEST);
    sandbox.write("solutions/lib/Cargo.toml", manifest);
    test().exits(1).says("WA");
}

#[test]
fn a_bundle_that_would_not_compile_is_refused() {
    let sandbox = Sandbox::solving("use proconio::input;\nfn main() {}");
    assert_eq!(sandbox.judge(&["bundle", "p"]).exits(2).says("needs a site that has it").stdout, "");
    let sandbox = with_library("fn main() { my_algo::f() }", &[("lib.rs", "pub fn f() { rand::fill() }")]);
    assert_eq!(sandbox.judge(&["bundle", "p"]).exits(2).says("rand::fill()").stdout, "");
    assert!(!sandbox.path(".judge").exists());
    sandbox.write("problems/p/solution.rs", SUM).write("solutions/lib/Cargo.toml", "[package");
    assert_eq!(bundle(&sandbox).stdout, SUM);
}

#[test]
fn crates_that_depend_on_each_other_in_a_circle_or_on_nothing_are_named() {
    let sandbox = Sandbox::solving("fn main() { lib::f() }");
    let depends = "edition = '2021'\n[dependencies]\nb = { path = '../b' }";
    package(&sandbox, "solutions/lib", depends, "pub fn f() { b::f() }");
    sandbox.case("1", "", "").judge(&["test", "p"]).exits(1).says("its dependency `b` cannot be used");
    package(
        &sandbox,
        "solutions/b",
        "edition = '2021'\n[dependencies]\nlib = { path = '../lib' }",
        "pub use lib::f;",
    );
    sandbox.judge(&["test", "p"]).exits(1).says("in a circle");
    sandbox.write("judge.toml", "library = { git = 'x' }").judge(&["test", "p"]).exits(2).says("rev = ");
}

#[test]
fn a_macro_from_another_crate_can_make_the_facade() {
    let root = "use inner::reexport;\nreexport! { c_0, c_3, c_4, }\ninner::reexport!(c_1, c_5,);";
    let sandbox = with_facade(
        "fn main() { print!(\"{}\", my_algo::less_0(my_algo::c_1::less_1(9))); }",
        &[("lib.rs", root)],
    );
    let rules = "#[macro_export] macro_rules! reexport { ($($lib:ident,)*) => { $(#[doc(inline)] pub use $lib::{self, *};)* }; }";
    package(&sandbox, "solutions/inner", "edition = '2021'", rules);
    sandbox.write(
        "solutions/lib/Cargo.toml",
        sandbox.read("solutions/lib/Cargo.toml") + "inner.path = '../inner'",
    );
    assert!(!prints(&sandbox, "7", "2021").stdout.contains("idle"));
}

#[test]
fn a_bundle_is_carried_into_a_later_edition() {
    let source = "// é\npub fn f() -> u8 { [(1, &2u8)].iter().map(|(_, &x)| x).sum::<u8>() + g(&3) }\n\
                  fn g(n: &ToString) -> u8 { match n.to_string().len() { 0...5 => 4, _ => panic!(n.to_string()) } }";
    let sandbox = Sandbox::solving("fn main() { print!(\"{}\", lib::f()); }");
    package(&sandbox, "solutions/lib", "edition = '2018'", source);
    sandbox.write("problems/p/problem.toml", "site = 'codeforces'");
    assert_eq!(output(&bundle(&sandbox), "2024"), "6");
    assert_eq!(sandbox.read("solutions/lib/src/lib.rs"), source);
}

#[test]
fn procedural_macros_and_build_scripts_are_built_by_cargo() {
    let sandbox = Sandbox::solving("fn main() { print!(\"{}\", seven::seven!() + made::N); }");
    sandbox.write("solutions/lib/Cargo.toml", "[workspace]\nmembers = ['*']").case("1", "", "8");
    let seven = "#[proc_macro] pub fn seven(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"7\".parse().unwrap() }";
    package(&sandbox, "solutions/lib/seven", "edition = '2021'\n[lib]\nproc-macro = true", seven);
    package(&sandbox, "solutions/lib/made", "", "#[cfg(scripted)] pub const N: u8 = 1;");
    sandbox.write("solutions/lib/made/build.rs", "fn main() { println!(\"cargo:rustc-cfg=scripted\"); }");
    let before = files(&sandbox, "solutions");
    sandbox.judge(&["test"]).exits(0);
    assert_eq!(files(&sandbox, "solutions"), before);
    sandbox
        .write("solutions/lib/made/src/lib.rs", "pub const N: u8 = 2;")
        .judge(&["test"])
        .exits(1)
        .says("WA");

    // A backup that is put back keeps its time, which is before the last build.
    sandbox.write("solutions/lib/seven/src/lib.rs", seven.replace('7', "6"));
    let restored = File::options().write(true).open(sandbox.path("solutions/lib/seven/src/lib.rs")).unwrap();
    restored.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    sandbox.judge(&["test"]).exits(0);
}

#[test]
fn names_that_only_look_like_a_crate_or_a_macro_are_left_alone() {
    let sandbox = Sandbox::solving(
        "use std::{fmt::Write};\nmacro_rules! format { ($($t:tt)*) => { String::new() }; }\n\
         fn main() { let mut s = format!(); write!(s, \"{}\", outer::f()).unwrap(); print!(\"{s}\"); }",
    );
    sandbox.write("solutions/lib/Cargo.toml", "[workspace]\nmembers = ['*']");
    package(&sandbox, "solutions/lib/fmt", "", "pub const IDLE: u8 = 0;");
    package(&sandbox, "solutions/lib/inner", "", "pub const N: u8 = 5;");
    let source = "pub extern crate inner;\nmod a { use crate::{inner::N}; pub fn f() -> String { format!(\"{N}\") } }\npub use a::f;";
    package(
        &sandbox,
        "solutions/lib/outer",
        "edition = '2021'\n[dependencies]\ninner.path = '../inner'",
        source,
    );
    assert!(!prints(&sandbox, "5", "2021").stdout.contains("IDLE"));
}

#[test]
fn an_edit_far_behind_a_build_script_is_noticed() {
    let sandbox = Sandbox::solving("fn main() { println!(\"{}\", scripted::N) }");
    let package = |name: &str, rest: &str| format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    sandbox
        .case("1", "", "7")
        .write(
            "solutions/lib/Cargo.toml",
            package("scripted", "[build-dependencies]\nnear.path = '../../near'"),
        )
        .write("solutions/lib/build.rs", "fn main() { println!(\"cargo:rustc-env=N={}\", near::N) }")
        .write("solutions/lib/src/lib.rs", "pub const N: &str = env!(\"N\");")
        .write("near/Cargo.toml", package("near", "[dependencies]\nfar.path = '../far'"))
        .write("near/src/lib.rs", "pub use far::N;")
        .write("far/Cargo.toml", package("far", ""))
        .write("far/src/lib.rs", "pub const N: u8 = 7;");
    sandbox.judge(&["test"]).exits(0);
    sandbox.write("far/src/lib.rs", "pub const N: u8 = 8;");
    sandbox.judge(&["test", "--no-diagnosis"]).exits(1).says("got 8");
}

#[test]
fn a_call_reaches_the_same_macro_among_several_of_one_name() {
    let sandbox = Sandbox::solving(
        r#"#[macro_use] extern crate a;
macro_rules! one { () => { 2 } }
macro_rules! println { ($text:literal) => { print!("[{}]", $text) } }
fn local() -> i32 { macro_rules! inf { () => { 99 } } inf!() }
fn main() {
    print!("{:?}", (local(), inf!(), a::imported::f(), a::outer::inner::f(), one!()));
    a::yes!();
}"#,
    );
    sandbox
        .write("judge.toml", "library = '../far'")
        .write("../far/Cargo.toml", "[workspace]\nmembers = ['a', 'b']");
    let macros = "#[macro_export] macro_rules! inf { () => { 1000 } }\n#[macro_export] macro_rules! one { () => { 1 } }";
    package(&sandbox, "../far/b", "edition = '2021'", macros);
    package(
        &sandbox,
        "../far/a",
        "edition = '2021'\n[dependencies]\nb = { path = '../b' }",
        r#"mod exported {
    #[macro_export] macro_rules! inf { () => { 7 } }
    #[macro_export] macro_rules! yes { () => { println!("Yes") } }
}
pub mod imported { use b::{inf, one}; pub fn f() -> i32 { inf!() + one!() } }
pub mod outer { macro_rules! inf { () => { 55 } } pub mod inner { pub fn f() -> i32 { inf!() } } }"#,
    );
    prints(&sandbox, "(99, 7, 1001, 55, 2)[Yes]", "2021");
}
