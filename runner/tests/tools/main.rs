//! `judge` with the tools that Rust does not bring: other languages' toolchains, git, gdb and a browser.
//! `.ci/tools` installs them.

mod browser;
mod bundling;
mod caching;
mod debugger;
mod git;
mod headers;
mod languages;
mod old_kernel;
mod packages;
mod page;
#[expect(dead_code, reason = "the other tests use the rest of it")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
mod sites;
#[expect(dead_code, reason = "the other tests use the rest of it")]
#[path = "../cli/stand_in.rs"]
mod stand_in;
