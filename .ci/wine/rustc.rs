//! Stands in front of a real `rustc.exe` or `clippy-driver.exe`, and makes it the GNU toolchain, since Microsoft's
//! linker is not to be had.

use std::process::{Command, exit};

const HOST: &str = "x86_64-pc-windows-msvc";
const TARGET: &str = "x86_64-pc-windows-gnu";

fn main() {
    // LLD is called without the C compiler that would unwrap this.
    let words = std::env::args().skip(1).map(|word| word.replace("=-Wl,--stack,", "=--stack="));
    let words: Vec<String> = words.collect();
    let mut rustc = Command::new(std::env::current_exe().unwrap().with_extension("msvc.exe"));
    if words == ["-vV"] {
        let version = rustc.args(words).output().unwrap().stdout;
        return print!("{}", String::from_utf8_lossy(&version).replace(HOST, TARGET));
    }
    if !words.iter().any(|word| word.starts_with("--target")) {
        rustc.args(["--target", TARGET]);
    }
    rustc.args(["-Clinker=rust-lld", "-Clinker-flavor=ld.lld", "-Clink-self-contained=yes"]);
    exit(rustc.args(words).status().unwrap().code().unwrap());
}
