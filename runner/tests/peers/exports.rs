//! Kattis' `verifyproblem` and `judge test` on what `judge export` writes.

use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use crate::sandbox::{Ran, SUM, Sandbox};
use crate::{installed, repository};

fn verify(package: &Path, arguments: &[&str]) {
    Ran::of(Command::new(installed("verifyproblem")).arg(package).args(arguments))
        .exits(0)
        .says("tested: 0 errors");
}

#[test]
fn every_shipped_problem_is_verified_and_judged_again() {
    let problems = repository().join("problems").read_dir().unwrap().map(|entry| entry.unwrap().path());
    // A problem with an objective cannot be exported.
    let problems: Vec<_> =
        problems.filter(|path| path.is_dir() && !path.ends_with("nearly-magic-square")).collect();
    assert!(!problems.is_empty());
    let queue = Mutex::new(problems);
    let next = || queue.lock().unwrap().pop();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while let Some(problem) = next() {
                    let sandbox = Sandbox::bare();
                    sandbox
                        .judge(&["export", problem.to_str().unwrap(), "package"])
                        .exits(0)
                        .never_says("left out");
                    verify(&sandbox.path("package"), &[]);
                    sandbox
                        .judge(&["test", "package", "--attempts", "--validate"])
                        .exits(0)
                        .never_says("is not run");
                }
            });
        }
    });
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
    verify(&sandbox.path("package"), &["--parts", "config", "validators", "data", "submissions"]);
}
