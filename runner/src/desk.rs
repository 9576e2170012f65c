//! Asking the user, and reaching their clipboard and browser.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use base64::Engine as _;
use cpjudge::{Cancel, Desk, Screen};

use crate::context::variable;
use crate::terminal::Terminal;

const LOOK: Duration = Duration::from_millis(10);
/// A clipboard tool that takes longer has no display to talk to. A browser that takes longer is open.
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct UserDesk<'a> {
    pub(crate) terminal: &'a mut Terminal,
    /// Whether the user has said yes beforehand.
    pub(crate) agreed: bool,
    pub(crate) can_ask: bool,
    pub(crate) cancel: Cancel,
}

fn is_remote() -> bool {
    variable("SSH_CONNECTION").or_else(|| variable("SSH_TTY")).is_some()
}

/// Starts a program that may outlive `judge`, as one that holds the clipboard must. Says whether
/// it succeeded, or nothing if it is still running.
fn start(command: &duct::Expression) -> Option<bool> {
    let detached = command.stdout_null().stderr_null().unchecked().before_spawn(|command| {
        command.process_group(0);
        Ok(())
    });
    let Ok(handle) = detached.start() else { return Some(false) };
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        match handle.try_wait() {
            Ok(None) => std::thread::sleep(LOOK),
            ended => {
                return Some(ended.is_ok_and(|ended| ended.is_some_and(|output| output.status.success())));
            }
        }
    }
    None
}

fn pipe_to(words: &[&str], text: &str) -> bool {
    // A file, since a pipe would need a thread that waits for a tool that lives on.
    let input = tempfile::tempfile()
        .and_then(|file| std::os::unix::fs::FileExt::write_all_at(&file, text.as_bytes(), 0).map(|()| file));
    input.is_ok_and(|input| start(&duct::cmd(words[0], &words[1..]).stdin_file(input)) == Some(true))
}

impl Desk for UserDesk<'_> {
    fn confirm(&mut self, question: &str) -> bool {
        if self.agreed {
            return true;
        } else if !self.can_ask {
            self.warn("there is no terminal to ask on; add --yes to go on without asking\n");
            return false;
        }
        // A key that was pressed while the tests ran is no answer.
        let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
        self.warn(&format!("{question} [y/N] "));
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut line = String::new();
            let _ = io::stdin().read_line(&mut line);
            sender.send(line)
        });
        let mut line = None;
        while line.is_none() && self.cancel.check().is_ok() {
            line = receiver.recv_timeout(LOOK).ok();
        }
        let line = line.unwrap_or_default();
        // Ctrl-C and Ctrl-D leave the cursor behind the question.
        if !line.ends_with('\n') {
            self.warn("\n");
        }
        ["y", "yes"].contains(&line.trim().to_lowercase().as_str())
    }

    fn copy(&mut self, text: &str) -> Option<String> {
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
        if !is_remote() && tools.iter().any(|tool| keeps_text(tool) && pipe_to(tool, text)) {
            return Some("to the clipboard".to_owned());
        }
        // OSC 52 asks the terminal to do it, and gets no reply. Inside tmux, only tmux may ask.
        let through_tmux = variable("TMUX").is_some() && pipe_to(&["tmux", "load-buffer", "-w", "-"], text);
        let request = format!("\x1b]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(text));
        let asked = through_tmux
            || File::options()
                .write(true)
                .open("/dev/tty")
                .and_then(|mut terminal| terminal.write_all(request.as_bytes()))
                .is_ok();
        asked.then(|| "through the terminal, if it allows that (OSC 52)".to_owned())
    }

    fn open(&mut self, url: &str) -> bool {
        let command = match variable("BROWSER") {
            // The variable may hold arguments too, so a shell reads it; the address reaches the browser untouched.
            Some(browser) => duct::cmd!("sh", "-c", format!("{} \"$1\"", browser.display()), "sh", url),
            None if is_remote() => return false,
            None if variable("WSL_DISTRO_NAME").is_some() => {
                // Not every distribution has `wslview`.
                if start(&duct::cmd!("wslview", url).stdin_null()) != Some(false) {
                    return true;
                }
                duct::cmd!("rundll32.exe", "url.dll,FileProtocolHandler", url)
            }
            None if cfg!(target_os = "macos") => duct::cmd!("open", url),
            None if variable("DISPLAY").or_else(|| variable("WAYLAND_DISPLAY")).is_some() => {
                duct::cmd!("xdg-open", url)
            }
            None => return false,
        };
        start(&command.stdin_null()) != Some(false)
    }
}

impl Screen for UserDesk<'_> {
    fn print(&mut self, text: &str) {
        self.terminal.print(text);
    }

    fn warn(&mut self, text: &str) {
        self.terminal.warn(text);
    }

    fn progress(&mut self, text: &str) {
        self.terminal.progress(text);
    }
}
