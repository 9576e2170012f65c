//! `judge`. All of it is in the crate `cpjudge`, but for the browser extension that it writes out.

macro_rules! browser_files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../browser/", $name)))),*]
    };
}

fn main() -> std::process::ExitCode {
    cpjudge::main(browser_files!(
        "manifest.json",
        "background.js",
        "page.js",
        "importing.js",
        "submitting.js"
    ))
}
