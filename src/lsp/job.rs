//! One command, run for the editor: its events go there, and its questions are asked there.

use std::path::Path;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::json;

use super::action::EditorAction;
use super::client::LspClient;
use super::protocol::{Severity, uri_of};
use super::reporter::LspReporter;
use super::solution::EditorFile;
use crate::base::{Cancel, Result, contain_panic, name_of, with_slashes};
use crate::commands::Context;
use crate::events::{Event, Sink, User};
use crate::model::Status;
use crate::terminal::copy_to_clipboard;

const YES: &str = "Yes";
/// How often a file that the user writes in is looked at. A save is over once two looks agree.
const LOOK: Duration = Duration::from_millis(100);

struct EditorJob<'a> {
    client: &'a LspClient,
    reporter: Mutex<LspReporter<'a>>,
    cancel: &'a Cancel,
}

/// `when_over` is called before the editor hears of the end, and so before it can ask for the same again.
pub(super) fn run(
    action: EditorAction,
    file: &EditorFile,
    client: &LspClient,
    context: &Context<'_>,
    cancel: &Cancel,
    when_over: impl FnOnce(),
) -> Status {
    let job = &EditorJob { client, reporter: Mutex::new(LspReporter::new(client, file)), cancel };
    let mut context = context.until(cancel.clone()).telling(job);
    (context.user, context.current) = (job, file.current.clone());
    let status = context.conclude(contain_panic(|| action.command(file, client.wants_events).run(&context)));
    when_over();
    context.emit(Event::Finished { status });
    status
}

impl Sink for EditorJob<'_> {
    fn emit(&self, event: Event<'_>) {
        self.reporter.lock().report(&event);
    }
}

impl User for EditorJob<'_> {
    fn confirm(&self, question: &str, cancel: &Cancel) -> bool {
        let message = format!("{}\n{question}", self.reporter.lock().last_result);
        // The answer that a stray Enter gives comes first.
        let params = json!({"type": Severity::Warning, "message": message, "actions": [{"title": "No"}, {"title": YES}]});
        self.client.ask("window/showMessageRequest", params, cancel)["title"] == YES
    }

    fn copy(&self, text: &str) -> Option<&'static str> {
        copy_to_clipboard(text)
    }

    fn open(&self, url: &str) -> bool {
        self.client.open(url, self.cancel)
    }

    /// Editors tell a server only of files in its own languages, so the save is seen on the disk.
    fn edit(&self, file: &Path) -> Result<()> {
        let look = || file.metadata().and_then(|facts| Ok((facts.modified()?, facts.len()))).ok();
        let unsaved = look();
        let is_open = uri_of(file).is_some_and(|uri| self.client.open(&uri, self.cancel));
        let place = if is_open { name_of(file) } else { with_slashes(file).into_owned() };
        self.client.show(Severity::Information, &format!("write in {place}, and save it to go on"));
        let mut last = unsaved;
        loop {
            self.cancel.sleep(LOOK)?;
            let now = look();
            if std::mem::replace(&mut last, now) == now && now.is_some() && now != unsaved {
                return Ok(());
            }
        }
    }
}
