//! This process's environment variables.

use std::path::PathBuf;

/// One that is empty counts as not set.
pub(crate) fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The user's own folder of settings, which holds their sign-ins. A relative path would lead into the workspace.
pub(crate) fn settings_folder() -> Option<PathBuf> {
    let places = [variable("XDG_CONFIG_HOME"), std::env::home_dir().map(|home| home.join(".config"))];
    Some(places.into_iter().flatten().find(|folder| folder.is_absolute())?.join("cpjudge"))
}
