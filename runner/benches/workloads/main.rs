//! `cargo bench -p cpjudge-runner [-- WORKLOAD…]`: `judge` beside a bare loop, and beside oj and
//! BAPCtools when they are on `PATH`. `docs/performance.md` has the method and the figures.

mod arena;
mod contest;
mod peers;
mod race;
mod scale;

use arena::Arena;

type Workload = fn(&Arena);

const WORKLOADS: [(&str, Workload); 8] = [
    ("tiny", contest::tiny_cases),
    ("edit", contest::edit_to_verdict),
    ("unchanged", contest::nothing_changed),
    ("output", contest::large_output),
    ("stress", contest::stress),
    ("library", scale::large_library),
    ("proconio", scale::proconio),
    ("workspace", scale::large_workspace),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let names: Vec<&String> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) = names.iter().find(|name| WORKLOADS.iter().all(|(known, _)| known != *name)) {
        eprintln!(
            "no workload is called {unknown}; there are {}",
            WORKLOADS.map(|(name, _)| name).join(", ")
        );
        std::process::exit(2);
    }
    for (name, workload) in WORKLOADS {
        if names.is_empty() || names.iter().any(|wanted| *wanted == name) {
            workload(&Arena::new());
        }
    }
}
