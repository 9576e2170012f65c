//! The built-in languages, with their real toolchains.

use crate::sandbox::Sandbox;

const JAVA: &str = "package a.b;
public class Sum { public static void main(String[] words) { System.out.println(3); } }";

#[test]
fn each_language_is_judged_and_an_edited_header_is_seen() {
    let sandbox = Sandbox::bare();
    sandbox.case("1", "1 2", "3").write("shared/k.h", "#define K 3\n").write("py_compile.py", "exit(1)");
    let c = "#include <stdio.h>\r\n#include \"../../shared/k.h\"\r\nint main() { printf(\"%d\\n\", K); }\r\n";
    sandbox.write("problems/p/solution.py", "\u{feff}import sys, adder\r\nprint(adder.add(input()))\r\n");
    sandbox.write("problems/p/adder.py", "def add(line): return sum(map(int, line.split()))");
    sandbox
        .write("solutions/p/one.c", c)
        .write("solutions/p/two.cpp", c)
        .write("solutions/p/three.java", JAVA);

    // Of several sources, the compiler lists the headers of only the last.
    sandbox.write("package/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 10}");
    sandbox.write("package/data/secret/1.in", "").write("package/data/secret/1.ans", "3");
    let (first, last) = ("package/submissions/accepted/s/a.cpp", "package/submissions/accepted/s/main.cpp");
    sandbox.write(first, "#include \"../../../../shared/k.h\"\nint k() { return K; }");
    sandbox.write(last, "#include <stdio.h>\nint k();\nint main() { printf(\"%d\\n\", k()); }");

    sandbox.judge(&["test"]).exits(0).says("4 solutions as expected").never_says("SKIP");
    sandbox.judge(&["test", "package"]).exits(0);
    sandbox.judge(&["export", "p", "out"]).exits(0).says("4 submissions");
    sandbox.write("shared/k.h", "#define K 4\n");
    sandbox.judge(&["test"]).exits(1).says("2 failed: p/one (WA), p/two (WA)");
    sandbox.judge(&["test", "package"]).exits(1).says("expected 3, got 4");

    sandbox.write("problems/p/checker.py", "print(undefined)");
    sandbox.judge(&["test", "p"]).exits(2).says("checker.py failed: NameError");
    sandbox.write("solutions/p/three.java", format!("\u{feff}{JAVA}"));
    sandbox.judge(&["run", "p", "--solution", "three"]).exits(1).says("without BOM");
}
