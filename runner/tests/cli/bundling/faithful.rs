//! What is tested is what cargo would build, and a bundle does the same.

use super::crates::{package, prints};
use crate::sandbox::Sandbox;

const NEW: &str = "edition = '2021'";
/// Makes a package of the problem's folder.
const OWN: &str = "[package]\nname = 'own'\nedition = '2021'\n[[bin]]\nname = 'p'\npath = 'solution.rs'\n";

fn in_workspace(solution: &str) -> Sandbox {
    let sandbox = Sandbox::solving(solution);
    sandbox.write("solutions/lib/Cargo.toml", "[workspace]\nmembers = ['*']");
    sandbox
}

#[test]
fn a_feature_in_an_exported_macro_is_that_of_the_calling_crate() {
    let sandbox = in_workspace(
        r#"fn main() { print!("{:?}", (a::n!(), a::both!(), a::f(), a::renamed::f(), a::private::f(), b::f())); }"#,
    );
    package(
        &sandbox,
        "solutions/lib/a",
        "edition = '2021'\n[features]\ndefault = ['x']\nx = []",
        r#"#[macro_export] macro_rules! n {
    () => { if cfg!(feature = "x") { 4 } else if cfg![feature = "y"] { 5 } else { 3 } }
}
#[macro_export] macro_rules! both { () => {{ #[cfg(feature = "x")] let m = 10; #[cfg(not(feature = "x"))] let m = 20; m + $crate::n!() }}; }
#[macro_export] macro_rules! format { ($n:expr) => { if cfg!(feature = "x") { std::format!("{}", $n) } else { String::new() } }; }
pub fn f() -> (i32, i32, String) { (n!(), crate::both!(), format!(1)) }
pub mod renamed { use crate::n as m; pub fn f() -> i32 { m!() } }
pub mod private { macro_rules! n { () => { 9 } } pub fn f() -> i32 { n!() } }"#,
    );
    package(
        &sandbox,
        "solutions/lib/b",
        "edition = '2021'\n[dependencies]\na.path = '../a'\n[features]\ndefault = ['y']\ny = []",
        r#"use a::both; pub fn f() -> String { format!("{} {}", a::n!(), both!()) }"#,
    );
    prints(&sandbox, r#"(3, 23, (4, 14, "1"), 4, 9, "5 25")"#, "2021");
}

#[test]
fn the_default_features_of_the_solutions_own_package_hold_in_a_bundle() {
    let sandbox = Sandbox::solving(r#"fn main() { print!("{} {}", cfg!(feature = "x"), own::on!()); }"#);
    sandbox.write("problems/p/Cargo.toml", format!("{OWN}[features]\ndefault = ['x']\nx = []"));
    sandbox.write(
        "problems/p/src/lib.rs",
        r#"#[macro_export] macro_rules! on { () => { cfg!(feature = "x") } }"#,
    );
    prints(&sandbox, "true true", "2021");
}

#[test]
fn a_patch_takes_the_place_of_a_dependency_where_its_version_fits() {
    let sandbox = Sandbox::solving(r#"fn main() { print!("{}", direct::N + lib::N); }"#);
    let manifest = "[dependencies]\ndirect = '1.2'\nlib.path = '../../lib'\n\
                    [patch.crates-io]\nold = { package = 'direct', path = '../../old/direct' }\ndirect.path = '../../direct'\n\
                    [patch.'https://example.invalid/far.git']\nfar.path = '../../far'";
    sandbox.write("problems/p/Cargo.toml", format!("{OWN}{manifest}"));
    package(&sandbox, "old/direct", "version = '0.9.0'", "pub const N: u8 = 9;");
    package(&sandbox, "direct", "version = '1.3.0'", "pub const N: u8 = 1;");
    package(&sandbox, "far", "", "pub const N: u8 = 20;");
    // Only the root's patches count.
    let depends = "edition = '2021'\n[dependencies]\nfar.git = 'https://example.invalid/far'\n[patch.crates-io]\ndirect.path = '../mine/direct'";
    package(&sandbox, "lib", depends, "pub use far::N;");
    prints(&sandbox, "21", "2021");

    package(&sandbox, "mine/direct", "version = '1.2.0'", "pub const N: u8 = 2;");
    sandbox.write(".cargo/config.toml", "[patch.crates-io]\ndirect.path = 'mine/direct'");
    prints(&sandbox, "22", "2021");
}

#[test]
fn the_older_ways_to_patch_hold_for_a_dependency_in_git() {
    let sandbox = Sandbox::solving(r#"fn main() { print!("{}", far::N); }"#);
    let manifest = format!("{OWN}[dependencies]\nfar.git = 'https://example.invalid/far'\n");
    package(&sandbox, "far", "version = '0.1.0'", "pub const N: u8 = 20;");
    for key in ["far@0.1.0", "0.1.0"] {
        let replace = format!("[replace]\n'https://example.invalid/far#{key}'.path = '../../far'");
        prints(sandbox.write("problems/p/Cargo.toml", format!("{manifest}{replace}")), "20", "2021");
    }
    sandbox.write("problems/p/Cargo.toml", manifest).write(".cargo/config.toml", "paths = ['far']");
    prints(&sandbox, "20", "2021");
}

#[test]
fn a_patch_reaches_the_crates_that_cargo_builds() {
    let sandbox = Sandbox::solving(r#"fn main() { print!("{}", lib::N); }"#);
    let depends = "edition = '2021'\n[dependencies]\nbase = '1'\n[patch.crates-io]\nbase.path = '../../base'";
    package(&sandbox, "solutions/lib", depends, "pub use base::N;");
    sandbox.write("solutions/lib/build.rs", "fn main() {}").case("1", "", "1");
    package(&sandbox, "base", "version = '1.0.0'", "pub const N: u8 = 1;");
    sandbox.judge(&["test"]).exits(0);
    sandbox.write("base/src/lib.rs", "pub const N: u8 = 2;");
    sandbox.judge(&["test", "--no-diagnosis"]).exits(1).says("got 2");
}

#[test]
fn a_crate_may_share_its_name_with_a_function_a_type_or_a_module() {
    let sandbox = in_workspace(
        r#"use twice::twice;
use dsu::dsu;
use user::gcd;
fn main() { print!("{:?}", (twice::<u32>(7), twice::ONE, dsu::new(), gcd(), gcd::N, user::f())); }"#,
    );
    let twice =
        "pub const ONE: u8 = 1; pub fn twice<T: std::ops::Add<Output = T> + Copy>(n: T) -> T { n + n }";
    package(&sandbox, "solutions/lib/twice", NEW, twice);
    package(&sandbox, "solutions/lib/dsu", NEW, "pub mod dsu { pub fn new() -> u8 { 2 } }");
    package(&sandbox, "solutions/lib/gcd", NEW, "pub const N: u8 = 4;");
    package(&sandbox, "solutions/lib/mint", NEW, "pub struct mint; impl mint { pub fn new() -> u8 { 5 } }");
    package(
        &sandbox,
        "solutions/lib/user",
        "edition = '2021'\n[dependencies]\ntwice.path = '../twice'\nmint.path = '../mint'",
        "use {mint::mint, twice::twice}; pub fn gcd() -> u8 { 3 } pub fn f() -> u8 { twice::<u8>(mint::new()) + twice::ONE }",
    );
    prints(&sandbox, "(14, 1, 2, 3, 4, 11)", "2021");
}

#[test]
fn a_macro_variable_may_be_called_like_a_keyword() {
    let names = "mod use extern impl fn type struct self super in pub macro_rules env include feature gen";
    let variables: Vec<String> = names.split(' ').map(|name| format!("${name}")).collect();
    let rules = format!(
        "#[macro_export] macro_rules! all {{ ({}:expr) => {{{{ let n = ({}); n }}}}; }}
         macro_rules! modular {{ ($a:ident mod $mod:ident;) => {{{{ let n = ($a % $mod); n }}}}; }}
         pub fn f(a: u8, p: u8) -> u8 {{ modular!(a mod p;) }}",
        variables.join(":expr, "),
        variables.join(" + ")
    );
    let sandbox = in_workspace(&format!(
        "fn main() {{ print!(\"{{}} {{}}\", keys::all!({}), keys::f(7, 4)); }}",
        ["1"; 16].join(", ")
    ));
    package(&sandbox, "solutions/lib/keys", NEW, &rules);
    prints(&sandbox, "16 3", "2021");
    let small = sandbox.judge(&["bundle", "p", "--minify"]).exits(0);
    assert_eq!(super::output(&small, "2021"), "16 3");
}
