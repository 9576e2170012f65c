//! The editor, as any thread of the server can talk to it.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{self, Sender};

use lsp_server::{Message, Notification, Request, RequestId, Response};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::protocol::{Initialize, LineDiagnostic, Severity};
use crate::base::Cancel;

/// Diagnostics, each with the address of its file.
pub(super) type Marks = Vec<(String, LineDiagnostic)>;

pub(super) fn send(message: impl Into<Message>) {
    // An editor that has gone closes stdin too, which ends the server.
    let _ = message.into().write(&mut io::stdout().lock());
}

pub(super) struct LspClient {
    /// Whether it shows results itself, from `judge/event`.
    pub(super) wants_events: bool,
    pub(super) shows_progress: bool,
    shows_documents: bool,
    requests: AtomicI32,
    waiting: Mutex<HashMap<RequestId, Sender<Value>>>,
    /// By the address of the solution that they are about.
    marks: Mutex<BTreeMap<String, Marks>>,
}

impl LspClient {
    pub(super) fn new(Initialize { capabilities, initialization_options, .. }: &Initialize) -> Self {
        Self {
            wants_events: initialization_options["events"] == true,
            shows_progress: capabilities["window"]["workDoneProgress"] == true,
            shows_documents: capabilities["window"]["showDocument"]["support"] == true,
            requests: AtomicI32::new(0),
            waiting: Mutex::default(),
            marks: Mutex::default(),
        }
    }

    pub(super) fn notify(&self, method: &str, params: Value) {
        send(Notification::new(method.to_owned(), params));
    }

    pub(super) fn show(&self, severity: Severity, message: &str) {
        self.notify("window/showMessage", json!({"type": severity, "message": message}));
    }

    pub(super) fn log(&self, message: &str) {
        self.notify("window/logMessage", json!({"type": Severity::Hint, "message": message}));
    }

    /// A number that no other call gives.
    pub(super) fn fresh_number(&self) -> i32 {
        self.requests.fetch_add(1, Ordering::Relaxed)
    }

    /// Sends a request whose answer does not matter.
    pub(super) fn tell(&self, method: &str, params: Value) {
        send(Request::new(self.fresh_number().into(), method.to_owned(), params));
    }

    /// The answer is null if the request fails or is cancelled.
    pub(super) fn ask(&self, method: &str, params: Value, cancel: &Cancel) -> Value {
        let (id, (sender, answer)) = (RequestId::from(self.fresh_number()), mpsc::channel());
        self.waiting.lock().insert(id.clone(), sender);
        send(Request::new(id, method.to_owned(), params));
        cancel.receive(&answer).unwrap_or_default().unwrap_or_default()
    }

    pub(super) fn take_answer(&self, Response { id, response_result }: Response) {
        if let Some(asker) = self.waiting.lock().remove(&id) {
            let _ = asker.send(response_result.unwrap_or_default());
        }
    }

    /// Has it open a file, or else a web page in the browser. Says whether it did.
    pub(super) fn open(&self, uri: &str, cancel: &Cancel) -> bool {
        let params = json!({"uri": uri, "external": !uri.starts_with("file:"), "takeFocus": true});
        self.shows_documents && self.ask("window/showDocument", params, cancel)["success"] == true
    }

    /// Replaces what is marked about the solution at `uri`. Several solutions may mark one file of a library.
    pub(super) fn mark(&self, uri: &str, marks: Marks) {
        let mut all = self.marks.lock();
        let old = all.insert(uri.to_owned(), marks).unwrap_or_default();
        let mut files: BTreeMap<&str, Vec<&LineDiagnostic>> = old
            .iter()
            .chain(&all[uri])
            .map(|(file, _)| &**file)
            .chain([uri])
            .map(|file| (file, Vec::new()))
            .collect();
        for (file, diagnostic) in all.values().flatten() {
            files.entry(file).and_modify(|known| known.push(diagnostic));
        }
        for (file, diagnostics) in files {
            self.notify("textDocument/publishDiagnostics", json!({"uri": file, "diagnostics": diagnostics}));
        }
    }

    pub(super) fn unmark(&self, uri: &str) {
        if self.marks.lock().contains_key(uri) {
            self.mark(uri, Marks::new());
        }
    }
}
