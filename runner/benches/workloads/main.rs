//! `cargo bench -p cpjudge-runner [-- OPTIONS]`: `judge` beside a bare loop, and beside oj and
//! BAPCtools when they are on `PATH`. `docs/performance.md` has the method and the figures.

mod arena;
mod contest;
mod crates;
mod editing;
mod hardening;
mod options;
mod peers;
mod race;
mod scale;
mod typing;

use arena::Arena;
use options::OPTIONS;

type Workload = fn(&Arena);

const WORKLOADS: [(&str, Workload); 16] = [
    ("tiny", contest::tiny_cases),
    ("edit", contest::edit_to_verdict),
    ("accepted", editing::to_accepted),
    ("cause", editing::to_cause),
    ("watch", editing::to_first_failure),
    ("first", editing::first_builds),
    ("save", typing::save_to_result),
    ("template", typing::first_edit),
    ("unchanged", contest::nothing_changed),
    ("output", contest::large_output),
    ("stress", contest::stress),
    ("harden", hardening::hundred_mutants),
    ("library", scale::large_library),
    ("crates", crates::hundred_crates),
    ("proconio", scale::proconio),
    ("workspace", scale::large_workspace),
];

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    for (name, workload) in WORKLOADS {
        if OPTIONS.workloads.is_empty() || OPTIONS.workloads.iter().any(|wanted| wanted == name) {
            workload(&Arena::new());
        }
    }
}
