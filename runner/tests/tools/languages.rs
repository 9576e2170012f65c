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

#[test]
fn endless_recursion_in_java_and_python_is_a_stack_overflow() {
    let java = "class A { static int f(int n) { return f(n + 1) + 1; } public static void main(String[] a) { f(0); } }";
    let sandbox = Sandbox::bare();
    sandbox
        .write("problems/p/solution.java", java)
        .write("solutions/p/other.py", "def f(): f()\nf()")
        .case("1", "", "");
    for (solution, memory) in [("solution", 256), ("solution", 64), ("other", 256)] {
        sandbox.write("problems/p/problem.toml", format!("time_limit = 20\nmemory_limit = {memory}"));
        let ran = sandbox.judge(&["test", "p", "--solution", solution, "--json"]).says("stack overflow");
        assert_eq!(ran.verdicts(), ["RE"]);
    }
}

#[test]
fn an_exception_that_ends_a_thread_is_a_crash_and_one_that_is_caught_is_none() {
    let java = r#"class A {
        static int f(int n) { return f(n + 1) + 1; }
        public static void main(String[] a) { new Thread(null, () -> f(0), "", 1 << 24).start(); }
    }"#;
    let caught = "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()";
    for (file, source, status, words) in [
        ("solution.java", java, 1, "stack overflow"),
        (
            "solution.py",
            "import threading\nthreading.Thread(target=lambda: 1 / 0).start()",
            1,
            "died: ZeroDivisionError",
        ),
        ("solution.py", caught, 0, "AC"),
    ] {
        let sandbox = Sandbox::bare();
        sandbox.write(&format!("problems/p/{file}"), source).case("1", "", "");
        sandbox
            .write("problems/p/problem.toml", "time_limit = 20")
            .judge(&["test"])
            .exits(status)
            .says(words);
    }
}

#[test]
fn a_cpp_programs_crash_is_put_down_to_what_it_did() {
    let source = r#"#include <cstdio>
#include <cstdlib>
#include <cstring>
int descend(int depth) { volatile int frame[8] = {depth}; return descend(depth + 1) + frame[0]; }
char *volatile held;
int main() {
    int order, mib;
    scanf("%d %d", &order, &mib);
    memset(held = (char *) malloc(mib << 20), 1, mib << 20);
    if (order == 1) return descend(0);
    if (order == 2) *(volatile int *) 0 = 1;
    if (order == 3) held = new char[1ull << 50];
    fclose(tmpfile());
}"#;
    let sandbox = Sandbox::bare();
    sandbox
        .write("problems/p/solution.cpp", source)
        .write("problems/p/problem.toml", "memory_limit = 128\ntime_limit = 20");
    let rows = [
        ("1 0", "RE", "stack overflow: it used up its 128 MiB stack"),
        ("1 60", "RE", "stack overflow"),
        ("2 0", "RE", "SIGSEGV"),
        ("2 130", "MLE", "used more than"),
        ("3 0", "MLE", "std::bad_alloc"),
    ];
    for (input, verdict, words) in rows {
        assert_eq!(sandbox.case("1", input, "").judge(&["test", "--json"]).says(words).verdicts(), [verdict]);
    }
    // Without Landlock it simply works.
    let ran = sandbox.case("1", "4 0", "").judge(&["test"]);
    assert!(ran.code == Some(0) || ran.text().contains("tmpfile() fails here"), "{}", ran.text());
    sandbox.judge(&["test", "--no-sandbox"]).exits(0);
}

#[test]
fn an_overflow_in_c_is_found_with_its_line_by_the_checked_build() {
    let source = "#include <stdio.h>\nint main() {\n    int a, b;\n    scanf(\"%d %d\", &a, &b);\n    printf(\"%d\\n\", a * b);\n}\n";
    for name in ["solution.c", "solution.cpp"] {
        let sandbox = Sandbox::bare();
        sandbox
            .write(&format!("problems/p/{name}"), source)
            .write("problems/p/input.shape", "a: 1..1e9, b: 1..1e9");
        sandbox.case("1", "2 3", "6").judge(&["test", "--checked"]).exits(0);
        let place = format!("{name}:5");
        sandbox.judge(&["check", "p", "--count", "200", "--seed", "1"]).exits(1).says(&place);
        sandbox.case("2", "65536 65536", "0").judge(&["test", "--case", "2"]).exits(0);
        sandbox.judge(&["test", "--checked"]).exits(1).says("signed integer overflow").says(&place);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn python_finds_the_modules_that_the_user_has_installed() {
    let sandbox = Sandbox::bare();
    let (base, asking) = (sandbox.path("../modules"), ["-m", "site", "--user-site"]);
    let site =
        std::process::Command::new("python3").args(asking).env("PYTHONUSERBASE", &base).output().unwrap();
    sandbox.write(&format!("{}/kit.py", String::from_utf8(site.stdout).unwrap().trim()), "K = 3");
    sandbox.write("problems/p/solution.py", "import kit\nprint(kit.K)").case("1", "", "3");
    crate::sandbox::Ran::of(sandbox.command(&["test", "p"]).env("PYTHONUSERBASE", base)).exits(0);
    sandbox.judge(&["test", "p"]).exits(1).says("ModuleNotFoundError").says("`readable`");
}
