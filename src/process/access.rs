//! What a confined program may read, besides the system's own files.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::{RealPath, is_hidden, settings_folder, variable};

/// Every path is absolute. They are kept as `OsString`s, which reach a launcher even if they are not UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Access {
    pub(super) readable: Vec<OsString>,
    pub(super) listable: Vec<OsString>,
    private: Vec<OsString>,
}

fn names(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> impl Iterator<Item = OsString> {
    paths.into_iter().map(|path| path.into().into_os_string())
}

/// Whether a program or a compiler says in `text` that the system refused it something.
pub(crate) fn tells_of_refusal(text: &str) -> bool {
    // How C, Rust, Python, Java and Node word `EACCES`.
    ["Permission denied", "PermissionDenied", "AccessDeniedException", "EACCES"]
        .iter()
        .any(|words| text.contains(words))
}

pub(crate) fn holds_home(folder: &Path) -> bool {
    std::env::home_dir().is_some_and(|home| home.starts_with(folder))
}

/// Whether `path` is, holds or lies in a place where credentials are kept. The home folder holds several.
pub(crate) fn reaches_credentials(path: &Path) -> bool {
    const IN_HOME: &str = ".kattisrc .netrc .ssh .gnupg .aws .git-credentials .config/gh .cargo/credentials.toml \
        .local/share/online-judge-tools .local/share/cargo-compete";
    let real = |path: &Path| path.real_path().unwrap_or_else(|_| path.to_owned());
    let home = std::env::home_dir().map(|home| real(&home));
    let in_home = home.iter().flat_map(|home| IN_HOME.split(' ').map(|name| home.join(name)));
    let path = real(path);
    let mut places = in_home.chain(settings_folder()).chain(variable("NETRC")).map(|place| real(&place));
    places.any(|place| place.starts_with(&path) || path.starts_with(&place))
}

/// The variables that look like credentials. A program that gets the others is kept from these.
pub(crate) fn credential_variables() -> impl Iterator<Item = OsString> {
    let variables = std::env::vars_os();
    variables
        .filter(|(name, value)| is_credential(&name.to_string_lossy(), &value.to_string_lossy()))
        .map(|(name, _)| name)
}

/// By its name, or by an address with a login in it, as a proxy or a database has.
fn is_credential(name: &str, value: &str) -> bool {
    const ANYWHERE: &str =
        "TOKEN SECRET PASSW PASSPHRASE SESSION COOKIE CREDENTIAL CSRF _KEY APIKEY AUTH WEBHOOK CLEARANCE";
    const AT_END: &str = "_PAT _PASS _PWD _PW _DSN _JWT";
    let name = name.to_uppercase();
    let has_login = |address: &str| address.split('/').next().is_some_and(|host| host.contains('@'));
    ANYWHERE.split(' ').any(|word| name.contains(word))
        || AT_END.split(' ').any(|word| name.ends_with(word))
        || value.split("://").skip(1).any(has_login)
}

impl Access {
    /// Access to nothing. The `private` folders stay closed even if they lie among the system's, as in `/opt`.
    pub(crate) fn without(private: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { private: names(private).collect(), ..Self::default() }
    }

    /// Adds files, and folders with all that they hold. A link stands for its target.
    pub(crate) fn read(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.readable.extend(names(paths));
    }

    /// Adds the names of what is in `folders`, which an interpreter needs to find a module.
    pub(crate) fn list(&mut self, folders: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.listable.extend(names(folders));
    }

    pub(crate) fn add(&mut self, more: Self) {
        self.readable.extend(more.readable);
        self.listable.extend(more.listable);
        self.private.extend(more.private);
    }

    /// Whether it lets `real`, a path without links, be read.
    pub(crate) fn holds(&self, real: &Path) -> bool {
        let mut own = self.readable.iter().map(Path::new);
        own.clone().any(|own| real.starts_with(own))
            || own.any(|own| own.real_path().is_ok_and(|own| real.starts_with(own)))
    }

    /// Whether `folder` is or holds a private one.
    pub(crate) fn would_expose(&self, folder: &Path) -> bool {
        self.private.iter().any(|private| Path::new(private).starts_with(folder))
    }

    /// `folder` itself, or else those of its parts that hold nothing private. Rules can only allow, so this
    /// is how something is left out. Hidden files and links beside it are left out with it.
    pub(crate) fn public_parts(&self, folder: &Path) -> Vec<PathBuf> {
        let private = self.private.iter().map(Path::new);
        let private: Vec<&Path> = private.filter(|path| path.starts_with(folder)).collect();
        let holders: HashSet<&Path> = private.iter().flat_map(|path| path.ancestors()).collect();
        let private = HashSet::<&Path>::from_iter(private);
        let (mut parts, mut unseen) = (Vec::new(), vec![folder.to_owned()]);
        while let Some(path) = unseen.pop() {
            if !holders.contains(&*path) {
                parts.push(path);
            } else if !private.contains(&*path) {
                let is_plain = |entry: &fs::DirEntry| {
                    !is_hidden(entry.file_name()) && entry.file_type().is_ok_and(|kind| !kind.is_symlink())
                };
                let entries = fs::read_dir(path).into_iter().flatten().flatten();
                unseen.extend(entries.filter(is_plain).map(|entry| entry.path()));
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_credential_is_told_by_its_name_or_its_value() {
        for (name, value) in [("gh_pat", ""), ("DB_PASS", ""), ("DATABASE_URL", "pg://me:x@db.example/a")] {
            assert!(is_credential(name, value), "{name}");
        }
        for (name, value) in
            [("PWD", "/a"), ("LIBRARY_PATH", "/opt/gcc@14"), ("MIRROR", "https://a.example/@b")]
        {
            assert!(!is_credential(name, value), "{name}");
        }
    }

    #[test]
    fn a_folder_is_split_only_on_the_way_to_what_is_private() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        for name in [".hidden", "a/deep", "tests/1.in", "tests/1.out", "tests/more/2.in"] {
            fs::create_dir_all(at(name)).unwrap();
        }
        let access = Access::without([at("tests/1.out")]);
        let mut parts = access.public_parts(folder.path());
        parts.sort();
        assert_eq!(parts, ["a", "tests/1.in", "tests/more"].map(at));
        assert_eq!(access.public_parts(&at("a")), [at("a")]);
        assert!(access.public_parts(&at("tests/1.out")).is_empty());
    }
}
