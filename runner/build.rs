//! Flags for linking `judge`. They are here, and not in cargo's settings, so that `cargo install` uses them too.

/// What the main thread gets on Linux.
const STACK: usize = 8 << 20;

fn main() {
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    let flag = match (&*target("OS"), &*target("ENV")) {
        // At a fixed address, the binary's tables need no relocating. That is most of the time that it takes to
        // start, which it does once more for each worker's launcher.
        ("linux", "gnu") if !target("FEATURE").contains("crt-static") => Some("-no-pie".to_owned()),
        ("windows", "msvc") => Some(format!("/STACK:{STACK}")),
        ("windows", _) => Some(format!("-Wl,--stack,{STACK}")),
        _ => None,
    };
    flag.inspect(|flag| println!("cargo::rustc-link-arg-bins={flag}"));
    println!("cargo::rerun-if-changed=build.rs");
}
