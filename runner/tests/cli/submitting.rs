//! `judge submit` as far as it is the same for every site, and the way through the clipboard.

use crate::sandbox::{Ran, SUM, Sandbox};

const CLIPBOARD: &str = r#"let file = if words.contains(&"load-buffer".into()) { "tmux-buffer" } else { "clipboard" };
    std::io::copy(&mut std::io::stdin(), &mut fs::File::create(in_sandbox(file)).unwrap()).unwrap();"#;

/// `judge submit p` with a clipboard and a browser that write into the sandbox.
pub(crate) fn submit_command(sandbox: &Sandbox, arguments: &[&str]) -> std::process::Command {
    sandbox.program("wl-copy", CLIPBOARD);
    sandbox.program("tmux", CLIPBOARD);
    let folders = std::env::var_os("PATH").unwrap();
    let folders = [sandbox.path("bin")].into_iter().chain(std::env::split_paths(&folders));
    let mut command = sandbox.command(&[&["submit", "p"], arguments].concat());
    command.env("PATH", std::env::join_paths(folders).unwrap()).env("BROWSER", sandbox.browser());
    command.env_remove("SSH_CONNECTION").env_remove("SSH_TTY");
    command
}

fn submit(sandbox: &Sandbox, arguments: &[&str]) -> Ran {
    Ran::of(&mut submit_command(sandbox, arguments))
}

fn problem(source: &str, settings: &str) -> Sandbox {
    let sandbox = Sandbox::solving(source);
    sandbox.case("1", "1 2", "3").write("problems/p/problem.toml", settings);
    sandbox
}

const ELSEWHERE: &str = "url = 'https://judge.invalid/p?a=1&b=$(x)'";

#[test]
fn the_bundle_that_was_tested_goes_to_the_clipboard_and_is_logged_as_not_sent() {
    let sandbox = problem("mod three; fn main() { println!(\"{}\", three::THREE) }", ELSEWHERE);
    sandbox.write("problems/p/three.rs", "pub const THREE: u8 = 3;");
    submit(&sandbox, &["--yes"])
        .exits(0)
        .says("AC  1 case")
        .says("has not been sent yet")
        .says(".judge/submitted/p.rs");
    let bundle = sandbox.judge(&["bundle", "p"]).stdout;
    for copy in ["clipboard", ".judge/submitted/p.rs", ".judge/submitted/p.tested.rs"] {
        assert_eq!(sandbox.read(copy), bundle, "{copy}");
    }
    assert_eq!(sandbox.opened(), "https://judge.invalid/p?a=1&b=$(x)\n");
    sandbox.judge(&["list"]).exits(0).says("copied, not sent");
    sandbox.case("1", "", "4");
    submit(&sandbox, &["--yes"]).exits(1).says("the file to edit is problems/p/solution.rs");
}

#[test]
fn over_ssh_the_terminals_clipboard_is_used() {
    let sandbox = problem(SUM, ELSEWHERE);
    Ran::of(submit_command(&sandbox, &["--yes"]).env("SSH_TTY", "x").env("TMUX", "x"))
        .exits(0)
        .says("OSC 52");
    assert_eq!(sandbox.read("tmux-buffer"), SUM);
    assert!(!sandbox.path("clipboard").exists());
}

#[test]
#[cfg(unix)]
fn under_wsl_windows_gets_only_text_that_its_clipboard_keeps() {
    let sandbox = problem(SUM, ELSEWHERE);
    let submit = || {
        let mut command = submit_command(&sandbox, &["--yes"]);
        for missing in ["wl-copy", "xclip", "xsel", "pbcopy"] {
            sandbox.script(&format!("bin/{missing}"), "exit 127");
        }
        sandbox.script("bin/clip.exe", &format!("cat > '{}'", sandbox.path("clipboard").display()));
        Ran::of(command.env("WSL_DISTRO_NAME", "Ubuntu").env("TMUX", "x")).exits(0)
    };
    submit();
    let in_japanese = format!("// 和\n{SUM}");
    sandbox.write("problems/p/solution.rs", &in_japanese);
    submit().says("OSC 52");
    assert_eq!((sandbox.read("clipboard"), sandbox.read("tmux-buffer")), (SUM.to_owned(), in_japanese));
}

#[test]
fn nothing_goes_anywhere_without_a_pass_and_a_yes() {
    let sandbox = problem(SUM, ELSEWHERE);
    submit(&sandbox, &[]).exits(2).says("--yes");
    submit(&sandbox, &["--dry-run"]).exits(0).says("https://judge.invalid/p").says("nothing was sent");
    sandbox.case("2", "1 2", "4");
    submit(&sandbox, &["--yes"])
        .exits(1)
        .says("expected 4, got 3")
        .says("judge test p --case 2")
        .says("--force");
    std::fs::remove_dir_all(sandbox.path("problems/p/tests")).unwrap();
    submit(&sandbox, &["--yes"]).exits(2).says("no cases");
    assert!(!sandbox.path("clipboard").exists() && !sandbox.path("opened").exists());
    sandbox.judge(&["list"]).never_says("submitted");
    submit(&sandbox, &["--yes", "--force"]).exits(0);
    assert_eq!(sandbox.read("clipboard"), SUM);
}

#[test]
fn an_attempt_that_expects_to_fail_is_still_stopped() {
    let sandbox = problem(SUM, ELSEWHERE);
    sandbox.write("solutions/p/wrong.rs", "// expect: WA\nfn main() {}");
    submit(&sandbox, &["--yes", "--solution", "wrong"]).exits(1).says("not submitted");
}

#[test]
fn code_that_is_too_new_for_the_site_gets_a_warning() {
    let sandbox = problem("fn main() {\n    println!(\"{}\", 9u32.isqrt());\n}", "site = 'cses'");
    let warning = "CSES has Rust 1.75.0, but problems/p/solution.rs:2:25 needs Rust 1.84.0";
    submit(&sandbox, &["--dry-run", "--manual"]).exits(0).says(warning);
    sandbox.judge(&["bundle", "p"]).exits(0).says(warning);
    sandbox
        .write("problems/p/problem.toml", "site = 'codeforces'")
        .judge(&["bundle", "p"])
        .exits(0)
        .never_says("warning");
    sandbox
        .write("problems/p/problem.toml", "site = 'domjudge'")
        .write("problems/p/solution.rs", "fn main() { u8::try_from(1u32); }");
    sandbox.judge(&["bundle", "p"]).exits(2).says("DOMjudge uses edition 2015");
}

#[test]
fn for_project_euler_the_answer_to_the_named_question_is_handed_in() {
    let sandbox = problem(SUM, "site = 'project-euler'");
    sandbox.write("problems/p/tests/real.in", "40 2");
    sandbox.judge(&["bundle", "p"]).exits(2).says("question = ");
    sandbox.write("problems/p/problem.toml", "site = 'project-euler'\nquestion = 'real'");
    assert_eq!(sandbox.judge(&["bundle", "p"]).exits(0).stdout, "42\n");
    submit(&sandbox, &["--yes"]).exits(0).says("has not been sent yet");
    assert_eq!(sandbox.read("clipboard"), "42");
    sandbox.case("1", "1 2", "4");
    submit(&sandbox, &["--yes"]).says("not submitted").never_says("copied");
}

#[test]
fn a_project_euler_problem_needs_no_input() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/problem.toml", "site = 'project-euler'");
    assert_eq!(sandbox.judge(&["bundle", "p"]).exits(0).stdout, "0\n");
    sandbox.judge(&["test"]).exits(2).says("NA").says("output    0").says("problems/p/tests/question.out");
    sandbox.write("problems/p/tests/question.out", "0").judge(&["test"]).exits(0);
}

#[test]
fn a_project_euler_answer_may_take_longer_than_the_time_limit() {
    let source =
        "fn main() { println!(\"{}\", (0..100_000_000u64).map(std::hint::black_box).max().unwrap()) }";
    let sandbox = Sandbox::solving(source);
    sandbox.write("problems/p/problem.toml", "site = 'project-euler'\ntime_limit = '1ms'");
    submit(&sandbox, &["--yes"]).exits(0);
    assert_eq!(sandbox.read("clipboard"), "99999999");
}

#[test]
fn a_leetcode_solution_with_its_own_main_is_tested_by_that_and_sent_without_it() {
    let own =
        "impl Solution { pub fn first_bad(&self) -> i32 { (1..).find(|&v| self.is_bad(v)).unwrap() } }\n";
    let driver = "struct Solution;\nfn main() {\n\
        impl Solution { fn is_bad(&self, v: i32) -> bool { v >= 3 } }\n\
        println!(\"{}\", Solution.first_bad());\n}\n";
    let sandbox = problem(&format!("{own}{driver}"), "site = 'leetcode'");
    submit(&sandbox, &["--yes", "--manual"]).exits(0).says("AC  1 case");
    assert_eq!(sandbox.read("clipboard"), own);
    submit(sandbox.case("2", "", "4"), &["--yes", "--manual"]).exits(1).says("not submitted");
}

#[test]
fn a_case_without_an_answer_warns_and_does_not_block() {
    let sandbox = problem(SUM, ELSEWHERE);
    sandbox.write("problems/p/tests/open.in", "3 4");
    submit(&sandbox, &["--yes"]).exits(0).says("not checked where there is no answer: open");
    assert_eq!(sandbox.read("clipboard"), SUM);
    sandbox.case("wrong", "1 1", "3");
    submit(&sandbox, &["--yes"]).exits(2).says("not submitted");
}
