//! What is known about another language's compiler: which one it is, and which variables it heeds.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::stamp::stamp;
use crate::base::text::{Data, open_regular};
use crate::base::{Cancel, RealPath, Result};
use crate::process::{Linker, find_on_path, run_tool};

/// In an argument, this stands for the folder that the results go into.
pub(super) const OUT: &str = "{out}";
const VERSION_DEADLINE: Duration = Duration::from_secs(30);
/// The file among the results in which a compiler may list the headers that it read.
pub(super) const DEPENDENCIES: &str = "inputs.d";
/// Programs that pass for a compiler through a link, and then call the real one.
const GO_BETWEENS: [&str; 5] = ["ccache", "sccache", "distcc", "icecc", "mise"];

/// How the names of variables start that differ between two terminals, and mean nothing to a compiler.
const OF_THE_SESSION: &str = "PWD OLDPWD SHLVL TMPDIR TERM COLUMNS LINES TMUX STY WINDOW SSH_ XDG_SESSION DBUS_ \
    VSCODE_ KITTY_ WEZTERM_ ITERM_ GNOME_TERMINAL_ KONSOLE_ ALACRITTY_ JUDGE_CACHE_";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CompilerFamily {
    /// GCC and Clang.
    C,
    Java,
    Python,
    Unknown,
}

impl CompilerFamily {
    /// By the program's name, which may carry a target and a version, as `x86_64-linux-gnu-g++-13` does.
    pub(super) fn of(program: &Path) -> Self {
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_suffix(std::env::consts::EXE_SUFFIX).unwrap_or(&name);
        let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        match unversioned.rsplit('-').next() {
            Some("gcc" | "g++" | "cc" | "c++" | "clang" | "clang++") => Self::C,
            Some("javac") => Self::Java,
            Some("python" | "pypy") => Self::Python,
            _ => Self::Unknown,
        }
    }

    /// How the names of the variables start that its compilers heed, if that is known.
    fn variables(self) -> Option<&'static str> {
        match self {
            Self::C => Some(
                "PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH COMPILER_PATH GCC_ CCC_ CLANG_ LD_ \
                 LDEMULATION SOURCE_DATE_EPOCH SDKROOT DEVELOPER_DIR MACOSX_",
            ),
            Self::Java => Some("CLASSPATH JAVA_ JDK_ _JAVA_"),
            Self::Python => Some("PYTHON"),
            Self::Unknown => None,
        }
    }

    /// The arguments of a compile, changed so that a C compiler lists every header, the system's too.
    pub(super) fn listing(self, words: &[String]) -> Vec<String> {
        let mut words: Vec<String> =
            words.iter().map(|word| if word == "-MMD" { "-MD".into() } else { word.clone() }).collect();
        if self == Self::C {
            words.extend(["-MD".into(), "-MP".into(), "-MF".into(), format!("{OUT}/{DEPENDENCIES}")]);
        }
        words
    }
}

#[derive(Clone, Debug)]
pub(super) struct Compiler {
    pub(super) path: PathBuf,
    pub(super) family: CompilerFamily,
    /// Changes whenever the compiler does.
    pub(super) identity: String,
    /// Whether it is a script or the like in front of the real one.
    is_wrapper: bool,
}

impl Compiler {
    pub(super) fn examine(path: PathBuf, folder: &Path, cancel: &Cancel) -> Result<Self> {
        let is_script = open_regular(&path).and_then(|file| file.slice(0, 2)).is_ok_and(|head| head == b"#!");
        let real = path.real_path().unwrap_or_default();
        let is_wrapper = is_script || GO_BETWEENS.iter().any(|name| real.ends_with(name));
        let (family, mut identity) = (CompilerFamily::of(&path), stamp(&path));
        // A wrapper stays as it is when the compiler behind it changes.
        if is_wrapper && family != CompilerFamily::Unknown {
            let asked = run_tool(&duct::cmd(&path, ["--version"]).dir(folder), VERSION_DEADLINE, cancel);
            cancel.check()?;
            identity.extend(asked.map(|run| run.output));
        }
        Ok(Self { path, family, identity, is_wrapper })
    }

    /// Clang for Windows comes for either linker. Only the one for MinGW has a GCC, or a stand-in for one, beside it.
    pub(super) fn linker(&self) -> Linker {
        let is_clang =
            self.path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"clang"));
        let is_alone = || find_on_path(self.path.with_file_name("gcc").as_os_str()).is_none();
        if is_clang && is_alone() { Linker::MicrosoftBehindClang } else { Linker::Gnu }
    }

    /// The variables that are set and may bear on a compile. An unknown program may read any.
    pub(super) fn variables(&self) -> Vec<String> {
        let is_among = |name: &str, starts: &str| starts.split(' ').any(|start| name.starts_with(start));
        let heeded = self.family.variables().filter(|_| !self.is_wrapper);
        let matters = |name: &String| match heeded {
            Some(starts) => is_among(name, starts),
            None => name != "_" && !is_among(name, OF_THE_SESSION),
        };
        std::env::vars_os()
            .filter_map(|(name, _)| OsStr::to_str(&name).map(str::to_owned))
            .filter(matters)
            .collect()
    }
}
