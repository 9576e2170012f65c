//! What counts as the same output.

use crate::actor::{assert_verdicts, stage};

#[test]
fn tokens_ignore_whitespace_and_nothing_else() {
    assert_verdicts(
        "",
        &[
            ("say\n1 2 \n", "1 2\n", "AC"),
            ("say\n\n1 2\n", "1 2\n", "AC"),
            ("say\n1\x0b\t\x0c2\n", "1\n2\n", "AC"),
            ("chop\n1 2\n", "1 2\n", "AC"),
            ("crlf\n", "1\n2\n", "AC"),
            ("say\n", "", "AC"),
            ("say\n12\n", "1 2\n", "WA"),
            ("say\n1\n", "1 2\n", "WA"),
            ("say\n1 2 3\n", "1 2\n", "WA"),
            ("say\n", "0\n", "WA"),
            ("say\n0\n", "", "WA"),
            ("say\nyes\n", "YES\n", "WA"),
            ("say\n1.0\n", "1\n", "WA"),
        ],
    );
}

#[test]
fn a_pass_with_other_whitespace_gets_a_note() {
    stage("").case("1", "say\n1 2 \n", "1 2\n").judge(&["test"]).exits(0).says("whitespace differs");
    stage("").case("1", "say\n1 2\n", "1 2\r\n").judge(&["test"]).exits(0).never_says("whitespace");
}

#[test]
fn lines_forgive_only_whitespace_at_the_ends() {
    assert_verdicts(
        "compare = 'lines'",
        &[
            ("say\n1 2  \n3\n\n\n", "1 2\n3\n", "AC"),
            ("say\n1\n2 3\n", "1 2\n3\n", "WA"),
            ("say\n 1 2\n", "1 2\n", "WA"),
            ("say\n1  2\n", "1 2\n", "WA"),
            ("say\n1\n\n2\n", "1\n2\n", "WA"),
        ],
    );
}

#[test]
fn exact_forgives_no_whitespace_and_makes_it_visible() {
    let sandbox = assert_verdicts(
        "compare = 'exact'",
        &[
            ("say\n1 2 \n", "1 2\n", "WA"),
            ("say\n\n1 2\n", "1 2\n", "WA"),
            ("chop\n1 2\n", "1 2\n", "WA"),
            ("crlf\n", "1\n2\n", "WA"),
            ("say\n1 2\n", "\u{FEFF}1 2\r\n", "AC"),
            ("say\n1 2\n", "1 2", "AC"),
            ("chop\n1 2\n", "1 2", "AC"),
            ("crlf\n", "1\r\n2\r\n", "AC"),
        ],
    );
    sandbox.judge(&["test", "--case", "0"]).exits(1).says("1·2·⏎");
}

#[test]
fn unordered_lines_are_a_multiset() {
    assert_verdicts(
        "compare = 'unordered-lines'",
        &[
            ("say\nb 1\n\na \n", "a\nb 1\n", "AC"),
            ("say\na\na\nb\n", "a\nb\nb\n", "WA"),
            ("say\na\n", "a\na\n", "WA"),
            ("say\n1 b\n", "b 1\n", "WA"),
        ],
    );
}

#[test]
fn ignore_case_and_tolerance_work_in_every_mode() {
    for mode in ["tokens", "lines", "exact", "unordered-lines"] {
        assert_verdicts(
            &format!("compare = '{mode}'\nignore_case = true\ntolerance = 1e-6"),
            &[
                ("say\nyes\n", "YES\n", "AC"),
                ("say\n0.100001\n", "0.1\n", "AC"),
                ("say\n1000000.5\n", "1e6\n", "AC"),
                ("say\n0.100002\n", "0.1\n", "WA"),
                ("say\nNaN\n", "0.5\n", "WA"),
                ("say\n0x10\n", "16\n", "WA"),
                ("say\n1e999\n", "inf\n", "WA"),
                ("say\nno\n", "YES\n", "WA"),
            ],
        );
    }
}

#[test]
fn an_invalid_byte_is_not_the_replacement_character() {
    stage("").case("1", b"say\n\xFF\n", "\u{FFFD}\n").judge(&["test"]).exits(1).says("WA").says(r"got \xFF");
}

#[test]
fn large_outputs_are_compared_to_their_last_byte() {
    let (long_line, mebibyte) = ("x".repeat(69_999) + "\n", "1234567\n".repeat(1 << 17));
    assert_verdicts(
        "",
        &[
            (&format!("say\n{long_line}"), &long_line, "AC"),
            (&format!("say\n{mebibyte}"), &mebibyte, "AC"),
            (&format!("say\n{mebibyte}"), &mebibyte.replace('\n', " \r\n"), "AC"),
            (&format!("say\n{mebibyte}1\n"), &format!("{mebibyte}2\n"), "WA"),
            (&format!("say\nx{long_line}"), &long_line, "WA"),
        ],
    );
}

#[test]
fn what_is_written_to_output_path_is_the_output() {
    let rows = [("file\n7\n", "7\n", "AC"), ("file\n7\n", "8\n", "WA"), ("say\n", "7\n", "WA")];
    let sandbox = assert_verdicts("", &rows);
    assert_eq!(sandbox.judge_with_stdin(&["run", "p"], "file\n7\n").exits(0).stdout, "7\n");
}

#[test]
fn many_unordered_lines_that_are_alike_are_paired_under_a_tolerance() {
    let lines = |line: fn(u32) -> String| (0..40_000).map(|index| line(index) + "\n").collect::<String>();
    let (ones, numbered) = (lines(|_| "1".to_owned()), lines(|index| format!("1 {index}")));
    assert_verdicts(
        "compare = 'unordered-lines'\ntolerance = 1e-6",
        &[
            (
                &format!("say\n{numbered}"),
                &lines(|index| format!("1.000000{:05} {index}", 40_000 - index)),
                "AC",
            ),
            (&format!("say\n{ones}"), &format!("{ones}1\n"), "WA"),
        ],
    );
}
