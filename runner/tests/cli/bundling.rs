//! `judge bundle`. Each bundle is compiled by plain `rustc`, away from the files that it came from.

mod crates;
mod faithful;

use std::process::Command;

use crate::sandbox::{Ran, SUM, Sandbox};

const MANIFEST: &str = "[package]\nname = \"my-algo\"\nedition = \"2021\"\n";

/// A workspace whose library `my_algo` has `files`, named from its `src`.
fn with_library(solution: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::solving(solution);
    sandbox.write("solutions/lib/Cargo.toml", MANIFEST);
    for (name, text) in files {
        sandbox.write(&format!("solutions/lib/src/{name}"), text);
    }
    sandbox
}

fn bundle(sandbox: &Sandbox) -> Ran {
    let ran = sandbox.judge(&["bundle", "p"]).exits(0);
    assert_eq!(ran.stderr, "");
    ran
}

/// Compiles a bundle, and returns what it prints.
#[track_caller]
fn output(bundle: &Ran, edition: &str) -> String {
    let site = Sandbox::bare();
    site.write("main.rs", &bundle.stdout);
    let rustc =
        Ran::of(Command::new("rustc").args(["main.rs", "--edition", edition]).current_dir(site.path("")));
    assert_eq!(rustc.code, Some(0), "edition {edition}:\n{}\n{}", rustc.stderr, bundle.stdout);
    Ran::of(&mut Command::new(site.path("main"))).exits(0).stdout
}

#[test]
fn a_standalone_solution_comes_out_byte_for_byte() {
    let source = "\u{feff}/// é my_algo::f\r\nfn main() { let my_algo = \"\x1b[1m\"; }\r\n#[cfg(test)]\r\nmod tests;\r\nmod a {}";
    assert_eq!(bundle(&with_library(source, &[("lib.rs", "half written (")])).stdout, source);
}

#[test]
fn files_are_found_by_the_rules_of_the_compiler() {
    let solution = "mod foo;\n#[path = \"../../shared/x.rs\"]\npub mod far;\nmod near { pub mod deep; }\nfn main() {\n    \
                    println!(\"{} {} {} {:?} {}\", foo::bar::N, far::y::N, my_algo::foo::bar::N + my_algo::dir::N, near::deep::S, line!());\n    \
                    print!(\"{}{:?}{}\", include_str!(\"data.txt\"), std::include_bytes!(\n\"data.txt\").len(), line!());\n}\n";
    let files = [
        ("lib.rs", "pub mod foo;\npub mod dir;\n"),
        ("foo.rs", "pub mod bar; // no final newline"),
        ("foo/bar.rs", "pub const N: u8 = 3;"),
        ("dir/mod.rs", "#[path = \"other.rs\"] mod inner;\npub use self::inner::N;"),
        ("dir/other.rs", "pub const N: u8 = 4;"),
    ];
    let sandbox = with_library(solution, &files);
    sandbox.write("problems/p/foo.rs", "pub mod bar;\n#[cfg(test)]\nmod tests;\n");
    sandbox.write("problems/p/foo/bar.rs", "pub const N: u8 = my_algo::foo::bar::N - 2;");
    sandbox.write("shared/x.rs", "pub mod y;").write("shared/y.rs", "pub const N: u8 = 2;");
    sandbox.write("problems/p/near/deep.rs", "// why\npub const S: &str = r\"a\n  b\";\n");
    sandbox.write("problems/p/data.txt", "\"x\"\r\n");
    assert_eq!(output(&bundle(&sandbox), "2021"), "1 2 7 \"a\\n  b\" 6\n\"x\"\r\n58");
}

#[test]
fn the_macros_of_a_local_module_stay_in_scope() {
    let sandbox = Sandbox::solving(
        "#[macro_use]\nmod m;\nmod n;\nfn main() { print!(\"{} {}\", two!() + n::N, line!()); }\n",
    );
    sandbox.write("problems/p/m.rs", "/// Two.\nmacro_rules! two {\n    () => { 2 };\n}\n");
    sandbox.write("problems/p/n.rs", "pub const N: u8 = two!();\n");
    assert_eq!(output(&bundle(&sandbox), "2021"), "4 4");
}

const MACROS: [(&str, &str); 6] = [
    (
        "lib.rs",
        "#[macro_use]\nmod private;\nmod macros;\npub mod sum;\npub mod prelude { pub use crate::{sum, twice}; }\nmod idle;\n",
    ),
    ("private.rs", "macro_rules! one { () => { crate::sum::ONE }; }"),
    (
        "macros.rs",
        "#[macro_export(local_inner_macros)]\nmacro_rules! twice { ($x:expr) => { sum!($x, $x) }; }\n\
         #[macro_export]\nmacro_rules! sum {\n    () => { 0 };\n    \
         ($x:expr $(, $rest:expr)*) => { $crate::sum::add($x, $crate::sum!($($rest),*)) };\n}\n\
         #[cfg(debug_assertions)] #[macro_export] macro_rules! only_here { () => {}; }\n\
         #[cfg(not(debug_assertions))] #[macro_export] macro_rules! only_there { () => {}; }\n",
    ),
    ("sum.rs", "pub const ONE: i32 = 1;\npub fn add(a: i32, b: i32) -> i32 { (a + b) * one!() }"),
    ("idle.rs", "#[macro_export]\nmacro_rules! idle { () => {}; }"),
    ("unlisted.rs", "("),
];

#[test]
fn exported_macros_work_however_they_are_reached() {
    let solution = "use my_algo::twice;\nmod a { use my_algo::prelude::*; pub fn f() -> i32 { sum!(1, 2) + sum::ONE } }\n\
                    fn main() { print!(\"{} {} {}\", twice!(4), a::f(), my_algo::sum!(5)); }\n";
    let bundle = bundle(&with_library(solution, &MACROS)).never_says("idle");
    for edition in ["2015", "2018", "2021", "2024"] {
        assert_eq!(output(&bundle, edition), "8 4 5");
    }
}

#[test]
fn the_name_of_the_library_resolves_from_every_module() {
    let solution = "#[macro_use]\nextern crate my_algo;\nextern crate my_algo as short;\nuse my_algo as x;\n\
                    macro_rules! one { () => { my_algo::sum::ONE }; }\n\
                    mod a {\n    use my_algo::{self, sum::ONE};\n    pub mod b {\n        use my_algo as y;\n        \
                    pub fn f() -> i32 { twice!(y::sum::ONE) + short::sum::ONE + one!() }\n    }\n    \
                    pub fn f() -> i32 { ONE + ::my_algo::sum::ONE + my_algo::sum::ONE + crate::my_algo::sum::ONE }\n}\n\
                    fn main() { print!(\"{} {} {} {}\", a::f(), a::b::f(), sum!(x::sum::ONE, ::my_algo::sum::ONE), line!()); }\n";
    let bundle = bundle(&with_library(solution, &MACROS));
    for edition in ["2018", "2024"] {
        assert_eq!(output(&bundle, edition), "4 4 2 14");
    }
}

#[test]
fn paths_and_privacy_mean_what_they_did_in_the_library() {
    let solution = "use my_algo::{self, a::*};\nuse mine::*;\nmod mine { pub fn hidden() -> u8 { 9 } }\n\
                    fn main() { print!(\"{} {}\", f(), hidden()); }\n";
    let a = "use alloc::vec::Vec;\npub(crate) fn hidden() -> u8 { 1 }\npub(in crate::a) fn other() {}\n\
             pub fn f() -> String { format!(\"{:?}\", (Vec::<crate::b::B>::from([crate::b::B]), <me::b::B as Clone>::clone(&crate::b::B), hidden())) }";
    let root =
        "#![recursion_limit = \"256\"]\nextern crate alloc;\nextern crate self as me;\npub mod a;\nmod b;";
    let files = [("lib.rs", root), ("a.rs", a), ("b.rs", "#[derive(Clone, Debug)]\npub(crate) struct B;")];
    assert_eq!(output(&bundle(&with_library(solution, &files)), "2021"), "([B], B, 1) 9");
}

#[test]
fn tests_and_documentation_go_and_strings_stay_as_they_are() {
    let solution = "// é\r\nfn main() { print!(\"{}\", my_algo::text::Text::get()); }\r\n";
    let root = "\u{feff}//! SECRET\r\n#![deny(missing_docs)]\r\n#![doc = include_str!(\"../SECRET.md\")]\r\n/** SECRET */\r\npub mod text;\r\n#[cfg(test)]\r\nmod SECRET;\r\n";
    let text = "/*! SECRET 마방진 */\r\n/// SECRET\r\npub struct Text;\r\nimpl Text {\r\n    #[cfg(all(test, unix))]\r\n    fn SECRET() {}\r\n    \
                #[doc = \"SECRET\"]\r\n    pub fn get() -> &'static str {\r\n        \"é\r\n  /// crate::x\r\n\r\n\r\n#[cfg(test)]\"\r\n    }\r\n}\r\n\
                #[test]\r\nfn SECRET() { rand::random() }\r\n";
    let sandbox = with_library(solution, &[("lib.rs", root), ("text.rs", text)]);
    let bundle = bundle(&sandbox).never_says("SECRET");
    assert!(bundle.stdout.starts_with(&solution.replace('\r', "")));
    assert_eq!(output(&bundle, "2021"), "é\n  /// crate::x\n\n\n#[cfg(test)]");
}

#[test]
fn only_what_is_needed_is_kept_including_impls_that_nothing_names() {
    let root = "pub mod point;\nmod show;\nmod inherent;\nmod generated;\nmod bits;\nmod consts;\npub mod unused;\nmod unused_impl;\nmod unused_made;\n\
                pub use {point::Point, unused::{Unused, UnusedExt}};\n\
                pub mod prelude { pub use crate::{bits::Bits as _, consts::*, unused::*, Point, Unused}; }";
    let files = [
        ("lib.rs", root),
        (
            "unused_made.rs",
            "macro_rules! make { ($t:ident) => { struct $t; impl crate::bits::Bits for $t { fn low(self) -> u8 { 0 } } }; }\nmake!(Unused);",
        ),
        ("point.rs", "pub struct Point(pub i32);"),
        (
            "show.rs",
            "use std::fmt::*;\nimpl Display for crate::Point { fn fmt(&self, f: &mut Formatter) -> Result { write!(f, \"<{}>\", self.0) } }",
        ),
        ("inherent.rs", "use super::*;\nimpl Point { pub fn new() -> Self { Point(3) } }"),
        (
            "generated.rs",
            "macro_rules! neg { ($t:ty) => { impl std::ops::Neg for $t { type Output = $t; fn neg(self) -> $t { Self(-self.0) } } }; }\nneg!(crate::Point);",
        ),
        (
            "bits.rs",
            "pub trait Bits { fn low(self) -> u8; }\nimpl Bits for u8 { fn low(self) -> u8 { self & 1 } }",
        ),
        (
            "consts.rs",
            "macro_rules! define { ($name:ident) => { pub const $name: u8 = 7; }; }\ndefine!(SEVEN);",
        ),
        (
            "unused.rs",
            "pub struct Unused;\npub trait UnusedExt { fn idle(&self) {} }\nimpl UnusedExt for crate::Point {}\nfn main() {}",
        ),
        (
            "unused_impl.rs",
            "impl From<crate::Unused> for crate::Point { fn from(_: crate::Unused) -> Self { Self(0) } }",
        ),
    ];
    let solution = "use my_algo::prelude::*;\nfn main() { let unused = 3u8; print!(\"{} {} {SEVEN}\", -Point::new(), unused.low()); }\n";
    let bundle = bundle(&with_library(solution, &files)).never_says("Unused").never_says("mod unused");
    assert_eq!(output(&bundle, "2021"), "<-3> 1 7");
}

#[test]
fn a_library_moves_between_editions() {
    let solution = "extern crate my_algo;\nfn main() { print!(\"{}\", my_algo::f()); }\n";
    let b = ("b.rs", "pub fn gen() -> u8 { 2 }");
    let old = [
        ("lib.rs", "mod a;\nmod b;\npub use a::f;"),
        ("a.rs", "use b::gen;\npub fn f() -> u8 { gen() + ::b::gen() }"),
        b,
    ];
    let sandbox = with_library(solution, &old);
    sandbox.write("solutions/lib/Cargo.toml", "[package]\nname = \"my_algo\"\n");
    sandbox.write("problems/p/problem.toml", "site = \"atcoder\"");
    assert_eq!(output(&bundle(&sandbox), "2024"), "4");

    let sandbox = with_library(solution, &[("lib.rs", "mod b;\npub use b::gen as f;"), b]);
    sandbox.write("problems/p/problem.toml", "site = \"domjudge\"");
    assert_eq!(output(&bundle(&sandbox), "2015"), "2");
}

#[test]
fn what_cannot_be_bundled_is_named_with_its_file_and_line() {
    let deep = format!("const N: u8 = {}1{};", "(".repeat(100_000), ")".repeat(100_000));
    let refusals = [
        ("const HOME: &str = env!(\"HOME\");", "`env!(\"HOME\")` reads a variable"),
        ("include!(\"more.rs\");", "`include!(\"more.rs\")` cannot be bundled"),
        ("const S: &str = include_str!(concat!(\"a\", \"b\"));", "plain string"),
        ("const S: &str = include_str!(\"gone.txt\");", "gone.txt"),
        ("#![feature(never_type)]", "`#![feature(never_type)]` needs a nightly"),
        ("#[proc_macro] pub fn magic() {}", "`magic` is a procedural macro"),
        ("#[derive(my_derive::Magic)] struct S;", "the crate `my_derive`"),
        ("fn g() -> u8 { rand::random() }", "the crate `rand`"),
        ("extern crate libc;", "the crate `libc`"),
        ("mod gone;", "create a/gone.rs or a/gone/mod.rs"),
        ("#[path = \"a.rs\"] mod again;", "more than 32 deep"),
        ("fn g() { #[path = \"lib.rs\"] mod inner; }", "`mod inner;` is inside"),
        ("fn g() { \"", "unmatched"),
        (&deep, "more than 256 deep"),
    ];
    let sandbox = with_library("fn main() { my_algo::a::f() }", &[("lib.rs", "pub mod a;\npub fn f() {}")]);
    sandbox.write(
        "solutions/lib/Cargo.toml",
        format!("{MANIFEST}[dependencies]\nrand = \"0.9\"\nmy-derive = {{ path = \"d\" }}\n"),
    );
    for (code, words) in refusals {
        sandbox.write("solutions/lib/src/a.rs", format!("\n{code}\npub fn f() {{}}\n"));
        let ran = sandbox.judge(&["bundle", "p"]).exits(2).says("solutions/lib/src/a.rs:2: ").says(words);
        assert_eq!(ran.stdout, "");
    }
    sandbox.write("solutions/lib/src/a.rs", " ".repeat(5 << 20));
    sandbox.judge(&["bundle", "p"]).exits(2).says("a.rs: it is larger than 4");

    // What the solution does not need, or the site does not compile, stands in nobody's way.
    sandbox.write("solutions/lib/src/a.rs", "use rand::Rng;\npub fn f() { env!(\"X\"); }");
    sandbox.write(
        "solutions/lib/src/lib.rs",
        "pub mod a;\npub fn f() { #[cfg(feature = \"local\")] rand::fill(); }",
    );
    sandbox.write("problems/p/solution.rs", "fn main() { my_algo::f() }");
    bundle(&sandbox);

    sandbox.write("solutions/lib/build.rs", "fn main() {}");
    sandbox.judge(&["bundle", "p"]).exits(2).says("build.rs: a build script cannot be bundled");
    sandbox.write("solutions/lib/Cargo.toml", format!("{MANIFEST}[lib]\nproc-macro = true\n"));
    sandbox.judge(&["bundle", "p"]).exits(2).says("`my_algo` is a crate of procedural macros");
    sandbox.write("problems/p/solution.rs", SUM);
    assert_eq!(bundle(&sandbox).stdout, SUM);
}

#[test]
fn past_the_size_limit_modules_are_listed_and_minifying_is_offered() {
    let big = format!("pub fn f() -> u32 {{\n{}    1\n}}\n", "    // a comment\n".repeat(5000));
    let solution = "// one\nfn main() {\n    print!(\"{} {}\", my_algo::big::f(), line!());\n}\n";
    let sandbox = with_library(solution, &[("lib.rs", "pub mod big;"), ("big.rs", &big)]);
    sandbox.write("problems/p/problem.toml", "site = \"codeforces\"");
    let listed = format!("{}  my_algo::big\n", big.len());
    let ran = sandbox.judge(&["bundle", "p"]).exits(2).says("takes 65536").says(&listed).says("add --minify");
    assert_eq!(ran.stdout, "");
    assert_eq!(output(&sandbox.judge(&["bundle", "p", "--minify"]).exits(0), "2021"), "1 3");
}

#[test]
fn the_shipped_attempt_passes_as_a_bundle() {
    let repository = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let sandbox = Sandbox::bare();
    let mut command = sandbox.command(&["bundle", "magic-ring", "--solution", "with-library"]);
    sandbox.write("problems/p/solution.rs", Ran::of(command.current_dir(repository)).exits(0).stdout);
    sandbox.case("sample", "3 9\n", "4,2,3; 5,3,1; 6,1,2\n4,3,2; 6,2,1; 5,1,3\n");
    sandbox.write("problems/p/problem.toml", "compare = \"unordered-lines\"").judge(&["test", "p"]).exits(0);
}

#[test]
fn a_leetcode_bundle_has_the_library_and_no_main() {
    let own = "impl Solution {\n    pub fn next(n: i32) -> i32 { n + my_algo::sum::ONE }\n}\n";
    let sandbox = with_library(own, &MACROS);
    sandbox.write("problems/p/problem.toml", "site = \"leetcode\"").case("one", "1\n", "2\n");
    sandbox.judge(&["test", "p"]).exits(0);
    let mut bundle = bundle(&sandbox).never_says("fn main").never_says("struct Solution");
    assert!(bundle.stdout.starts_with(own));
    bundle.stdout += "struct Solution;\nfn main() { print!(\"{}\", Solution::next(4)); }\n";
    assert_eq!(output(&bundle, "2024"), "5");
}
