//! The editor's side of the protocol.

use std::collections::VecDeque;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use super::framing::{read_message, write_message};
use crate::sandbox::{Sandbox, file_url};

pub(super) struct Editor<'a> {
    sandbox: &'a Sandbox,
    pub(super) server: Child,
    incoming: Receiver<Value>,
    /// What came while it waited for an answer.
    unread: VecDeque<Value>,
}

pub(super) fn path_of(uri: &Value) -> PathBuf {
    uri.as_str().unwrap().strip_prefix(if cfg!(windows) { "file:///" } else { "file://" }).unwrap().into()
}

impl<'a> Editor<'a> {
    pub(super) fn start(sandbox: &'a Sandbox, options: Value) -> Self {
        Self::start_with(sandbox, &mut sandbox.command(&["lsp"]), options)
    }

    pub(super) fn start_with(sandbox: &'a Sandbox, command: &mut Command, options: Value) -> Self {
        // Over SSH the clipboard of this machine is left alone.
        command.env("SSH_TTY", "none").env_remove("TMUX");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, incoming)) =
            (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            while let Some(message) = read_message(&mut output) {
                let _ = sender.send(message);
            }
        });
        let mut editor = Self { sandbox, server, incoming, unread: VecDeque::new() };
        let capabilities = json!({"window": {"showDocument": {"support": true}}});
        let params = json!({"rootUri": editor.uri(""), "capabilities": capabilities, "initializationOptions": options});
        assert_eq!(editor.request("initialize", params)["result"]["serverInfo"]["name"], "judge");
        editor.send(json!({"method": "initialized", "params": {}}));
        editor
    }

    fn uri(&self, path: &str) -> String {
        file_url(self.sandbox.path(path))
    }

    pub(super) fn about(&self, path: &str) -> Value {
        json!({"textDocument": {"uri": self.uri(path)}})
    }

    pub(super) fn send(&mut self, message: Value) -> &mut Self {
        write_message(self.server.stdin.as_mut().unwrap(), message);
        self
    }

    /// The deadline only keeps a failure from hanging.
    #[track_caller]
    fn receive(&self) -> Value {
        self.incoming.recv_timeout(Duration::from_secs(120)).expect("the server has more to say")
    }

    #[track_caller]
    pub(super) fn next(&mut self) -> Value {
        self.unread.pop_front().unwrap_or_else(|| self.receive())
    }

    /// Passes over messages until one of `method` has parameters that are `wanted`.
    #[track_caller]
    fn until(&mut self, method: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.next();
            if message["method"] == method && wanted(&message["params"]) {
                return message;
            }
            eprintln!("{message}");
        }
    }

    /// The whole response.
    #[track_caller]
    pub(super) fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"id": "test", "method": method, "params": params}));
        loop {
            match self.receive() {
                response if response["id"] == "test" => return response,
                other => self.unread.push_back(other),
            }
        }
    }

    pub(super) fn open(&mut self, path: &str) -> &mut Self {
        let document = json!({"uri": self.uri(path), "languageId": "rust", "version": 0, "text": self.sandbox.read(path)});
        self.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}))
    }

    pub(super) fn change(&mut self, path: &str, text: &str) -> &mut Self {
        let params = json!({"textDocument": {"uri": self.uri(path)}, "contentChanges": [{"text": text}]});
        self.send(json!({"method": "textDocument/didChange", "params": params}))
    }

    pub(super) fn save(&mut self, path: &str, text: &str) -> &mut Self {
        self.sandbox.write(path, text);
        self.send(json!({"method": "textDocument/didSave", "params": self.about(path)}))
    }

    fn code_actions(&mut self, path: &str) -> Vec<Value> {
        let params = json!({"textDocument": {"uri": self.uri(path)}, "context": {"diagnostics": []}});
        self.request("textDocument/codeAction", params)["result"].as_array().unwrap().clone()
    }

    pub(super) fn actions(&mut self, path: &str) -> Vec<String> {
        self.code_actions(path).iter().map(|action| action["title"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    pub(super) fn choose(&mut self, path: &str, words: &str) -> &mut Self {
        let actions = self.code_actions(path);
        let action = actions.iter().find(|action| action["title"].as_str().unwrap().contains(words)).unwrap();
        assert_eq!(self.request("workspace/executeCommand", action["command"].clone())["error"], Value::Null);
        self
    }

    /// Waits for a request, answers it, and gives its parameters.
    #[track_caller]
    pub(super) fn asked(&mut self, method: &str, answer: Value) -> Value {
        let request = self.until(method, |_| true);
        self.send(json!({"id": request["id"], "result": answer}));
        request["params"].clone()
    }

    #[track_caller]
    pub(super) fn diagnostics(&mut self, path: &str) -> Value {
        let uri = self.uri(path);
        self.until("textDocument/publishDiagnostics", |params| params["uri"] == uri)["params"]["diagnostics"]
            .take()
    }

    #[track_caller]
    pub(super) fn message(&mut self, words: &str) {
        self.until("window/showMessage", |params| params["message"].as_str().unwrap().contains(words));
    }

    #[track_caller]
    pub(super) fn event(&mut self, name: &str) -> Value {
        self.until("judge/event", |params| params["event"] == name)["params"].take()
    }

    pub(super) fn quit(mut self) {
        self.request("shutdown", Value::Null);
        assert!(self.send(json!({"method": "exit"})).server.wait().unwrap().success());
    }
}

impl Drop for Editor<'_> {
    /// A server ends once its stdin is closed.
    fn drop(&mut self) {
        let _ = self.server.wait();
    }
}
