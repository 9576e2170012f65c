//! Packages whose programs are in C++ or Python.

use crate::sandbox::{SUM, Sandbox};

/// Prints the year of the standard that it was compiled under, or 2023 for any after 2020.
const STANDARD: &str = r#"#include <cstdio>
int main() { printf("%ld\n", __cplusplus > 202002 ? 2023 : __cplusplus / 100); }"#;

fn in_place_and_imported(sandbox: &Sandbox) {
    sandbox.judge(&["test", "./t"]).exits(0).never_says("SKIP");
    sandbox.write("problems/.keep", "").judge(&["import", "t"]).exits(0);
    sandbox.judge(&["test", "problems/t", "--attempts"]).exits(0).never_says("SKIP");
}

#[test]
fn a_kattis_package_is_built_as_cpp23() {
    let sandbox = Sandbox::bare();
    sandbox
        .write("t/problem.yaml", "limits: {time_limit: 10}")
        .write("t/submissions/accepted/a.cpp", STANDARD);
    in_place_and_imported(sandbox.write("t/data/secret/1.in", "").write("t/data/secret/1.ans", "2023"));
}

#[test]
fn each_of_polygon_s_sources_is_built_as_its_type_says() {
    let descriptor = r#"<problem><judging><testset name="tests">
        <time-limit>9000</time-limit><memory-limit>134217728</memory-limit>
        <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
        <tests><test/></tests></testset></judging><assets><solutions>
        <solution tag="main"><source path="a.cpp" type="cpp.g++17"/></solution>
        <solution tag="accepted"><source path="b.cpp" type="cpp.ms2017"/></solution>
        <solution tag="wrong-answer"><source path="c.cpp" type="cpp.gcc14-64-msys2-g++23"/></solution>
        <solution tag="accepted"><source path="d.py" type="python.2"/></solution>
        </solutions></assets></problem>"#;
    let sandbox = Sandbox::bare();
    for name in ["a.cpp", "b.cpp", "c.cpp", "d.py"] {
        sandbox.write(&format!("t/{name}"), STANDARD);
    }
    in_place_and_imported(sandbox.write("t/problem.xml", descriptor).write("t/1", "").write("t/1.a", "2017"));
}

#[test]
fn a_dmoj_module_is_called_with_its_arguments_and_its_case_s_points() {
    let module = "from dmoj.result import CheckerResult
from near import is_near

def check(process_output, judge_output, judge_input, point_value, slack, **kwargs):
    if judge_input.startswith(b'0'):
        return process_output == judge_output
    if int(process_output) == int(judge_output):
        return CheckerResult(True, point_value)
    return CheckerResult(is_near(process_output, judge_output, slack), point_value / 2, 'not quite')
";
    let sandbox = Sandbox::bare();
    let mut settings = "checker: {name: own.py, args: {slack: 1}}\ntest_cases:\n".to_owned();
    for (index, (input, answer)) in
        [("0 1", 1), ("0 2", 1), ("3", 3), ("4", 5), ("5", 9)].into_iter().enumerate()
    {
        settings += &format!("- {{in: {index}.in, out: {index}.out, points: 10}}\n");
        sandbox
            .write(&format!("t/{index}.in"), input)
            .write(&format!("t/{index}.out"), format!("{answer}\n"));
    }
    sandbox.write("t/init.yml", settings).write("t/own.py", module).write("t/solution.rs", SUM);
    sandbox.write("t/near.py", "def is_near(a, b, slack): return abs(int(a) - int(b)) <= slack");
    sandbox.write("templates/solution.rs", SUM).write("problems/.keep", "").judge(&["import", "t"]).exits(0);
    for place in ["./t", "problems/t"] {
        let ran = sandbox.judge(&["test", place, "--json"]).says("gave it 5 of 10: not quite");
        assert_eq!(ran.verdicts(), ["AC", "WA", "AC", "WA", "WA"]);
        assert_eq!(ran.json()["problems"][0]["solutions"][0]["score"], 25);
    }
}

#[test]
fn an_export_with_python_helpers_is_judged_in_place_and_imported() {
    let checker = "import sys\nsys.exit(int(open(sys.argv[2]).read()) % 2)";
    let talker =
        "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())";
    for interactor in [None, Some(talker)] {
        let sandbox = Sandbox::bare();
        let write = |file: &str, text: &str| sandbox.write(&format!("home/problems/p/{file}"), text);
        let files = [("solution.py", "print(int(input()) * 2)"), ("tests/1.in", "1"), ("tests/1.out", "0")];
        let helpers = [("checker.py", checker), ("validator.py", "exit(input() == '7')")];
        for (file, text) in
            files.into_iter().chain(helpers).chain(interactor.map(|text| ("interactor.py", text)))
        {
            write(file, text);
        }
        sandbox.write("home/solutions/p/odd.py", "# expect: WA\nprint(input())");
        sandbox.judge(&["export", "home/problems/p", "t"]).exits(0);
        in_place_and_imported(&sandbox);
        sandbox.write("t/data/secret/7.in", "7\n").write("t/data/secret/7.ans", "0\n");
        sandbox.judge(&["test", "./t"]).says("refuses the input");
    }
}
