//! The repository's own problems.

use std::path::Path;

use crate::sandbox::{Ran, Sandbox};

#[test]
fn every_shipped_solution_and_attempt_gets_what_it_expects() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let sandbox = Sandbox::bare();
    let report =
        Ran::of(sandbox.command(&["test", "--json", "--no-record"]).current_dir(repository)).exits(0).json();
    let problems = report["problems"].as_array().unwrap();
    assert_eq!(problems.len(), repository.join("problems").read_dir().unwrap().count());
    for problem in problems {
        assert!(problem["solutions"].as_array().unwrap().len() > 1, "{} has no attempts", problem["id"]);
    }
}
