//! Where validators, checkers and interactors start, and how they accept.

use super::reader::{Origin, Reader};
use super::verdict::{Verdict, fail, reject};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The stream that must be at its end before the program may accept.
static TO_FINISH: OnceLock<Reader> = OnceLock::new();

/// Ends the program with status 0, as returning from a role's closure does.
///
/// A checker rejects instead if output is left unread, and a validator refuses unread input.
pub fn accept(message: impl Display) -> ! {
    finish_reading();
    Verdict::Accepted.exit(&message)
}

/// Ends a checker or an interactor with a score, as testlib's `quitp` does.
///
/// It is a fraction from 0 to 1, unless the problem asks for another kind of score. A checker rejects instead if
/// output is left unread.
pub fn score(value: f64, message: impl Display) -> ! {
    finish_reading();
    Verdict::Scored.exit(&format_args!("points {value:?} {message}"))
}

/// Which start of the solution on this case is being judged, from 1.
pub fn pass() -> u32 {
    std::env::var("JUDGE_PASS").ok().and_then(|number| number.parse().ok()).unwrap_or(1)
}

/// Accepts this pass, and has the solution started again. `input` gets a line break if it ends without one.
///
/// After a checker, the solution reads it. After an interactor, only [`pass_input`] does.
pub fn next_pass(input: impl Display) -> ! {
    finish_reading();
    let path = pass_path("JUDGE_PASS_FOLDER").join("nextpass.in");
    let input = input.to_string();
    let end = if input.ends_with('\n') { "" } else { "\n" };
    if let Err(error) = std::fs::write(&path, input + end) {
        fail(format!("cannot write {path:?}: {error}"));
    }
    Verdict::Accepted.exit(&"")
}

/// What the last pass gave to [`next_pass`]. In the first pass, it is the case's input.
pub fn pass_input() -> Reader {
    open(Origin::Input, &pass_path("JUDGE_PASS_INPUT"))
}

fn pass_path(variable: &str) -> PathBuf {
    match std::env::var_os(variable) {
        Some(path) => path.into(),
        None => fail("this problem has one pass; write `passes = 2` in problem.toml"),
    }
}

fn finish_reading() {
    if let Some(reader) = TO_FINISH.get() {
        reader.share().end();
    }
}

/// Runs a validator: `validate` reads stdin strictly, and the input is valid if nothing is left.
pub fn validator(validate: impl FnOnce(&mut Reader)) -> ! {
    let mut input = Reader::new(Origin::StrictInput, Box::new(io::stdin()));
    TO_FINISH.get_or_init(|| input.share());
    validate(&mut input);
    accept("")
}

/// Runs a checker called as `checker INPUT OUTPUT ANSWER`; `check` gets them in that order.
///
/// The output is accepted if `check` returns and only whitespace is left of it. The answer is empty
/// when the case has none.
pub fn checker(check: impl FnOnce(&mut Reader, &mut Reader, &mut Reader)) -> ! {
    let [input, output, answer] = &paths()[..] else { fail("usage: checker INPUT OUTPUT ANSWER") };
    let mut output = open(Origin::Output, output);
    TO_FINISH.get_or_init(|| output.share());
    check(&mut open(Origin::Input, input), &mut output, &mut open(Origin::Answer, answer));
    accept("")
}

/// Runs an interactor called as `interactor INPUT LOG [ANSWER]`.
///
/// `interact` gets the input, the solution, and the answer, which is empty when the case has none.
/// The solution is accepted if `interact` returns; what it prints after that is not read.
pub fn interactor(interact: impl FnOnce(&mut Reader, &mut Dialogue, &mut Reader)) -> ! {
    let paths = paths();
    let (input, log, mut answer) = match &paths[..] {
        [input, log] => (input, log, Reader::new(Origin::Answer, Box::new(io::empty()))),
        [input, log, answer] => (input, log, open(Origin::Answer, answer)),
        _ => fail("usage: interactor INPUT LOG [ANSWER]"),
    };
    let mut input = open(Origin::Input, input);
    let log =
        File::create(log).unwrap_or_else(|error| fail(format!("cannot create the log {log:?}: {error}")));
    let mut solution = Dialogue { output: Reader::new(Origin::Output, Box::new(io::stdin())), log };
    interact(&mut input, &mut solution, &mut answer);
    accept("")
}

/// An interactor's connection to the solution. It is also the [`Reader`] of what the solution says.
pub struct Dialogue {
    output: Reader,
    log: File,
}

impl Dialogue {
    /// Sends one line to the solution at once. Rejects a solution that has closed its input.
    pub fn send(&mut self, line: impl Display) {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(format!("{line}\n").as_bytes()).and_then(|()| stdout.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                reject("the solution stopped reading before the dialogue was over")
            }
            Err(error) => fail(format!("cannot write to the solution: {error}")),
        }
    }

    /// Adds one line to the log, which a checker, if there is one, gets as the output.
    pub fn log(&mut self, line: impl Display) {
        if let Err(error) = self.log.write_all(format!("{line}\n").as_bytes()) {
            fail(format!("cannot write to the log: {error}"));
        }
    }
}

impl Deref for Dialogue {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.output
    }
}

impl DerefMut for Dialogue {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.output
    }
}

fn paths() -> Vec<PathBuf> {
    std::env::args_os().skip(1).map(PathBuf::from).collect()
}

fn open(origin: Origin, path: &Path) -> Reader {
    match File::open(path) {
        Ok(file) => Reader::new(origin, Box::new(file)),
        Err(error) => fail(format!("cannot open the {} {path:?}: {error}", origin.name())),
    }
}
