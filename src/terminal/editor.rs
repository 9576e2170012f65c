//! The user's editor.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use crate::base::{Error, IoContext, Result, variable};
use crate::process::find_on_path;

/// The problems of a contest arrive one by one, and are opened together once none has come for this long.
const LULL: Duration = Duration::from_millis(700);

/// Runs `$VISUAL` or `$EDITOR` on `paths`, and waits for it.
pub(super) fn edit(paths: &[PathBuf]) -> Result<()> {
    let usual = if cfg!(windows) { "notepad" } else { "vi" };
    let editor = variable("VISUAL").or_else(|| variable("EDITOR")).unwrap_or_else(|| usual.into());
    let mut words = command(editor.as_os_str()).into_iter().chain(paths.iter().map(OsString::from));
    let program = words.next().unwrap_or_default();
    let ended = duct::cmd(program, words).unchecked().run().doing("start the editor")?;
    if !ended.status.success() {
        return Err(Error::new(
            format!("the editor {editor:?} failed ({})", ended.status),
            "check VISUAL and EDITOR",
        ));
    }
    Ok(())
}

/// The words that start `editor`, which may hold arguments too. Further words reach it untouched.
fn command(editor: &OsStr) -> Vec<OsString> {
    if cfg!(unix) {
        return vec![
            "sh".into(),
            "-c".into(),
            [editor, OsStr::new("\"$@\"")].join(OsStr::new(" ")),
            "sh".into(),
        ];
    }
    // Windows has no shell that would leave the paths alone.
    let text = editor.to_string_lossy();
    let (name, arguments) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"'),
        None => text.split_once(' ').filter(|_| find_on_path(editor).is_none()),
    }
    .unwrap_or((&text, ""));
    let program = find_on_path(OsStr::new(name)).map_or_else(|| name.into(), PathBuf::into_os_string);
    [program].into_iter().chain(arguments.split_whitespace().map(OsString::from)).collect()
}

pub(super) fn next_batch(arrivals: &Receiver<PathBuf>) -> Option<Vec<PathBuf>> {
    let first = arrivals.recv().ok()?;
    Some([first].into_iter().chain(std::iter::from_fn(|| arrivals.recv_timeout(LULL).ok())).collect())
}
