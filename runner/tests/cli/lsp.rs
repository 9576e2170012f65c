//! `judge lsp`, with the test as its editor. `.ci/editors` tries a real one.

mod editor;
mod framing;
mod typing;

use serde_json::{Value, json};

use self::editor::Editor;
use crate::sandbox::{SUM, Sandbox};

const SOLUTION: &str = "problems/p/solution.rs";
/// Its fourth line overflows on 200 and 100.
const NARROW: &str = r#"// Sums.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().fold(0, |sum, word| sum + word.parse::<u8>().unwrap()));
}
"#;

#[track_caller]
fn only(diagnostics: &Value) -> (u64, &str) {
    let [only] = &diagnostics.as_array().unwrap()[..] else { panic!("{diagnostics}") };
    (only["range"]["start"]["line"].as_u64().unwrap() + 1, only["message"].as_str().unwrap())
}

#[test]
fn a_save_marks_the_cause_or_else_main_and_a_pass_clears_it() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("big", "200 100", "300");
    let mut editor = Editor::start(&sandbox, json!({}));
    let marks = editor.save(SOLUTION, NARROW).diagnostics(SOLUTION);
    let (line, message) = only(&marks);
    assert!(line == 4 && message.starts_with("attempt to add with overflow\nWA on big"), "{marks}");

    sandbox.case("big", "20 10", "31");
    let marks = editor.save(SOLUTION, NARROW).diagnostics(SOLUTION);
    let (line, message) = only(&marks);
    assert!(line == 2 && message.contains("expected 31, got 30") && message.contains("20 10"), "{marks}");

    let marks = editor.save(SOLUTION, "fn main() {\n    let _: u8 = \"\";\n}\n").diagnostics(SOLUTION);
    assert!(matches!(only(&marks), (2, message) if message.contains("mismatched types")), "{marks}");

    sandbox.case("big", "200 100", "300");
    assert_eq!(editor.save(SOLUTION, SUM).diagnostics(SOLUTION), json!([]));
    editor.message("AC");
    editor.quit();
}

#[test]
fn a_cause_in_the_library_is_marked_there_too_and_an_expected_failure_is_not() {
    let (library, attempt) = ("solutions/lib/src/lib.rs", "solutions/p/narrow.rs");
    let source = "fn main() { println!(\"{}\", lib::less(std::env::args().count() - 1)) }\n";
    let sandbox = Sandbox::solving(source);
    sandbox.write("solutions/lib/Cargo.toml", "[package]\nname = 'lib'").case("1", "200 100", "300");
    sandbox.write(library, "pub fn less(n: usize) -> usize {\n    n - 1\n}\n");
    let mut editor = Editor::start(&sandbox, json!({"events": true}));
    assert!(only(&editor.save(SOLUTION, source).diagnostics(SOLUTION)).1.contains("lib.rs:2:5"));
    assert_eq!(only(&editor.diagnostics(library)).0, 2);
    assert_eq!(editor.event("finished")["status"], 1);
    assert_eq!(editor.save(SOLUTION, SUM).diagnostics(library), json!([]));

    let expecting = format!("// expect: WA\n{NARROW}");
    assert_eq!(editor.save(attempt, &expecting).diagnostics(attempt), json!([]));
    assert_eq!(editor.event("cause")["line"], 5);
    assert_eq!(editor.diagnostics(attempt), json!([]));
}

#[test]
fn only_the_save_of_a_solution_runs_anything() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3").write("../app/Cargo.toml", "[package]\nname = 'app'");
    sandbox.write("../contest/tests/1.in", "1 2").write("../contest/tests/1.out", "3");
    let mut editor = Editor::start(&sandbox, json!({"events": true}));
    editor.open(SOLUTION);
    for (path, text) in [
        ("problems/p/generator.rs", SUM),
        ("problems/p/part.rs", "pub fn f() {}"),
        ("problems/p/statement.md", "fn main"),
        ("solutions/lib/src/lib.rs", SUM),
        ("../app/src/main.rs", SUM),
        ("../contest/part.rs", "pub fn f() {}"),
    ] {
        assert_eq!(editor.save(path, text).actions(path), [""; 0], "{path}");
    }
    assert_eq!(editor.save("../contest/a.rs", SUM).next()["params"]["event"], "problem");
    let case = editor.event("case");
    assert_eq!((&case["solution"], &case["verdict"]), (&json!("a.rs"), &json!("AC")));
    for (path, can) in [("../app/src/main.rs", true), ("../contest/part.rs", false)] {
        assert_eq!(editor.request("judge/canJudge", editor.about(path))["result"], can);
    }
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32601);
    assert_eq!(
        editor.request("textDocument/codeAction", json!({"textDocument": 1}))["error"]["code"],
        -32602
    );
}

#[test]
fn a_newer_save_ends_the_run_of_an_older_one() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3").write("problems/p/problem.toml", "time_limit = 100");
    let mut editor = Editor::start(&sandbox, json!({"events": true}));
    let endless = "fn main() { loop { std::thread::park() } }";
    editor.save(SOLUTION, endless).event("progress");
    assert_eq!(editor.save(SOLUTION, SUM).event("finished")["status"], 130);
    assert_eq!(editor.event("finished")["status"], 0);
    editor.save(SOLUTION, endless).event("progress");
    let stop = json!({"method": "judge/stop", "params": editor.about(SOLUTION)});
    assert_eq!(editor.send(stop).event("finished")["status"], 130);
    editor.choose(SOLUTION, "run").event("progress");
    editor.quit();
}

#[test]
fn a_case_is_written_in_the_editor_and_then_judged() {
    let sandbox = Sandbox::solving(SUM);
    let mut editor = Editor::start(&sandbox, json!({}));
    assert!(only(&editor.save(SOLUTION, SUM).diagnostics(SOLUTION)).1.contains("no cases"));
    editor.choose(SOLUTION, "add a case");
    for text in ["1 2\n", "4\n"] {
        let asked = editor.asked("window/showDocument", json!({"success": true}));
        std::fs::write(editor::path_of(&asked["uri"]), text).unwrap();
    }
    assert!(only(&editor.diagnostics(SOLUTION)).1.contains("expected 4, got 3"));
    assert_eq!(sandbox.read("problems/p/tests/custom-1.in"), "1 2\n");
}

#[test]
fn what_stress_finds_is_marked() {
    let sandbox = Sandbox::solving(NARROW);
    sandbox.case("1", "1 2", "3").write("solutions/p/brute.rs", SUM);
    sandbox.write("problems/p/input.shape", "a: 1..200, b: 1..200\n");
    let mut editor = Editor::start(&sandbox, json!({}));
    let marks = editor.choose(SOLUTION, "stress").diagnostics(SOLUTION);
    assert!(matches!(only(&marks), (4, message) if message.contains("stress-1")), "{marks}");
}

#[test]
fn a_check_marks_what_it_cannot_settle() {
    let sandbox = Sandbox::solving(&SUM.replacen("{", "{\n    let spare = 1;", 1));
    sandbox.case("1", "1 2", "3");
    let mut editor = Editor::start(&sandbox, json!({}));
    editor.choose(SOLUTION, "check");
    let mut marks = std::iter::repeat_with(|| editor.diagnostics(SOLUTION).to_string());
    assert!(
        marks
            .find(|marks| marks.contains("unused variable"))
            .unwrap()
            .contains("build: as a site builds it; 1 warning")
    );
}

#[test]
fn submit_wants_the_file_saved_and_always_asks() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3");
    let mut editor = Editor::start(&sandbox, json!({"events": true}));
    editor.open(SOLUTION).change(SOLUTION, "fn main() {").choose(SOLUTION, "submit").message("save");
    editor.change(SOLUTION, &SUM.replace('\n', "\r\n"));
    for (answer, ending) in [
        (Value::Null, "declined"),
        (json!({"title": "No"}), "declined"),
        (json!({"title": "Yes"}), "handed-to-user"),
    ] {
        let asked = editor.choose(SOLUTION, "submit").asked("window/showMessageRequest", answer);
        assert!(asked["message"].as_str().unwrap().contains("p.rs"), "{asked}");
        editor.event(ending);
        editor.event("finished");
    }
}

#[test]
fn what_is_no_editor_is_told_so() {
    Sandbox::bare().judge_with_stdin(&["lsp"], "hello\n").exits(2).says("for an editor to start");
    assert_eq!(Sandbox::bare().judge(&["lsp", "--stdio"]).exits(1).text(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn an_idle_server_sleeps_until_a_signal_comes() {
    let sandbox = Sandbox::solving(SUM);
    let mut editor = Editor::start(&sandbox, json!({}));
    let id = editor.server.id();
    let wakings = || -> u32 {
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"))
            .unwrap()
            .trim()
            .parse()
            .unwrap()
    };
    editor.request("textDocument/hover", json!({}));
    let before = wakings();
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(wakings() - before < 5);
    assert!(std::process::Command::new("kill").args(["-INT", &id.to_string()]).status().unwrap().success());
    // Waiting would close its stdin, which ends it too.
    let _stdin = editor.server.stdin.take();
    assert_eq!(editor.server.wait().unwrap().code(), Some(130));
}
