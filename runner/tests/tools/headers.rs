//! The headers that Library Checker's programs share, in place and after an import.

use crate::sandbox::Sandbox;

#[test]
fn a_checker_finds_the_common_headers_and_its_parameters() {
    let sandbox = Sandbox::bare();
    let checker = "#include \"testlib.h\"\n#include \"params.h\"\nint main() { return OK * MOST; }";
    let correct = "#include \"../params.h\"\nint main() { return MOST - 9; }";
    sandbox.write("clone/generate.py", "").write("clone/common/testlib.h", "#define OK 0\n");
    for (name, text) in [
        ("info.toml", "timelimit = 2.0\ntests = [{ name = 'a.in', number = 1 }]\nparams.MOST = 9"),
        ("params.h", "#define MOST 9\n"),
        ("checker.cpp", checker),
        ("sol/correct.cpp", correct),
        ("in/a_00.in", "1"),
        ("out/a_00.out", "1"),
    ] {
        sandbox.write(&format!("clone/sample/p/{name}"), text);
    }
    sandbox.judge(&["test", "clone/sample/p"]).exits(0);
    sandbox.write("problems/.keep", "").judge(&["import", "clone/sample/p"]).exits(0);
    std::fs::remove_dir_all(sandbox.path("clone")).unwrap();
    sandbox.judge(&["test", "p"]).exits(0);
}
