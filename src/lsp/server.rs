//! Reads the editor's messages, and starts the work that they call for.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Scope;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::action::{ACTION_KIND, EditorAction, OFFERED, code_actions};
use super::client::{LspClient, send};
use super::job;
use super::protocol::{AboutDocument, ExecuteCommand, Initialize, Severity, path_of};
use super::solution::{EditorFile, saved_text};
use super::typing::Typing;
use crate::base::{Cancel, IoContext, RealPath, Result};
use crate::commands::Context;
use crate::model::Status;

/// The messages on stdin.
struct EditorMessages<'a> {
    /// None says that stdin has ended, or that the flag is raised.
    messages: Receiver<Option<io::Result<Message>>>,
    cancel: &'a Cancel,
}

impl<'a> EditorMessages<'a> {
    /// Reads on another thread, since a read that blocks cannot notice a signal.
    fn open(cancel: &'a Cancel) -> Self {
        let (sender, messages) = mpsc::channel();
        let (waker, flag) = (sender.clone(), cancel.clone());
        let read = || Message::read(&mut io::stdin().lock()).transpose();
        std::thread::spawn(move || {
            std::iter::from_fn(read).map(Some).chain([None]).try_for_each(|message| sender.send(message).ok())
        });
        std::thread::spawn(move || {
            flag.wait();
            waker.send(None).is_ok()
        });
        Self { messages, cancel }
    }

    /// None once the editor has said `exit`, or has gone.
    fn next(&self) -> Result<Option<Message>> {
        let message = self.messages.recv().unwrap_or_default();
        self.cancel.check()?;
        let message = message.transpose().doing("read the editor's message");
        let message = message.map_err(|error| error.with_remedy("`judge lsp` is for an editor to start"))?;
        Ok(message.filter(|message| !matches!(message, Message::Notification(last) if last.method == "exit")))
    }
}

/// Why a request cannot be answered.
type RequestFault = (ErrorCode, String);

fn respond(request: &Request, answer: std::result::Result<Value, RequestFault>) {
    send(match answer {
        Ok(value) => Response::new_ok(request.id.clone(), value),
        Err((code, message)) => Response::new_err(request.id.clone(), code as i32, message),
    });
}

fn parameters<T: serde::de::DeserializeOwned>(params: &Value) -> std::result::Result<T, RequestFault> {
    T::deserialize(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

/// Answers `initialize`, and gives what it said.
fn handshake(inbox: &EditorMessages<'_>) -> Result<Option<Initialize>> {
    while let Some(message) = inbox.next()? {
        let Message::Request(request) = message else { continue };
        let given = match &*request.method {
            "initialize" => parameters(&request.params),
            _ => Err((ErrorCode::ServerNotInitialized, "`initialize` has to come first".to_owned())),
        };
        let capabilities = json!({
            "textDocumentSync": {"openClose": true, "change": 1, "save": true},
            "codeActionProvider": {"codeActionKinds": [ACTION_KIND]},
            "executeCommandProvider": {"commands": OFFERED.map(|(_, command, _)| command)},
        });
        let about = json!({"name": "judge", "version": env!("CARGO_PKG_VERSION")});
        let answer = json!({"capabilities": capabilities, "serverInfo": about});
        respond(&request, given.as_ref().map(|_| answer).map_err(Clone::clone));
        if given.is_ok() {
            return Ok(given.ok());
        }
    }
    Ok(None)
}

pub(super) fn serve(context: &Context<'_>) -> Result<Status> {
    let inbox = &EditorMessages::open(&context.cancel);
    let Some(given) = handshake(inbox)? else { return Ok(Status::Failed) };
    let folders = given.workspace_folders.iter().flatten().map(|folder| &folder.uri).chain(&given.root_uri);
    let mut roots: Vec<PathBuf> = folders.filter_map(|uri| path_of(uri)?.real_path().ok()).collect();
    roots.extend(roots.is_empty().then(|| context.current.clone()));
    let (client, context) = (&LspClient::new(&given), &context.until(context.cancel.child()));
    std::thread::scope(|scope| {
        let (queue, queued) = mpsc::channel::<Work>();
        let typing = Typing::start(scope, context);
        let compiler = typing.clone();
        scope.spawn(move || {
            for work in queued {
                compiler.make_way();
                work.run(client, context);
            }
        });
        let (texts, queued, waiting) = (HashMap::new(), Vec::new(), Vec::new());
        let mut server = LspServer { scope, client, context, roots, texts, typing, queue, queued, waiting };
        let ended = server.listen(inbox);
        context.cancel.cancel();
        ended
    })
}

#[derive(Clone)]
struct Work {
    action: EditorAction,
    file: EditorFile,
    cancel: Cancel,
    is_over: Arc<AtomicBool>,
}

impl Work {
    fn run(&self, client: &LspClient, context: &Context<'_>) -> Option<Status> {
        let when_over = || self.is_over.store(true, Ordering::SeqCst);
        (!self.cancel.is_cancelled())
            .then(|| job::run(self.action, &self.file, client, context, &self.cancel, when_over))
    }
}

struct LspServer<'scope, 'a> {
    scope: &'scope Scope<'scope, 'a>,
    client: &'a LspClient,
    context: &'a Context<'a>,
    roots: Vec<PathBuf>,
    /// What the editor holds of each file that has changed since it was last saved, by its address.
    texts: HashMap<String, String>,
    typing: Typing,
    /// Runs one command after another, so that they do not slow each other down or mix their events.
    queue: Sender<Work>,
    /// What has gone into the queue and is still wanted. It may have ended.
    queued: Vec<Work>,
    /// What waits for the user or a site, on threads of its own.
    waiting: Vec<Work>,
}

impl LspServer<'_, '_> {
    fn listen(&mut self, inbox: &EditorMessages<'_>) -> Result<Status> {
        while let Some(message) = inbox.next()? {
            match message {
                Message::Request(request) => {
                    let answer = self.answer(&request);
                    respond(&request, answer);
                }
                Message::Notification(notification) => _ = self.hear(&notification),
                Message::Response(response) => self.client.take_answer(response),
            }
        }
        // The protocol wants 1 of a server that ends without `shutdown`.
        Ok(if self.context.cancel.is_cancelled() { Status::Passed } else { Status::Failed })
    }

    fn solution(&self, uri: &str) -> Option<EditorFile> {
        EditorFile::at(uri, &self.roots).filter(EditorFile::is_solution)
    }

    fn answer(
        &mut self,
        Request { method, params, .. }: &Request,
    ) -> std::result::Result<Value, RequestFault> {
        match &**method {
            _ if self.context.cancel.is_cancelled() => {
                Err((ErrorCode::InvalidRequest, "it is shut down".to_owned()))
            }
            "shutdown" => {
                self.context.cancel.cancel();
                Ok(Value::Null)
            }
            "textDocument/codeAction" => {
                let AboutDocument { text_document, context, .. } = parameters(params)?;
                let is_wanted =
                    context.only.is_none_or(|kinds| kinds.iter().any(|kind| ACTION_KIND.starts_with(kind)));
                let offers = is_wanted && self.solution(&text_document.uri).is_some();
                Ok(if offers { code_actions(&text_document.uri) } else { Vec::new() }.into())
            }
            "judge/canJudge" => {
                let AboutDocument { text_document, .. } = parameters(params)?;
                Ok(EditorFile::at(&text_document.uri, &self.roots)
                    .is_some_and(|file| file.can_be_judged())
                    .into())
            }
            "workspace/executeCommand" => {
                let ExecuteCommand { command, arguments: (uri,) } = parameters(params)?;
                let unknown = || (ErrorCode::InvalidParams, format!("there is no command `{command}`"));
                let action = EditorAction::called(&command).ok_or_else(unknown)?;
                let file = EditorFile::at(&uri, &self.roots)
                    .filter(EditorFile::can_be_judged)
                    .ok_or((ErrorCode::RequestFailed, "that file is no solution".to_owned()))?;
                if action != EditorAction::AddCase && self.is_unsaved(&file) {
                    self.client.show(Severity::Warning, "save the solution first");
                } else {
                    self.start(action, file);
                }
                Ok(Value::Null)
            }
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    fn is_unsaved(&self, file: &EditorFile) -> bool {
        let saved = saved_text(&file.path).unwrap_or_default();
        self.texts.get(&file.uri).is_some_and(|text| !text.trim_end().lines().eq(saved.trim_end().lines()))
    }

    fn hear(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        let AboutDocument { text_document, mut content_changes, .. } = parameters(params).ok()?;
        let uri = text_document.uri;
        match method.trim_start_matches("textDocument/") {
            "judge/stop" => {
                let path = path_of(&uri)?;
                self.queued
                    .extract_if(.., |work| work.file.path == path)
                    .for_each(|work| work.cancel.cancel());
            }
            // An editor may come back with edits that it never saved.
            "didOpen" => {
                let text = self.texts.entry(uri.clone()).insert_entry(text_document.text?);
                self.typing.opened(EditorFile::at(&uri, &self.roots)?, text.get().clone());
            }
            "didChange" => {
                let text = self.texts.entry(uri.clone()).insert_entry(content_changes.pop()?.text);
                self.typing.edited(EditorFile::at(&uri, &self.roots)?, text.get().clone());
            }
            "didSave" => {
                self.texts.remove(&uri);
                match self.solution(&uri) {
                    Some(file) => self.start(EditorAction::Saved, file),
                    None => self.client.unmark(&uri),
                }
            }
            "didClose" => {
                self.texts.remove(&uri);
                self.client.unmark(&uri);
            }
            _ => {}
        }
        Some(())
    }

    fn start(&mut self, action: EditorAction, file: EditorFile) {
        let work = Work { action, file, cancel: self.context.cancel.child(), is_over: Arc::default() };
        if action.waits() {
            return self.start_apart(work);
        }
        self.typing.stop();
        // A search gives way to anything newer, and a test to anything newer of its own solution.
        for older in
            self.queued.extract_if(.., |older| !older.action.is_test() || older.file.path == work.file.path)
        {
            older.cancel.cancel();
        }
        self.queued.push(work.clone());
        let _ = self.queue.send(work);
    }

    fn start_apart(&mut self, work: Work) {
        self.waiting.retain(|older| !older.is_over.load(Ordering::SeqCst));
        let is_same = |older: &&Work| older.action == work.action && older.file.path == work.file.path;
        for older in self.waiting.iter().filter(is_same) {
            if work.action == EditorAction::Submit {
                return self.client.show(Severity::Warning, "it is being submitted already");
            }
            older.cancel.cancel();
        }
        let (client, context, queue, own) = (self.client, self.context, self.queue.clone(), work.clone());
        self.scope.spawn(move || {
            if own.run(client, context) == Some(Status::Passed) && own.action == EditorAction::AddCase {
                let _ = queue.send(Work { action: EditorAction::Saved, ..own });
            }
        });
        self.waiting.push(work);
    }
}
