//! The files that a compiler or an interpreter needs for itself, wherever it is installed.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::base::{Data, RealPath, open_regular};
use crate::process::{Access, find_on_path};

/// Folders of programs. The folder above one is what they were installed into.
const OF_PROGRAMS: [&str; 3] = ["bin", "sbin", "shims"];
/// Folders that programs are installed into, and that hold credentials too.
const SHARED: [&str; 2] = [".local", ".cargo"];
/// What is a toolchain's in such a folder.
const PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];
/// How much of a script is searched for the programs that it starts.
const SEARCHED: usize = 8 << 10;

/// Lets `access` run `programs`, and what those of them that are scripts start.
pub(super) fn allow_toolchains(access: &mut Access, programs: impl IntoIterator<Item = PathBuf>) {
    let mut programs = Vec::from_iter(programs);
    programs.extend(programs.iter().flat_map(|program| started_by(program)).collect::<Vec<_>>());
    let real: Vec<PathBuf> = programs.iter().filter_map(|program| program.real_path().ok()).collect();
    let mut files: Vec<PathBuf> =
        programs.iter().chain(&real).flat_map(|program| installation(program, access)).collect();
    files.sort();
    files.dedup();
    access.read(files);
}

/// The start of what follows `#!`, if `program` is a script.
fn script_text(program: &Path) -> Option<String> {
    let start = open_regular(program).and_then(|file| file.slice(0, SEARCHED)).ok()?;
    Some(String::from_utf8_lossy(start.strip_prefix(b"#!")?).into_owned())
}

/// The interpreter of a script, and the programs that it names.
fn started_by(script: &Path) -> Vec<PathBuf> {
    let Some(text) = script_text(script) else { return Vec::new() };
    let text = text.replace("$HOME", "~").replace("${HOME}", "~");
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let words: Vec<&str> = rest.split([' ', '\t', '\n', '"', '\'', '=']).collect();
    let paths = words.iter().filter(|word| word.starts_with(['/', '~']));
    let executed = words.windows(2).filter(|pair| pair[0] == "exec").map(|pair| &pair[1]);
    let find = |word: &str| match word.strip_prefix("~/") {
        Some(path) => find_on_path(std::env::home_dir()?.join(path).as_os_str()),
        None => find_on_path(OsStr::new(word)),
    };
    first.split_whitespace().chain(paths.chain(executed).copied()).filter_map(find).collect()
}

/// Whether `program` is a link or a script in a `folder` of the user's own things, and not of a toolchain's.
fn is_guest(program: &Path, folder: &Path) -> bool {
    let has = |name: &&str| folder.join(name).exists();
    let is_toolchain = has(&"shims") || ["lib", "lib64", "libexec", "share"].iter().any(has) && !has(&".git");
    !is_toolchain && (program.is_symlink() || script_text(program).is_some())
}

/// What was installed with `program`, as far as that holds nothing private.
fn installation(program: &Path, access: &Access) -> Vec<PathBuf> {
    let is_among = |folder: &Path, names: &[&str]| names.iter().any(|name| folder.ends_with(name));
    let folder = program.parent().unwrap_or(program);
    let mut files = match folder.parent().filter(|_| is_among(folder, &OF_PROGRAMS)) {
        Some(prefix)
            if access.would_expose(prefix) || is_among(prefix, &SHARED) || is_guest(program, prefix) =>
        {
            PARTS.map(|part| prefix.join(part)).into()
        }
        None if is_guest(program, folder) => Vec::new(),
        prefix => vec![prefix.unwrap_or(folder).to_owned()],
    };
    files.retain(|folder| !access.would_expose(folder));
    if !files.iter().any(|folder| program.starts_with(folder)) {
        files.push(program.to_owned());
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_toolchain_comes_whole_unless_it_shares_its_folder() {
        let access = Access::without(["/home/me", "/home/me/contest"]);
        let of = |program: &str| installation(&Path::new("/home/me").join(program), &access);
        let in_home =
            |names: &[&str]| names.iter().map(|name| Path::new("/home/me").join(name)).collect::<Vec<_>>();
        assert_eq!(of(".pyenv/shims/python3"), in_home(&[".pyenv"]));
        assert_eq!(of("apps/jdk-21/bin/java"), in_home(&["apps/jdk-21"]));
        assert_eq!(of("zig-0.15/zig"), in_home(&["zig-0.15"]));
        assert_eq!(of("bin/pypy"), in_home(&PARTS));
        assert_eq!(of(".cargo/bin/rustc")[..2], in_home(&[".cargo/bin", ".cargo/lib"]));
        assert_eq!(of("contest/run.sh"), in_home(&["contest/run.sh"]));
        assert_eq!(of("lua"), in_home(&["lua"]));
    }
}
