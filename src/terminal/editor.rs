//! The user's editor.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use crate::base::{Error, IoContext, Result, variable};

/// The problems of a contest arrive one by one, and are opened together once none has come for this long.
const LULL: Duration = Duration::from_millis(700);

/// Runs `$VISUAL` or `$EDITOR` on `paths`, and waits for it.
pub(super) fn edit(paths: &[PathBuf]) -> Result<()> {
    let editor = variable("VISUAL").or_else(|| variable("EDITOR")).unwrap_or_else(|| "vi".into());
    // The variable may hold arguments too, so a shell reads it; the paths reach the editor untouched.
    let mut script = editor.clone().into_os_string();
    script.push(" \"$@\"");
    let words = ["-c".into(), script, "sh".into()].into_iter().chain(paths.iter().map(OsString::from));
    let ended = duct::cmd("sh", words).unchecked().run().doing("start a shell for the editor")?;
    if !ended.status.success() {
        return Err(Error::new(
            format!("the editor {editor:?} failed ({})", ended.status),
            "check VISUAL and EDITOR",
        ));
    }
    Ok(())
}

pub(super) fn next_batch(arrivals: &Receiver<PathBuf>) -> Option<Vec<PathBuf>> {
    let first = arrivals.recv().ok()?;
    Some([first].into_iter().chain(std::iter::from_fn(|| arrivals.recv_timeout(LULL).ok())).collect())
}
