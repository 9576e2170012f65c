//! Whether a folder is the user's own, and what a package is denied in one that may not be.
//!
//! A contest's repository can bring a `judge.toml`, a library and a toolchain along with its packages, and nothing in
//! it can tell whose they are. So `judge init` says it, in the user's own folder of settings.

use std::mem::take;
use std::path::{Path, PathBuf};

use crate::base::{
    Error, IoContext, JUDGE_TOML, RealPath, Result, create_if_absent, make_private, settings_folder,
    shell_word, with_slashes,
};
use crate::formats::native::WorkspaceSettings;
use crate::process::holds_home;

/// The file whose presence says that `root` is the user's own.
fn mark(root: &Path) -> Option<PathBuf> {
    let name = blake3::hash(root.real_path().ok()?.as_os_str().as_encoded_bytes()).to_hex();
    Some(settings_folder()?.join("workspaces").join(&name[..32]))
}

pub(super) fn is_own(root: &Path) -> bool {
    holds_home(root) || mark(root).is_some_and(|mark| mark.is_file())
}

pub(crate) fn mark_as_own(root: &Path) -> Result<()> {
    let homeless = || Error::new("there is no home folder to note your workspace in", "set XDG_CONFIG_HOME");
    let mark = mark(root).ok_or_else(homeless)?;
    // Sign-ins will lie in the folder above.
    mark.parent().map_or(Ok(()), make_private).on("write", &mark)?;
    create_if_absent(&mark, &format!("{}\n", with_slashes(root))).map(drop)
}

/// Takes out of `settings` the commands, and the paths that `is_inside` refuses, and names their keys.
pub(super) fn withhold(
    settings: &mut WorkspaceSettings,
    is_inside: impl Fn(&PathBuf) -> bool,
) -> Vec<String> {
    let drop_outer = |paths: &mut Vec<PathBuf>| paths.extract_if(.., |path| !is_inside(path)).count() > 0;
    settings.shared.site.take_if(|site| settings.profiles.contains_key(site));
    let keys = [
        ("readable", drop_outer(&mut settings.readable)),
        ("include", drop_outer(&mut settings.include)),
        ("languages", !take(&mut settings.languages).is_empty()),
        ("profiles", !take(&mut settings.profiles).is_empty()),
    ];
    keys.iter().filter(|(_, was_set)| *was_set).map(|(key, _)| format!("`{key}` in {JUDGE_TOML}")).collect()
}

/// What to say of the `things` in `root` that a package does not get, if there are any.
pub(super) fn withheld_note(things: &[String], root: &Path) -> Option<String> {
    let (things, root) = (things.join(", "), shell_word(&with_slashes(root)));
    let remedy = format!("if you wrote that yourself, run `judge init {root}` once");
    (!things.is_empty())
        .then(|| format!("not used, since it may have come with the package: {things}; {remedy}"))
}
