//! The user's editor.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use crate::base::{Error, IoContext, Result, variable};
use crate::process::{USUAL_EDITOR, command_words, find_on_path};

/// The problems of a contest arrive one by one, and are opened together once none has come for this long.
const LULL: Duration = Duration::from_millis(700);

/// Runs `$VISUAL` or `$EDITOR` on `paths`, and waits for it.
pub(super) fn edit(paths: &[PathBuf]) -> Result<()> {
    let editor = variable("VISUAL").or_else(|| variable("EDITOR")).unwrap_or_else(|| USUAL_EDITOR.into());
    let mut words = command_words(editor.as_os_str()).into_iter().chain(paths.iter().map(OsString::from));
    let name = words.next().unwrap_or_default();
    // By its name alone, Windows would not find a batch file, such as VS Code's `code`.
    let program = find_on_path(&name).map_or(name, OsString::from);
    let ended = duct::cmd(program, words).unchecked().run().doing("start the editor")?;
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
