//! The kit in real processes: arguments, the tape, exit statuses and pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use tempfile::TempDir;

/// One program for every role, chosen by `ROLE`, so that the tests compile only once.
const FIXTURE: &str = r#"
#![allow(dead_code)]
fn main() {
    match std::env::var("ROLE").unwrap().as_str() {
        "generator" => generator::run(),
        "validator" => validator::run(),
        "checker" => checker::run(),
        "interactor" => interactor::run(),
        "two-sources" => {
            let [mut a, mut b] = [(); 2].map(|()| testkit::Rng::from_args());
            println!("{} {} {}", a.int(1..=9), b.int(-9..=9), a.int(-9..=-2));
            testkit::Rng::new(1, 1).int(..);
            std::process::exit(0);
        }
        "rejection-loop" => {
            let mut rng = testkit::Rng::from_args();
            while rng.int(0..=1) == 0 {}
        }
        "empty-range" => println!("{}", testkit::Rng::from_args().usize(0..0)),
        _ => testkit::checker(|_, output, answer| {
            output.literal(&answer.word());
            testkit::accept("fine")
        }),
    }
}
"#;

fn fixture() -> &'static Path {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    PROGRAM.get_or_init(|| {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("testkit");
        let mut source = FIXTURE.to_owned();
        for role in ["generator", "validator", "checker", "interactor"] {
            let template = sources.join(format!("workspace/author/templates/{role}.rs"));
            source += &format!("mod {role} {{ include!({template:?}); pub fn run() {{ main() }} }}\n");
        }
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("fixture.rs"), source).unwrap();
        let compile = |file: &Path, flags: &[&str]| {
            let mut rustc = Command::new("rustc");
            rustc.current_dir(&folder).args(["--edition=2021", "-Dwarnings"]).args(flags).arg(file);
            assert!(rustc.status().unwrap().success());
        };
        compile(&sources.join("testkit/lib.rs"), &["--crate-type=rlib", "--crate-name=testkit"]);
        compile(Path::new("fixture.rs"), &["--extern=testkit=libtestkit.rlib"]);
        folder.join("fixture")
    })
}

/// The fixture in one role, in a folder of its own.
struct Program {
    folder: TempDir,
    command: Command,
}

impl Program {
    fn new(role: &str, args: &[&str]) -> Program {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new(fixture());
        command.current_dir(&folder).env("ROLE", role).args(args);
        Program { folder, command }
    }

    fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Program {
        fs::write(self.folder.path().join(name), bytes).unwrap();
        self
    }

    fn replaying(mut self, values: &[i64]) -> Program {
        self.command.env("TESTKIT_REPLAY", "replay");
        self.file("replay", values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
    }

    /// The exit status, and stdout followed by stderr.
    fn run(&mut self, stdin: &str) -> (i32, String) {
        let path = self.folder.path().join("stdin");
        fs::write(&path, stdin).unwrap();
        let output = self.command.stdin(fs::File::open(path).unwrap()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text.trim_end().to_owned())
    }

    /// What `run` prints, and the numbers recorded meanwhile.
    fn record(&mut self) -> (String, Vec<i64>) {
        self.command.env("TESTKIT_RECORD", "record");
        let (_, text) = self.run("");
        let bytes = fs::read(self.folder.path().join("record")).unwrap();
        (text, bytes.chunks(8).map(|bytes| i64::from_le_bytes(bytes.try_into().unwrap())).collect())
    }
}

fn check(role: &str, input: &str, output: &str, answer: &str) -> (i32, String) {
    let program = Program::new(role, &["in", "out", "ans"]);
    program.file("in", input).file("out", output).file("ans", answer).run("")
}

fn interactor() -> Program {
    Program::new("interactor", &["in", "log"]).file("in", "7\n")
}

#[test]
fn wrong_arguments_get_the_usage() {
    for args in [&[][..], &["1"], &["1", "0"], &["1", "101"], &["x", "5"], &["1", "5", "5", "5"]] {
        for role in ["generator", "checker"] {
            let (status, text) = Program::new(role, args).run("");
            assert!(status == 3 && text.starts_with(&format!("usage: {role} ")), "{text}");
        }
    }
}

#[test]
fn an_impossible_draw_names_the_generators_line() {
    let (status, text) = Program::new("empty-range", &["1", "1"]).run("");
    assert!(status == 3 && text.starts_with("fixture.rs:") && text.ends_with("is empty"), "{text}");
}

#[test]
fn recording_changes_no_draw_and_replaces_an_old_record() {
    let mut program = Program::new("two-sources", &["5", "9"]).file("record", [1; 500]);
    let (_, plain) = program.run("");
    let (text, record) = program.record();
    assert_eq!((&text, record.len()), (&plain, 9));
    assert_eq!(text, record.iter().step_by(3).map(ToString::to_string).collect::<Vec<_>>().join(" "));
}

#[test]
fn a_replay_is_shared_clamped_and_continued_nearest_zero() {
    let (text, record) = Program::new("two-sources", &["5", "9"]).replaying(&[50, -4]).record();
    assert_eq!(text, "9 -4 -2");
    assert_eq!(record, [9, 1, 9, -4, -9, 9, -2, -9, -2]);
}

#[test]
fn a_rejection_loop_ends_after_100_000_draws_past_the_tape() {
    let mut program = Program::new("rejection-loop", &["1", "1"]).replaying(&[0, 0]);
    assert_eq!(program.run("").0, 3);
    assert_eq!(program.record().1.len(), 3 * 100_002);
}

#[test]
fn the_template_validator_takes_generated_input_and_nothing_after_it() {
    let (_, input) = Program::new("generator", &["1", "100"]).run("");
    let mut validator = Program::new("validator", &[]);
    assert_eq!(validator.run(&format!("{input}\n")), (0, String::new()));
    let refusal = r#"input line 2, column 1: expected the end of the input, got "5""#;
    assert_eq!(validator.run(&format!("{input}\n5\n")), (3, refusal.to_owned()));
}

#[test]
fn a_checker_blames_the_stream_at_fault() {
    assert_eq!(check("checker", "7", " 7 \r\n\n", ""), (0, String::new()));
    let wrong = "output line 2, column 2: expected 7, got 8";
    assert_eq!(check("checker", "7", "\n 8\n", ""), (1, wrong.to_owned()));
    assert_eq!(check("checker", "7", "", "").0, 1);
    assert_eq!(check("checker", "x", "7", "").0, 3);
    assert_eq!(check("early-accept", "", "YES", "").0, 3);
}

#[test]
fn extra_output_is_wrong_however_the_checker_accepts() {
    assert_eq!(check("checker", "7", "7 7", "").0, 1);
    assert_eq!(check("early-accept", "", "YES", "YES"), (0, "fine".to_owned()));
    assert_eq!(check("early-accept", "", "YES 1", "YES").0, 1);
}

#[test]
fn an_interactor_flushes_and_accepts_while_the_solution_still_runs() {
    let mut program = interactor();
    let mut child = program.command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let mut replies = child.stdin.take().unwrap();
    replies.write_all(line.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_solution_that_errs_or_leaves_the_dialogue_is_wrong() {
    assert_eq!(interactor().run("8\n").0, 1);
    assert_eq!(interactor().run("").0, 1);
}

#[test]
#[cfg(unix)]
fn a_solution_that_stops_reading_is_wrong() {
    use std::net::Shutdown;
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    let mut program = interactor();
    // Unlike a dropped pipe, this stays broken while another test's child briefly holds its other end.
    let (broken, _peer) = UnixStream::pair().unwrap();
    broken.shutdown(Shutdown::Write).unwrap();
    program.command.stdout(OwnedFd::from(broken));
    assert_eq!(
        program.run("7\n"),
        (1, "the solution stopped reading before the dialogue was over".to_owned())
    );
}
