//! From a save in an editor to its result, with `judge lsp` compiling as the user types.

#[path = "../../tests/cli/lsp/framing.rs"]
mod framing;

use std::cell::{Cell, RefCell};
use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::framing::{read_message, write_message};
use crate::arena::{Arena, run};
use crate::editing::{Draft, Edit, ROUNDS, SOLUTIONS};

const PAUSE: Duration = Duration::from_secs(3);

struct Editor<'a> {
    draft: &'a Draft,
    server: Child,
    messages: BufReader<ChildStdout>,
}

impl<'a> Editor<'a> {
    fn start(draft: &'a Draft) -> Self {
        let mut command = draft.arena.judge(&["lsp"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut editor = Self { draft, messages: BufReader::new(server.stdout.take().unwrap()), server };
        let params = json!({"capabilities": {}, "initializationOptions": {"events": true}});
        editor.send(json!({"id": 0, "method": "initialize", "params": params}));
        editor
    }

    fn send(&mut self, message: Value) {
        write_message(self.server.stdin.as_mut().unwrap(), message);
    }

    fn tell(&mut self, what: &str, path: &str, text: &str) {
        let document =
            json!({"uri": format!("file://{}", self.draft.arena.path(path).display()), "text": text});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.send(json!({"method": format!("textDocument/{what}"), "params": params}));
    }

    /// Types an edit, waits for `pause`, and gives the time from the save to the end of the run.
    fn save(&mut self, path: &str, edit: Edit, pause: Duration) -> Duration {
        let text = self.draft.text(edit);
        self.tell("didChange", path, &text);
        std::thread::sleep(pause);
        let (started, mut has_cause) = (Instant::now(), false);
        self.draft.arena.write(path, text);
        self.tell("didSave", path, "");
        loop {
            let event = read_message(&mut self.messages).unwrap()["params"].take();
            has_cause |= event["event"] == "cause";
            if event["event"] == "finished" {
                let fails = matches!(edit, Edit::Overflowing);
                assert_eq!((event["status"].as_u64(), has_cause), (Some(fails.into()), fails));
                return started.elapsed();
            }
        }
    }
}

impl Drop for Editor<'_> {
    /// A server ends once its stdin is closed.
    fn drop(&mut self) {
        let _ = self.server.wait();
    }
}

pub(crate) fn save_to_result(_: &Arena) {
    const SOLUTION: &str = "problems/p/solution.rs";
    for (size, source) in SOLUTIONS {
        let draft = Draft::new(source);
        draft.arena.write(SOLUTION, source);
        let editor = RefCell::new(Editor::start(&draft));
        let save = |edit, pause| editor.borrow_mut().save(SOLUTION, edit, pause);
        let at_once = || {
            // After a WA, the build that finds a cause would be started too.
            save(Edit::Harmless, Duration::ZERO);
            save(Edit::Harmless, Duration::ZERO)
        };
        draft
            .race(format!("Save in an editor, {size}"))
            .with_timed("AC, after a pause", || save(Edit::Harmless, PAUSE))
            .with_timed("WA and cause, after a pause", || save(Edit::Overflowing, PAUSE))
            .with_timed("AC, with no pause", at_once)
            .run(ROUNDS);
    }
}

/// The solution is the workspace's template. The edit is saved at once, a pause after its file was opened.
pub(crate) fn first_edit(_: &Arena) {
    let (size, source) = SOLUTIONS[0];
    let (draft, problems) = (Draft::new(source), Cell::new(0));
    let (arena, mut editor) = (&draft.arena, Editor::start(&draft));
    arena.write("templates/solution.rs", source);
    let start_and_edit = || {
        let slug = format!("new{}", problems.replace(problems.get() + 1));
        run(&mut arena.judge(&["new", &slug]));
        for case in arena.path("problems/p/tests").read_dir().unwrap().flatten() {
            let copy = format!("problems/{slug}/tests/{}", case.file_name().display());
            arena.write(&copy, std::fs::read(case.path()).unwrap());
        }
        let path = format!("problems/{slug}/solution.rs");
        editor.tell("didOpen", &path, source);
        std::thread::sleep(PAUSE);
        editor.save(&path, Edit::Harmless, Duration::ZERO)
    };
    draft
        .race(format!("A new problem in an editor, {size}"))
        .with_timed("first edit", start_and_edit)
        .run(ROUNDS);
}
