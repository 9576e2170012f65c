//! A workspace in format 1. Every later release must judge it alike, so its files are never edited.

use crate::sandbox::Sandbox;

const FILES: [(&str, &str); 13] = [
    ("judge.toml", "format = 1\ntime_limit = \"5s\"\nmemory_limit = 128\ncompare = \"exact\"\n"),
    ("templates/solution.rs", "// {{slug}}\nfn main() {}\n"),
    (
        "problems/halves/problem.toml",
        r#"name = "Halves"
url = "https://example.com/halves"
site = "hackerrank"
time_limit = 4
memory_limit = "256 MB"
output_limit = "1MiB"
compare = "unordered-lines"
ignore_case = true
tolerance = 1e-6
"#,
    ),
    ("problems/halves/statement.md", "# Halves\n"),
    (
        "problems/halves/solution.rs",
        r#"fn main() {
    for line in std::io::stdin().lines() {
        println!("half {}", line.unwrap().parse::<f64>().unwrap() / 2.0);
    }
}
"#,
    ),
    ("problems/halves/tests/sample-1.in", "1\n4\n"),
    ("problems/halves/tests/sample-1.out", "HALF 2.0\nHALF 0.5000001\n"),
    ("problems/halves/tests/secret/1.in", "\u{FEFF}6\r\n"),
    ("problems/halves/tests/secret/1.ans", "half 3"),
    ("problems/halves/input/input00.txt", "8"),
    ("problems/halves/output/output00.txt", "half 4"),
    ("solutions/halves/silent.rs", "// expect: WA, TLE\nfn main() {}\n"),
    ("problems/.gitkeep", ""),
];

#[test]
fn a_format_1_workspace_still_opens() {
    let sandbox = Sandbox::bare();
    for (path, text) in FILES {
        sandbox.write(path, text);
    }
    let ran = sandbox.judge(&["test", "--json"]).exits(0);
    assert_eq!(ran.solutions(), ["problems/halves/solution.rs", "solutions/halves/silent.rs"]);
    assert_eq!(ran.case_names(), ["input00", "sample-1", "secret/1"]);
    sandbox.judge(&["list"]).exits(0).says("Halves").says("4 s");
    sandbox.judge(&["new", "next"]).exits(0);
    assert_eq!(sandbox.read("problems/next/solution.rs"), "// next\nfn main() {}\n");
}
