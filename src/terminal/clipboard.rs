//! The user's clipboard.

use std::io::{self, IsTerminal, Seek, Write};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;

use crate::base::{Cancel, variable};
use crate::process::{detached, set_clipboard};

/// A clipboard tool that takes longer has no display to talk to.
const PATIENCE: Duration = Duration::from_secs(2);

/// Whether the tool took `text`. It may leave a process behind, as one that holds the clipboard must.
fn pipe_to(words: &[&str], text: &str) -> bool {
    let run = || -> io::Result<bool> {
        // A file, since a pipe would need a thread that waits for a tool that lives on.
        let mut input = tempfile::tempfile()?;
        input.write_all(text.as_bytes()).and(input.rewind())?;
        let command =
            duct::cmd(words[0], &words[1..]).stdin_file(input).stdout_null().stderr_null().unchecked();
        let (tool, started) = (detached(&command).start()?, Instant::now());
        while tool.try_wait()?.is_none() && started.elapsed() < PATIENCE {
            std::thread::sleep(Cancel::POLL);
        }
        Ok(tool.try_wait()?.is_some_and(|output| output.status.success()))
    };
    run().unwrap_or(false)
}

/// Says how it went, unless there is no way to.
pub(crate) fn copy(text: &str) -> Option<&'static str> {
    let tools: [&[&str]; 5] = [
        &["wl-copy"],
        &["xclip", "-selection", "clipboard"],
        &["xsel", "--clipboard", "--input"],
        &["pbcopy"],
        &["clip.exe"],
    ];
    // `clip.exe` reads the console's code page, and would garble anything but ASCII.
    let keeps_text = |tool: &[&str]| tool != ["clip.exe"] || text.is_ascii();
    // Over SSH these would fill the clipboard of the wrong machine.
    let is_remote = variable("SSH_CONNECTION").or_else(|| variable("SSH_TTY")).is_some();
    if !is_remote && (tools.iter().any(|tool| keeps_text(tool) && pipe_to(tool, text)) || set_clipboard(text))
    {
        return Some("to the clipboard");
    }
    // OSC 52 asks the terminal to do it, and gets no reply. Inside tmux, only tmux may ask.
    let through_tmux = variable("TMUX").is_some() && pipe_to(&["tmux", "load-buffer", "-w", "-"], text);
    let ask = || crossterm::execute!(io::stderr(), CopyToClipboard::to_clipboard_from(text)).is_ok();
    (through_tmux || (io::stderr().is_terminal() && ask()))
        .then_some("through the terminal, if it allows that (OSC 52)")
}
