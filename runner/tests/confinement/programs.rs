//! Programs that are run on a case.

use std::net::{TcpListener, UdpSocket};
use std::process::Command;

use crate::sandbox::{Ran, Sandbox, symlink};

const PROBE: &str = include_str!("probe.txt");
const SHELL: &str = "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']\n";

/// `judge`, for a user whose home folder holds the workspace and a credential.
pub(crate) fn home_command(sandbox: &Sandbox, arguments: &[&str]) -> Command {
    sandbox.write("../.kattisrc", "token: hunter2");
    let mut command = sandbox.command(arguments);
    let rustup = std::env::var_os("RUSTUP_HOME").map(Into::into);
    command.env("RUSTUP_HOME", rustup.unwrap_or_else(|| std::env::home_dir().unwrap().join(".rustup")));
    // Cargo sets this for its tests, and it would override a folder's own toolchain.
    command.env_remove("RUSTUP_TOOLCHAIN").env("HOME", sandbox.path("").parent().unwrap());
    command
}

pub(crate) fn at_home(sandbox: &Sandbox, arguments: &[&str]) -> Ran {
    Ran::of(&mut home_command(sandbox, arguments))
}

/// Each of `orders` is a case of its own, on which the probe must come to `outcome`.
#[track_caller]
fn probe(sandbox: &Sandbox, orders: &[String], outcome: bool, flags: &[&str]) {
    let _ = std::fs::remove_dir_all(sandbox.path("problems/p/tests"));
    for (index, order) in orders.iter().enumerate() {
        sandbox.case(&index.to_string(), order, outcome.to_string());
    }
    at_home(sandbox, &[&["test", "p", "--no-diagnosis", "--jobs", "1"], flags].concat()).exits(0);
}

#[track_caller]
fn work_only_unconfined(sandbox: &Sandbox, orders: &[String]) {
    probe(sandbox, orders, false, &[]);
    probe(sandbox, orders, true, &["--no-sandbox"]);
}

fn order(sandbox: &Sandbox, verb: &str, path: &str) -> String {
    format!("{verb} {}", sandbox.path(path).display())
}

pub(crate) fn change_nothing_outside_their_folder() {
    let sandbox = Sandbox::solving(PROBE);
    let outside = ["write", "remove"].map(|verb| order(&sandbox, verb, "precious"));
    sandbox.write("precious", "kept");
    probe(&sandbox, &["write /dev/stdin", "write ../x", "swap ../moved"].map(String::from), false, &[]);
    probe(&sandbox, &outside, false, &[]);
    assert_eq!(sandbox.read("precious"), "kept");
    probe(&sandbox, &outside, true, &["--no-sandbox"]);
    work_only_unconfined(sandbox.write("open", ""), &[order(&sandbox, "protect", "open")]);
    probe(&sandbox, &["copy other".to_owned()], true, &[]);
}

pub(crate) fn read_neither_answers_nor_the_users_files() {
    let sandbox = Sandbox::solving(PROBE);
    sandbox.write("notes.txt", "").write("../tmp/other", "");
    let answer = "problems/p/tests/0.out";
    let files = [
        answer,
        "problems/p/tests/0.in",
        "problems/p/solution.rs",
        "notes.txt",
        "../.kattisrc",
        "../tmp/other",
    ];
    let mut orders = files.map(|file| order(&sandbox, "read", file)).to_vec();
    orders.extend(["..", "problems/p/tests"].map(|folder| order(&sandbox, "list", folder)));
    orders.extend(["link", "hard-link"].map(|verb| order(&sandbox, verb, answer)));
    orders.push(format!("read /proc/self/root{}", sandbox.path(answer).display()));
    orders.push(format!("read /proc/{}/environ", std::process::id()));
    work_only_unconfined(&sandbox, &orders);
    probe(&sandbox, &["read /dev/stdin", "read /proc/self/status", "list ."].map(String::from), true, &[]);
}

pub(crate) fn read_what_the_setting_names() {
    let sandbox = Sandbox::solving(PROBE);
    sandbox
        .write("judge.toml", "readable = ['data', '~/words.txt']")
        .write("data/a/b", "")
        .write("../words.txt", "");
    probe(&sandbox, &["data/a/b", "../words.txt"].map(|file| order(&sandbox, "read", file)), true, &[]);
    probe(
        &sandbox,
        &[order(&sandbox, "write", "data/a/b"), order(&sandbox, "read", "../.kattisrc")],
        false,
        &[],
    );
}

pub(crate) fn have_no_network() {
    let sandbox = Sandbox::solving(PROBE);
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    #[cfg(unix)]
    let _unix = (
        std::os::unix::net::UnixListener::bind(sandbox.path("stream")).unwrap(),
        std::os::unix::net::UnixDatagram::bind(sandbox.path("datagram")).unwrap(),
    );
    let orders = [
        format!("connect {}", tcp.local_addr().unwrap()),
        "listen 127.0.0.1:0".to_owned(),
        format!("udp {}", udp.local_addr().unwrap()),
        order(&sandbox, "unix", "stream"),
        order(&sandbox, "unix-pair", "datagram"),
    ];
    work_only_unconfined(&sandbox, &orders);
}

pub(crate) fn stay_confined_when_forked() {
    let sandbox = Sandbox::solving(PROBE);
    let order = order(&sandbox, "read", "problems/p/solution.rs");
    sandbox.write("judge.toml", SHELL).write("solutions/p/brute.sh", "echo false");
    sandbox.write("problems/p/generator.sh", format!("echo {order}"));
    sandbox.judge(&["stress", "p", "--count", "5"]).exits(0);
    sandbox.judge(&["stress", "p", "--count", "5", "--no-sandbox"]).exits(1);
}

pub(crate) fn run_on_an_interpreter_from_the_home_folder() {
    let sandbox = Sandbox::bare();
    let library = sandbox.write("../.toy/2.0/share/prelude", "answer=42").path("../.toy/2.0/share/prelude");
    let real = sandbox.script("../.toy/2.0/bin/toy", &format!(". {}; . \"$1\"", library.display()));
    let (real, home) = (real.canonicalize().unwrap(), sandbox.path("..").canonicalize().unwrap());
    sandbox.script("../bin/wrapper", &format!("exec {} \"$@\"", real.display()));
    symlink(&real, home.join("bin/link")).unwrap();
    sandbox.write("problems/p/part.toy", "echo $answer").case("1", "", "42");
    let source = format!(". \"${{1%/*}}/part.toy\"; cat {} || true", home.join(".kattisrc").display());
    sandbox.write("problems/p/solution.toy", source);
    for program in [real, home.join("bin/wrapper"), home.join("bin/link")] {
        sandbox.write(
            "judge.toml",
            format!("[languages.toy]\nextensions = ['toy']\nrun = [{program:?}, '{{main}}']"),
        );
        at_home(&sandbox, &["test", "--verbose"]).exits(0).never_says("hunter2");
    }
}

pub(crate) fn get_nothing_through_links_or_arguments() {
    let sandbox = Sandbox::bare();
    let (secret, answer) = (sandbox.path("../.kattisrc"), sandbox.path("problems/p/tests/1.out"));
    sandbox.write("judge.toml", SHELL).case("1", "", "42").write(
        "problems/p/problem.toml",
        format!("args = [{secret:?}]\n[[attempts.folder]]\npermitted = ['AC']"),
    );
    sandbox.write("problems/p/solution.sh", format!("cat \"$1\" {answer:?} || true"));
    sandbox.write("solutions/p/folder/main.sh", "cat \"${0%/*}/data.txt\" \"${0%/*}/own.txt\" || true");
    sandbox.write("solutions/p/folder/own.txt", "42");
    symlink(&secret, sandbox.path("solutions/p/folder/data.txt")).unwrap();
    at_home(&sandbox, &["test", "p", "--verbose"]).exits(1).says("WA").never_says("hunter2");
    at_home(&sandbox, &["test", "p", "--solution", "folder", "--verbose"]).exits(0).never_says("hunter2");
}

pub(crate) fn get_no_more_when_run_by_hand() {
    let sandbox = Sandbox::solving(PROBE);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let run = |order: &str, flags: &[&str]| {
        sandbox.case("1", order, "");
        at_home(&sandbox, &[&["run", "p", "--case", "1"], flags].concat()).exits(0).stdout
    };
    let connect = format!("connect {}", tcp.local_addr().unwrap());
    for order in
        ["read ../.kattisrc", "write ../other", "write log.txt", "read problems/p/tests/1.out", &connect]
    {
        assert_eq!([run(order, &[]), run(order, &["--no-sandbox"])], ["false\n", "true\n"], "{order}");
    }
    sandbox.write("judge.toml", "readable = ['log.txt']");
    for order in ["read log.txt", "read /dev/stdin", "write /dev/stderr"] {
        assert_eq!(run(order, &[]), "true\n", "{order}");
    }
}

pub(crate) fn get_nothing_that_lies_beside_a_wrapper() {
    let sandbox = Sandbox::bare();
    let private = sandbox.write("../dotfiles/private.txt", "hunter2").path("../dotfiles/private.txt");
    sandbox.write("problems/p/solution.toy", format!("cat {private:?} || echo 42")).case("1", "", "42");
    let scripts =
        ["../dotfiles/bin/toy", "../dotfiles/toy"].map(|path| sandbox.script(path, "exec sh \"$@\""));
    symlink("/bin/sh", sandbox.path("../dotfiles/bin/sh")).unwrap();
    let link = sandbox.path("../dotfiles/bin").canonicalize().unwrap().join("sh");
    for program in scripts.map(|script| script.canonicalize().unwrap()).into_iter().chain([link]) {
        sandbox.write(
            "judge.toml",
            format!("[languages.toy]\nextensions = ['toy']\nrun = [{program:?}, '{{main}}']"),
        );
        at_home(&sandbox, &["test"]).exits(0);
    }
}

pub(crate) fn get_no_outside_file_as_a_tool_s_argument() {
    let sandbox = Sandbox::bare();
    let notes = sandbox.write("../notes.txt", "Score = 77\n").path("../notes.txt");
    sandbox.write("judge.toml", SHELL).write("problems/p/solution.sh", "echo").case("1", "", "");
    sandbox.write("problems/p/vis.sh", "cat \"$1\" || echo Score = 11");
    sandbox.write(
        "problems/p/problem.toml",
        format!("objective = 'max'\n[tools]\nvis = ['sh', 'vis.sh', {notes:?}]"),
    );
    at_home(&sandbox, &["test", "p"]).exits(0).says("score 11");
    sandbox.write("judge.toml", format!("readable = ['~/notes.txt']\n{SHELL}"));
    at_home(&sandbox, &["test", "p"]).exits(0).says("score 77");
}
