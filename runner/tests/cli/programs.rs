//! Stand-ins for the programs that `judge` starts. They are in Rust, since Windows has no shell for scripts.

use std::env::consts::EXE_SUFFIX;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};

use crate::sandbox::{Ran, Sandbox};

/// What each of them may use.
const PRELUDE: &str = r#"
use std::{env, fs, io::Write, path::Path, process::{Command, exit}};

fn append(file: impl AsRef<Path>, line: &str) {
    let mut file = fs::File::options().append(true).create(true).open(file).unwrap();
    file.write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// Letter case counts, also where the disk ignores it.
fn wait_while_there(name: &str) {
    while fs::read_dir(".").unwrap().flatten().any(|file| file.file_name() == name) { std::thread::sleep(std::time::Duration::from_millis(20)) }
}

/// The file `name` in the sandbox, for a program in its `bin`.
fn in_sandbox(name: &str) -> std::path::PathBuf {
    env::current_exe().unwrap().parent().unwrap().with_file_name(name)
}

/// Windows would look beside this program first.
fn real(name: &str, words: &[String]) -> Command {
    let folders = env::var_os("PATH").unwrap();
    let mut paths = env::split_paths(&folders).map(|folder| folder.join(name.to_owned() + env::consts::EXE_SUFFIX));
    let mut command = Command::new(paths.find(|path| path.is_file()).unwrap());
    command.args(words);
    command
}

fn hand_over(name: &str, words: &[String]) -> ! {
    #[cfg(unix)]
    panic!("{}", std::os::unix::process::CommandExt::exec(&mut real(name, words)));
    exit(real(name, words).status().unwrap().code().unwrap())
}
"#;

/// A process can send Ctrl-C only to its own console, and then gets it too.
const CTRL_C: &str = r#"
    extern "system" {
        fn FreeConsole() -> i32;
        fn AttachConsole(process: u32) -> i32;
        fn SetConsoleCtrlHandler(handler: usize, is_added: i32) -> i32;
        fn GenerateConsoleCtrlEvent(event: u32, group: u32) -> i32;
    }
    unsafe {
        FreeConsole();
        assert!(AttachConsole(words[0].parse().unwrap()) != 0);
        assert!(SetConsoleCtrlHandler(0, 1) != 0 && GenerateConsoleCtrlEvent(0, 0) != 0);
    }"#;

/// The program whose `main` is `body`, which has its arguments as `words`. It is compiled once for all tests.
fn compiled(body: &str) -> PathBuf {
    static COMPILING: Mutex<()> = Mutex::new(());
    let source = format!(
        "{PRELUDE}fn main() {{ let mut words: Vec<String> = env::args().skip(1).collect();\n{body}\n}}"
    );
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    let folder = std::path::absolute(Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs")).unwrap();
    let program = folder.join(format!("{:x}{EXE_SUFFIX}", hasher.finish()));
    let _turn = COMPILING.lock().unwrap_or_else(PoisonError::into_inner);
    if !program.exists() {
        std::fs::create_dir_all(&folder).unwrap();
        let draft = tempfile::tempdir_in(&folder).unwrap();
        std::fs::write(draft.path().join("main.rs"), source).unwrap();
        let flags = ["--edition=2021", "-Awarnings", "-Cstrip=symbols", "main.rs"];
        Ran::of(Command::new("rustc").args(flags).current_dir(&draft)).exits(0);
        std::fs::rename(draft.path().join(format!("main{EXE_SUFFIX}")), &program).unwrap();
    }
    program
}

/// Presses Ctrl-C for a `judge` that [`Sandbox::command`] started.
pub(crate) fn interrupt(judge: &Child) {
    let mut sender = Command::new(if cfg!(windows) { compiled(CTRL_C) } else { "kill".into() });
    Ran::of(sender.args(cfg!(unix).then_some("-INT")).arg(judge.id().to_string())).exits(0);
}

impl Sandbox {
    /// Makes the program `bin/NAME`, whose `main` is `body`, and returns its path.
    pub(crate) fn program(&self, name: &str, body: &str) -> PathBuf {
        self.install(&compiled(body), &format!("bin/{name}{EXE_SUFFIX}"))
    }

    /// A browser for [`Self::opened`].
    pub(crate) fn browser(&self) -> PathBuf {
        self.program("browser", r#"fs::write(in_sandbox("opened"), words.join("\n") + "\n").unwrap()"#)
    }

    /// A `rustc`, and beside it a `cargo` that adds a line to `log` whenever it runs.
    pub(crate) fn rustc_with_logging_cargo(&self) -> PathBuf {
        self.program("cargo", r#"append(in_sandbox("log"), ""); hand_over("cargo", &words)"#);
        self.program("rustc", r#"hand_over("rustc", &words)"#)
    }
}
