//! What else a watch notices, and how it tells a program of its rounds.

use std::fs;

use crate::sandbox::{SUM, Sandbox, wait_until};
use crate::watching::Watch;

#[test]
fn an_accepted_answer_and_a_replaced_folder_are_judged_again() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "4");
    let mut watch = Watch::of(sandbox.command(&["test", "--watch", "--no-diagnosis"]));
    watch.round("✗ p");
    sandbox.judge(&["accept", "p", "--case", "1"]).exits(0);
    watch.round("✓ p");
    sandbox
        .write("next/p/solution.rs", SUM)
        .write("next/p/tests/1.in", "1 2")
        .write("next/p/tests/1.out", "5");
    fs::rename(sandbox.path("problems"), sandbox.path("old")).unwrap();
    fs::rename(sandbox.path("next"), sandbox.path("problems")).unwrap();
    watch.round("expected 5");
}

#[test]
fn each_round_of_events_ends_in_finished() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "4");
    let watch = Watch::of(sandbox.command(&["test", "--watch", "--events"]));
    wait_until("a round has failed", || watch.unseen().contains(r#"{"event":"finished","status":1}"#));
    sandbox.case("1", "1 2", "3");
    wait_until("a round has passed", || watch.unseen().contains(r#"{"event":"finished","status":0}"#));
}
