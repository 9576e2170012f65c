//! Our default validator against problemtools' `default_validator`.

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use crate::installed;
use crate::sandbox::{Ran, Sandbox};

/// Prints its input. One that ends with `$` and a newline loses those, so an output can lack its final newline.
const ECHO: &str = "fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    print!(\"{}\", input.strip_suffix(\"$\\n\").unwrap_or(&input));
}
";
const CASES: usize = 200;
/// No two tokens lie exactly one of these tolerances apart, where rounding would decide.
const FLAGS: [&str; 9] = [
    "",
    "case_sensitive",
    "space_change_sensitive",
    "case_sensitive space_change_sensitive",
    "float_absolute_tolerance 0.0123",
    "float_relative_tolerance 0.0123",
    "float_tolerance 1.5e-6",
    "float_absolute_tolerance 0.123 float_relative_tolerance 0.00123 case_sensitive",
    "float_tolerance 0 space_change_sensitive",
];
/// Tokens that some flags take for the same.
const TOKENS: [&[&str]; 8] = [
    &["yes", "YES", "Yes"],
    &["é", "É"],
    &["1", "1.0", "+1", "1.", "01", "1e0", "1.005", "1.01", "1.000001", "1,0"],
    &["0.3", ".3", "3E-1", "0.31", "0.29", "0.303", "0.4", "0.3x"],
    &["0", "-0", "0.0", "1e-7", "0.01", "-"],
    &["1000", "1e3", "1001", "1010", "1000.001", "990"],
    &["nan", "NaN", "inf", "INF"],
    &["9007199254740993", "9007199254740992"],
];
const GAPS: [&str; 6] = [" ", "\n", "  ", "\t", " \n", "\x0b\x0c"];

struct Seeded(u64);

impl Seeded {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    /// One of `choices` for the answer, and mostly the same for the output.
    fn pair(&mut self, choices: &[&'static str], odds: usize) -> [&'static str; 2] {
        let [first, other] = [(); 2].map(|()| choices[self.below(choices.len())]);
        [if self.below(odds) == 0 { other } else { first }, first]
    }

    /// An output and an answer.
    fn case(&mut self) -> [String; 2] {
        let mut pieces = vec![self.pair(&["", "", "", " "], 4)];
        for _ in 0..self.below(4) {
            let group = TOKENS[self.below(TOKENS.len())];
            pieces.extend([self.pair(group, 2), self.pair(&GAPS, 8)]);
        }
        pieces.push(self.pair(&["", "end"], 8));
        pieces.push([["\n", "\n", "\n", "\n", "$\n", "\n\n"][self.below(6)], "\n"]);
        [0, 1].map(|side| pieces.iter().map(|pair| pair[side]).collect())
    }
}

fn reference() -> PathBuf {
    let script = "import problemtools; print(problemtools.__path__[0])";
    let found = Ran::of(Command::new(installed("python")).args(["-c", script])).exits(0);
    PathBuf::from(found.stdout.trim()).join("support/default_validator")
}

/// What `judge` and the reference say of each output and answer.
fn verdicts(flags: &str, cases: &[[String; 2]]) -> Vec<(String, &'static str)> {
    let sandbox = Sandbox::bare();
    sandbox.write("echo/problem.yaml", format!("name: Echo\nvalidator_flags: \"{flags}\"\n"));
    sandbox.write("echo/submissions/accepted/echo.rs", ECHO);
    let reference = reference();
    let theirs = cases.iter().enumerate().map(|(index, [output, answer])| {
        let [input_file, answer_file] =
            ["in", "ans"].map(|kind| format!("echo/data/secret/{index:04}.{kind}"));
        sandbox.write(&input_file, output).write(&answer_file, answer);
        sandbox.write("output", output.strip_suffix("$\n").unwrap_or(output));
        let mut command = Command::new(&reference);
        command
            .args([&input_file, &answer_file, "./"])
            .args(flags.split_whitespace())
            .current_dir(sandbox.path(""));
        match command.stdin(File::open(sandbox.path("output")).unwrap()).status().unwrap().code() {
            Some(42) => "AC",
            Some(43) => "WA",
            other => panic!("the reference ended with {other:?} on {output:?}"),
        }
    });
    let theirs: Vec<_> = theirs.collect();
    let ours = sandbox.judge(&["test", "echo", "--json", "--no-diagnosis"]).verdicts();
    assert_eq!(ours.len(), cases.len());
    ours.into_iter().zip(theirs).collect()
}

#[test]
fn both_agree_on_seeded_outputs_under_each_flag() {
    let mut seeded = Seeded(6);
    for flags in FLAGS {
        let cases: Vec<_> = (0..CASES).map(|_| seeded.case()).collect();
        let verdicts = verdicts(flags, &cases);
        let differing: Vec<_> =
            cases.iter().zip(&verdicts).filter(|(_, (ours, theirs))| ours != theirs).collect();
        assert!(differing.is_empty(), "`{flags}`, as ([output, answer], (ours, theirs)): {differing:?}");
        let accepted = verdicts.iter().filter(|(ours, _)| ours == "AC").count();
        assert!((CASES / 10..CASES * 9 / 10).contains(&accepted), "`{flags}` accepts {accepted}");
    }
}

/// The reference reads numbers with `sscanf` and compares C strings.
#[test]
fn where_the_reference_departs_from_the_specification_we_do_not() {
    let departures = [
        ("0x10", "16", "a hexadecimal output is no number"),
        ("16", "0x10", "a hexadecimal answer is no number"),
        ("1e", "1", "an exponent needs digits"),
        ("10\0x", "10", "a zero byte does not end a number"),
        ("ab\0x", "ab", "a zero byte does not end a word"),
    ];
    let cases = departures.map(|(output, answer, _)| [format!("{output}\n"), format!("{answer}\n")]);
    for ((ours, theirs), (.., rule)) in verdicts("float_tolerance 1e-6", &cases).into_iter().zip(departures) {
        assert_eq!((ours.as_str(), theirs), ("WA", "AC"), "{rule}");
    }
}

#[test]
fn an_error_of_exactly_the_tolerance_passes_though_the_reference_rounds_it_up() {
    let case = ["0.31\n".to_owned(), "0.3\n".to_owned()];
    assert_eq!(verdicts("float_absolute_tolerance 0.01", &[case]), [("AC".to_owned(), "WA")]);
}
