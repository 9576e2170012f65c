//! Runs a program under gdb or lldb, on the user's terminal.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::execution::Invocation;
use super::tool::find_on_path;
use crate::base::{Error, Result, posix_word};

/// The function that every Rust panic passes through once its message is printed.
const ON_PANIC: &str = "rust_panic";

/// Python for gdb: from a stop in the function `{ON_PANIC}`, it goes up to the first frame outside the standard library.
const UP_FROM_PANIC: &str = "\
def up_from_panic(event):
    frame = gdb.newest_frame()
    if not (frame.name() or '').endswith('{ON_PANIC}'):
        return
    steps = 0
    while frame:
        source = frame.find_sal().symtab
        if source and not source.filename.startswith(('library/', '/rustc/', '/rust/')):
            return gdb.execute('frame %d' % steps)
        frame, steps = frame.older(), steps + 1
gdb.events.stop.connect(up_from_panic)
";

#[derive(Clone, Copy, PartialEq, Eq)]
enum DebuggerKind {
    Gdb,
    Lldb,
}

pub(crate) struct Debugger {
    program: PathBuf,
    dialect: DebuggerKind,
}

/// What a debugger is told before the user takes over.
pub(crate) struct DebugSession<'a> {
    pub(crate) program: &'a Invocation,
    pub(crate) stdin: Option<&'a Path>,
    /// The command that the program is started behind, if [`Debugger::can_wrap`].
    pub(crate) wrapper: Option<&'a [PathBuf; 3]>,
    /// `FILE:LINE`, or a function. With any, the program starts at once.
    pub(crate) breakpoints: &'a [String],
    /// For the debugger itself.
    pub(crate) arguments: &'a [String],
}

impl Debugger {
    /// The one called `name`, or else the system's usual one.
    pub(crate) fn find(name: Option<&Path>) -> Result<Self> {
        let usual = if cfg!(target_vendor = "apple") { ["lldb", "gdb"] } else { ["gdb", "lldb"] };
        let found = match name {
            Some(name) => find_on_path(name.as_os_str()),
            // Rust's wrapper shows a `Vec` or a `String` by its contents. It is there even when the debugger is not.
            None => usual.into_iter().find_map(|name| {
                let plain = find_on_path(OsStr::new(name))?;
                Some(find_on_path(OsStr::new(&format!("rust-{name}"))).unwrap_or(plain))
            }),
        };
        let program = found.ok_or_else(|| match name {
            Some(name) => Error::at(name, "no such debugger was found", "name gdb or lldb, or give its path"),
            None => Error::new("neither gdb nor lldb is installed", "install one, as with `apt install gdb`"),
        })?;
        let is_lldb = program.file_name().is_some_and(|name| name.to_string_lossy().contains("lldb"));
        Ok(Self { dialect: if is_lldb { DebuggerKind::Lldb } else { DebuggerKind::Gdb }, program })
    }

    pub(crate) fn can_wrap(&self) -> bool {
        self.dialect == DebuggerKind::Gdb
    }

    pub(crate) fn invocation(&self, session: &DebugSession<'_>) -> Invocation {
        let DebugSession { program, stdin, wrapper, breakpoints, arguments } = *session;
        let stdin = stdin.map(|path| posix_word(&path.to_string_lossy()));
        let mut commands = Vec::new();
        match self.dialect {
            DebuggerKind::Gdb => {
                let words = program.arguments.iter().map(|word| posix_word(&word.to_string_lossy()));
                let words: Vec<String> = words.chain(stdin.map(|path| format!("< {path}"))).collect();
                commands.push(format!("set args {}", words.join(" ")));
                let wrapper =
                    wrapper.map(|words| words.each_ref().map(|word| posix_word(&word.to_string_lossy())));
                commands.extend(wrapper.map(|words| format!("set exec-wrapper {}", words.join(" "))));
                commands.extend(breakpoints.iter().map(|place| format!("break {place}")));
                // gdb 18 no longer finds it by its last name alone.
                commands.push(format!("break std::panicking::{ON_PANIC}"));
                // A gdb may have been built without Python, but Rust's wrapper needs it anyway.
                if self.program.ends_with("rust-gdb") {
                    commands
                        .push(format!("python exec({:?})", UP_FROM_PANIC.replace("{ON_PANIC}", ON_PANIC)));
                }
            }
            DebuggerKind::Lldb => {
                commands.extend(stdin.map(|path| format!("settings set target.input-path {path}")));
                commands.extend(breakpoints.iter().map(|place| format!("b {place}")));
                commands.push(format!("b {ON_PANIC}"));
            }
        }
        if !breakpoints.is_empty() {
            commands.push("run".to_owned());
        }

        let debugger =
            Invocation { variables: program.variables.clone(), ..Invocation::new(self.program.clone()) };
        let each = |flag: &'static str| commands.iter().flat_map(move |command| [flag, command]);
        match self.dialect {
            DebuggerKind::Gdb => debugger
                .arguments(["-q"])
                .arguments(each("-ex"))
                .arguments(arguments)
                .arguments([&program.program]),
            DebuggerKind::Lldb => debugger
                .arguments(each("-o"))
                .arguments(arguments)
                .arguments([OsStr::new("--"), &program.program])
                .arguments(&program.arguments),
        }
    }
}
