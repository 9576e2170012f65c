//! Flags for linking `judge`. They are here, and not in cargo's settings, so that `cargo install` uses them too.

/// What the main thread gets on Linux.
const STACK: usize = 8 << 20;

fn main() {
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    let link = |flag: &str| println!("cargo::rustc-link-arg-bins={flag}");
    match (&*target("OS"), &*target("ENV")) {
        // These shorten its start, which it makes once more for each worker's launcher.
        ("linux", "gnu") if !target("FEATURE").contains("crt-static") => {
            // At a fixed address, the binary's tables need no relocating.
            link("-no-pie");
            // With the unwinder inside, there is one shared library less to load.
            println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
        }
        ("windows", "msvc") => link(&format!("/STACK:{STACK}")),
        ("windows", _) => link(&format!("-Wl,--stack,{STACK}")),
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}
