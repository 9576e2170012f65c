//! `problem.toml` and `judge.toml`.

use crate::sandbox::{SUM, Sandbox};

#[test]
fn a_bad_setting_names_the_file_the_line_and_the_remedy() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1");
    for (line, remedy) in [
        ("time_limt = 1", "did you mean `time_limit`?"),
        ("time_limit = 'soon'", "like \"2s\""),
        ("time_limit = -1", "like \"2s\""),
        ("time_limit = 2s", "text in quotes"),
        ("memory_limit = 0", "like \"256MiB\""),
        ("compare = 'token'", "did you mean `tokens`?"),
        ("tolerance = nan", "like 1e-6"),
        ("tolerance = 1e6", "did you mean 1e-6?"),
        ("tolerance = 1", "`absolute_tolerance`"),
        ("relative_tolerance = '9'", "did you mean 1e-9?"),
        ("absolute_tolerance = 1e4", "did you mean 1e-4? If not, write it as 10000"),
        ("cases.1.tolerance = 1e3", "did you mean 1e-3?"),
        ("ignore_case = 'true'", "`true` or `false`, without quotes"),
        ("format = '1'", "a whole number that is not negative, without quotes"),
        ("name = “Sum”", "straight quotes"),
        ("time_limit\u{A0}= 1", "column 11 has a non-breaking space, U+00A0"),
        ("time_limit = 1\u{200B}", "an invisible character, U+200B"),
        ("format = 999", "newer judge"),
    ] {
        sandbox.write("problems/p/problem.toml", format!("# Sum\n{line}\n"));
        sandbox.judge(&["test"]).exits(2).says("problems/p/problem.toml:2: ").says(remedy);
    }
}

#[test]
fn a_problem_overrides_the_workspace_however_its_file_is_saved() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "100", "101").write("judge.toml", "tolerance = 0.1").judge(&["test"]).exits(0);
    let saved: Vec<u8> = "\u{FEFF}tolerance = 1e-9\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("problems/p/Problem.TOML", saved).judge(&["test"]).exits(1);
}

#[test]
fn a_key_in_the_wrong_file_is_sent_to_the_other() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").write("problems/p/problem.toml", "name = 'P'\n[new]\nopen = true");
    sandbox
        .judge(&["test"])
        .exits(2)
        .says("problem.toml:2: `new` belongs to the whole workspace; move it to judge.toml");
    sandbox.write("judge.toml", "time_limit = 1\npoints = 3");
    sandbox.judge(&["test"]).exits(2).says("judge.toml:2: `points` belongs to one problem");
}
