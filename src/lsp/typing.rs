//! Compiles what the user has typed, whenever they pause.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::Scope;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::solution::EditorFile;
use crate::base::{Cancel, Result, contain_panic};
use crate::commands::Context;
use crate::events::Event;
use crate::process::lower_priority;
use crate::suite::compile_ahead;
use crate::workspace::{Workspace, unstarted_solution};

const PAUSE: Duration = Duration::from_millis(500);
/// A compiler of low priority may take long even to end. A save waits no longer for it.
const PATIENCE: Duration = Duration::from_millis(100);

struct TypedText {
    file: EditorFile,
    text: String,
    cancel: Cancel,
}

#[derive(Clone)]
pub(super) struct Typing {
    texts: Sender<TypedText>,
    /// Of the latest text, which is the only one that is wanted.
    latest: Arc<Mutex<Cancel>>,
    /// Held during a compile.
    busy: Arc<Mutex<()>>,
    server: Cancel,
}

impl Typing {
    pub(super) fn start<'scope>(scope: &'scope Scope<'scope, '_>, context: &'scope Context<'_>) -> Self {
        let ((texts, typed), busy) = (mpsc::channel::<TypedText>(), Arc::new(Mutex::new(())));
        let compiling = Arc::clone(&busy);
        scope.spawn(move || {
            lower_priority();
            for typed in typed.iter().filter(|typed| typed.cancel.sleep(PAUSE).is_ok()) {
                let _busy = compiling.lock();
                // What goes wrong here is not reported: the save meets it too, if it matters.
                let _ = contain_panic(|| typed.compile(context));
            }
        });
        Self { texts, latest: Arc::default(), busy, server: context.cancel.clone() }
    }

    fn supersede(&self) -> Cancel {
        let mut latest = self.latest.lock();
        std::mem::replace(&mut *latest, self.server.child()).cancel();
        latest.clone()
    }

    pub(super) fn edited(&self, file: EditorFile, text: String) {
        let _ = self.texts.send(TypedText { file, text, cancel: self.supersede() });
    }

    /// Only a new problem's template is compiled, so that the first edit has state to build on.
    pub(super) fn opened(&self, file: EditorFile, text: String) {
        let unstarted =
            Workspace::around(&file.path).and_then(|home| unstarted_solution(&home, file.path.parent()?));
        if unstarted.as_ref() == Some(&file.path) {
            self.edited(file, text);
        }
    }

    /// What is being compiled will not be saved, or has been.
    pub(super) fn stop(&self) {
        self.supersede();
    }

    /// Waits until a compile that was stopped has let go of the incremental state.
    pub(super) fn make_way(&self) {
        let started = Instant::now();
        while self.busy.try_lock().is_none() && started.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

impl TypedText {
    fn compile(&self, context: &Context<'_>) -> Result<()> {
        if !self.file.is_solution() {
            return Ok(());
        }
        let resources = context.until(self.cancel.clone()).telling(&|_: Event<'_>| {}).resources()?;
        compile_ahead(self.file.problem()?, &self.file.path, &self.text, &resources)
    }
}
