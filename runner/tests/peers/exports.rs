//! Kattis' `verifyproblem` and `judge test` on what `judge export` writes.

use crate::sandbox::{SUM, Sandbox};
use crate::{repository, verify};

/// LaTeX takes seconds, so most packages are verified without it.
const ALL_BUT_THE_STATEMENT: &[&str] = &["--parts", "config", "validators", "graders", "data", "submissions"];

fn export_and_verify(shipped: &str, arguments: &[&str]) {
    let (sandbox, problem) = (Sandbox::bare(), repository().join("problems").join(shipped));
    sandbox.judge(&["export", problem.to_str().unwrap(), "package"]).exits(0).never_says("left out");
    verify(&sandbox.path("package"), arguments);
    sandbox.judge(&["test", "package", "--validate"]).exits(0).never_says("is not run");
}

#[test]
fn a_problem_with_a_checker_is_verified() {
    export_and_verify("build-a-magic-square", &[]);
}

#[test]
fn a_problem_in_leetcodes_notation_is_verified() {
    export_and_verify("magic-squares-in-grid", ALL_BUT_THE_STATEMENT);
}

#[test]
fn a_problem_whose_lines_may_come_in_any_order_is_verified() {
    export_and_verify("magic-ring-arrangements", ALL_BUT_THE_STATEMENT);
}

#[test]
fn an_interactive_problem_is_verified() {
    export_and_verify("guess-the-magic-square", ALL_BUT_THE_STATEMENT);
}

#[test]
fn awkward_names_and_statements_are_verified() {
    let statement = r"# 50% of {a} & $b$

Text with \input{x} ^ ~ _ # <b>, a [link](https://example.org/a_b%20c#d&e~é), $\sum_{i=1}^n a_i \le 10^9$,
$\unknown{x}$, 마방진, ~~this~~ and ![a picture](missing.png).

$$f(x) = \begin{cases} 1 & x \\ 2 & y \end{cases}$$

- [one]
  - two
    - three
      - four
        - five

> 1. `a_b  --c`

```
[x] \end{verbatim}

  %y
```

| a | b |
|:-:|--:|
| [1] | `&` |
";
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/statement.md", statement);
    sandbox.write("problems/p/problem.toml", "tolerance = 1e-6");
    sandbox.case("sample_é 1", "1 2\r\n", "3").case("-군/a.b", "2 2", "4");
    sandbox.judge(&["export", "p", "package"]).exits(0).says("\\unknown").says("missing.png");
    verify(&sandbox.path("package"), &[]);
}

#[test]
fn programs_in_other_languages_go_with_their_headers() {
    let checker = r#"#include <fstream>
#include <kit.h>
int main(int, char** files) {
    long got = 0, wanted = 0;
    std::ifstream(files[2]) >> got;
    std::ifstream(files[3]) >> wanted;
    return status(got == wanted);
}
"#;
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample", "1 2", "3").case("a", "2 2", "4").write("judge.toml", "include = ['include']");
    sandbox.write("include/kit.h", "inline int status(bool right) { return right ? 0 : 1; }\n");
    sandbox.write("problems/p/checker.cpp", checker);
    sandbox.write("problems/p/validator.py", "import sys\nassert len(sys.stdin.read().split()) == 2\n");
    sandbox.write("shared/three.h", "#define THREE \"3\"\n");
    let three =
        "// expect: WA\n#include <stdio.h>\n#include \"../../shared/three.h\"\nint main() { puts(THREE); }\n";
    sandbox.write("solutions/p/three.c", three).judge(&["export", "p", "package"]).exits(0);
    assert!(sandbox.path("package/submissions/wrong_answer/three/three.h").is_file());
    verify(&sandbox.path("package"), ALL_BUT_THE_STATEMENT);
}
