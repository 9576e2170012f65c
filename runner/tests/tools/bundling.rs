//! The file to submit in C, C++, Python and Java. Each is judged again away from the files that it came from.

use crate::sandbox::{Ran, Sandbox};

/// Checks that the bundle of `p` prints `answer` with nothing around it.
#[track_caller]
fn stands_alone(sandbox: &Sandbox, extension: &str, answer: &str) -> Ran {
    let bundle = sandbox.judge(&["bundle", "p"]).exits(0);
    let site = Sandbox::bare();
    site.write(&format!("problems/p/solution.{extension}"), &bundle.stdout).case("1", "", answer);
    site.judge(&["test"]).exits(0);
    bundle
}

#[test]
fn the_users_headers_are_inlined_as_the_compiler_reads_them() {
    let source = r#"#include <stdio.h>
#ifdef LOCAL
#include "debug.h"
#elif defined(__never__)
#include "once.h"
#endif
#include "once.h" // again
#if __has_include(<deep/guarded.h>)
#include <deep/guarded.h>
#endif
/*
#include "debug.h"
*/
int main() {
    int sum = 0;
#include "each.inc"
#include "each.inc"
    printf("%d %d %d %d", once(), guarded(), sum, __LINE__);
}"#;
    let sandbox = Sandbox::bare();
    sandbox
        .write("judge.toml", "include = ['include']")
        .write("problems/p/solution.c", source.replace('\n', "\r\n"))
        .write("problems/p/debug.h", "#error for debugging")
        .write("problems/p/each.inc", "sum += 2; // and no line end")
        .write(
            "include/once.h",
            "\u{feff}#pragma once\r\nint once() { return 1; }\r\n#include \"deep/guarded.h\"",
        )
        .write(
            "include/deep/guarded.h",
            "#ifndef G\n#define G\n#include \"../once.h\"\nint guarded() { return 3; }\n#endif\n",
        )
        .case("1", "", "1 3 4 18");
    stands_alone(&sandbox, "c", "1 3 4 18").says("#include <stdio.h>").never_says("for debugging");
    let bundle = sandbox.judge(&["bundle", "p"]).stdout;
    sandbox.judge(&["submit", "p", "--dry-run"]).exits(0).says("p.c");
    assert_eq!(
        (sandbox.read(".judge/submitted/p.c"), sandbox.read(".judge/submitted/p.tested.c")),
        (bundle.clone(), bundle)
    );
    sandbox.judge(&["bundle", "p", "--minify"]).exits(0).never_says("line end");

    sandbox
        .write("include/deep/guarded.h", "int guarded() { return 4; }")
        .write("include/once.h", "#define once() 1");
    sandbox.judge(&["submit", "p", "--dry-run"]).exits(1).says("WA");
    sandbox.write("problems/p/solution.c", "#define H \"once.h\"\n#include H\nint main() {}");
    sandbox.judge(&["bundle", "p"]).exits(2).says("solution.c:2").says("through a macro");
    sandbox.write("problems/p/solution.c", "#include \"solution.c\"\n");
    sandbox.judge(&["bundle", "p"]).exits(2).says("200 deep");
}

#[test]
fn a_source_that_needs_nothing_comes_out_byte_for_byte_within_the_sites_limit() {
    let source = "\u{feff}#include \"bits/own.h\"\r\nint main() {}";
    let sandbox = Sandbox::bare();
    sandbox.write("problems/p/solution.cpp", source).write("problems/p/bits/own.h", "");
    assert_eq!(sandbox.judge(&["bundle", "p"]).exits(0).stdout, source);
    sandbox.write("problems/p/solution.cpp", format!("{source} // {}", "x".repeat(70_000)));
    sandbox.write("problems/p/problem.toml", "site = 'codeforces'");
    sandbox.judge(&["bundle", "p"]).exits(2).says("add --minify");
}

#[test]
fn a_python_source_carries_its_modules() {
    let sandbox = Sandbox::bare();
    sandbox
        .write("problems/p/solution.py", "'''About.'''\nfrom __future__ import annotations\nfrom lib.deep import (\n    one,\n)\nprint(one.TEXT)")
        .write("problems/p/lib/deep/__init__.py", "")
        .write("problems/p/lib/deep/one.py", "from .. import two\nTEXT = '''a\\tb''' + two.TEXT")
        .write("problems/p/lib/two.py", "TEXT = 'é'")
        .write("problems/p/idle.py", "unused = 1");
    stands_alone(&sandbox, "py", "a\tbé").never_says("unused");
}

#[test]
fn a_java_source_gets_the_class_that_the_site_starts() {
    let source = "package a.b;\npublic class Sum { public static void main(String[] words) { System.out.println(3); } }";
    let sandbox = Sandbox::bare();
    sandbox.write("problems/p/solution.java", source).write("problems/p/problem.toml", "site = 'atcoder'");
    stands_alone(&sandbox, "java", "3").says("public class Main").never_says("package");
    sandbox.case("1", "", "3").judge(&["submit", "p", "--dry-run", "--manual"]).exits(0).says("p.java");
}
