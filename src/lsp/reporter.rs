//! Turns the events of one command into diagnostics, messages, progress and a log.

use serde_json::{Value, json};

use super::client::{LspClient, Marks};
use super::protocol::Severity;
use super::solution::EditorFile;
use crate::base::printable;
use crate::events::{CheckStep, Event, SolutionOutcome, StepState};
use crate::judge::CaseResult;
use crate::model::{Cause, Status, Task, Verdict};
use crate::report::{Console, Shown, json_line};

pub(super) struct LspReporter<'a> {
    client: &'a LspClient,
    file: &'a EditorFile,
    console: Console<'a>,
    /// Its token, once some has been shown.
    progress: Option<String>,
    /// What the command will have come to, if nothing else happens.
    conclusion: Option<(Severity, String)>,
    /// The marks of a check so far, and the state of its latest step.
    step_marks: Marks,
    step_state: StepState,
    /// The last result in full, which a question may be about.
    pub(super) last_result: String,
}

impl<'a> LspReporter<'a> {
    pub(super) fn new(client: &'a LspClient, file: &'a EditorFile) -> Self {
        Self {
            client,
            file,
            console: Console::new(&file.current, false),
            progress: None,
            conclusion: None,
            step_marks: Marks::new(),
            step_state: StepState::Passed,
            last_result: String::new(),
        }
    }

    pub(super) fn report(&mut self, event: &Event<'_>) {
        let shown = self.console.show(event);
        if self.client.wants_events {
            let mut keys: Value = serde_json::from_str(&json_line(event, &shown)).unwrap_or_default();
            keys["uri"] = self.file.uri.as_str().into();
            self.client.notify("judge/event", keys);
        }
        self.mark(event);
        for shown in shown {
            match shown.plain() {
                Shown::Progress(text) => self.show_progress(&text),
                Shown::Result(text) | Shown::Footer(text) => {
                    self.last_result = text.clone();
                    self.tell(event, Severity::Information, &text);
                }
                Shown::Remark(text) => self.tell(event, Severity::Warning, &text),
                Shown::Data(_) | Shown::Wipe => {}
            }
        }
        if let Event::Finished { status } = *event {
            if let Some(token) = self.progress.take() {
                self.client.notify("$/progress", json!({"token": token, "value": {"kind": "end"}}));
            }
            self.conclusion.take_if(|_| status == Status::Interrupted);
            self.conclude();
        }
    }

    /// Everything goes to the log. An editor has room for one message at a time, so only a verdict and the last word are shown.
    fn tell(&mut self, event: &Event<'_>, severity: Severity, text: &str) {
        self.client.log(text);
        let headline = text.trim().lines().next().unwrap_or_default().to_owned();
        match event {
            Event::Problem(_) | Event::Summary(_) | Event::Cause { .. } | Event::NoCause { .. } => {}
            Event::FailedOn { .. } | Event::Suspect { .. } => {}
            // A check comes to its worst step.
            Event::Step { report, .. } if report.state == StepState::Failed => {
                self.conclusion = Some((Severity::Error, headline))
            }
            Event::Step { .. } if matches!(self.conclusion, Some((Severity::Error, _))) => {}
            Event::Finished { .. } | Event::Declined => self.conclusion = None,
            Event::Error(_) => self.conclusion = Some((Severity::Error, text.to_owned())),
            Event::Solution { outcome, .. } => {
                let has_passed = outcome.status() == Status::Passed;
                self.conclusion = Some((if has_passed { severity } else { Severity::Warning }, headline));
                self.conclude();
            }
            // These must not be lost behind what follows them.
            Event::NoRoute(_) | Event::NotSent(_) | Event::MaybeSent(_) | Event::DraftKept { .. } => {
                self.client.show(severity, text);
            }
            Event::HandedToUser { .. } | Event::Withheld { .. } => {
                self.conclusion = Some((severity, text.to_owned()))
            }
            _ => self.conclusion = Some((severity, headline)),
        }
    }

    fn conclude(&mut self) {
        if let Some((severity, text)) = self.conclusion.take().filter(|_| !self.client.wants_events) {
            self.client.show(severity, &text);
        }
    }

    fn show_progress(&mut self, message: &str) {
        if !self.client.shows_progress {
            return;
        }
        let kind = if self.progress.is_some() { "report" } else { "begin" };
        let token = self.progress.get_or_insert_with(|| {
            let token = format!("judge-{}", self.client.fresh_number());
            self.client.tell("window/workDoneProgress/create", json!({"token": token}));
            token
        });
        let value = json!({"kind": kind, "title": "judge", "message": message});
        self.client.notify("$/progress", json!({"token": token, "value": value}));
    }

    fn mark(&mut self, event: &Event<'_>) {
        let marks = match *event {
            // Its mark would only jump to the cause a moment later.
            Event::Solution { outcome, cause_follows: true } if outcome.status() != Status::Passed => return,
            Event::Solution { outcome, .. } => self.of_solution(outcome),
            Event::Cause { task, result, cause } => self.of_case(task, result, Some(cause)),
            Event::NoCause { task, result } => self.of_case(task, result, None),
            Event::NotCompiled(error) => vec![self.file.at_compile_error(&error.text)],
            Event::Broken { error, .. } => vec![self.file.at_main(Severity::Information, error.to_string())],
            Event::Step { report, .. } => {
                self.step_state = report.state;
                // The compiler's errors and the cases have marks of their own.
                let is_marked = report.state == StepState::Failed && report.step <= CheckStep::Cases;
                if report.state != StepState::Passed && !is_marked {
                    let headline = format!("{}: {}", report.step.name(), report.message);
                    let words = report.remarks.iter().fold(headline, |text, remark| text + "\n" + remark);
                    self.step_marks.push(self.file.at_main(self.step_severity(Severity::Information), words));
                }
                Marks::new()
            }
            Event::Suspect { problem, cause, .. } => {
                let severity = self.step_severity(Severity::Warning);
                self.step_marks.extend(self.file.at_cause(
                    problem,
                    cause,
                    severity,
                    printable(&cause.message),
                ));
                Marks::new()
            }
            _ => return,
        };
        self.client.mark(&self.file.uri, [marks, self.step_marks.clone()].concat());
    }

    fn step_severity(&self, in_doubt: Severity) -> Severity {
        if self.step_state == StepState::Failed { Severity::Error } else { in_doubt }
    }

    fn of_solution(&self, outcome: &SolutionOutcome) -> Marks {
        match (&outcome.compile_error, outcome.leading_failure()) {
            _ if outcome.status() == Status::Passed => Marks::new(),
            (Some(error), _) => vec![self.file.at_compile_error(&error.text)],
            (None, Some(case)) => self.of_case(&outcome.task, &outcome.cases[case], None),
            (None, None) => {
                let words =
                    outcome.breach().unwrap_or_else(|| format!("{} was not expected", outcome.verdict()));
                vec![self.file.at_main(Severity::Error, words)]
            }
        }
    }

    /// A cause in another file, such as the library's, is marked there and at `main`.
    fn of_case(&self, task: &Task, result: &CaseResult, cause: Option<&Cause>) -> Marks {
        let (verdict, name) = (result.verdict(), printable(&result.name));
        // An attempt may be meant to fail.
        if task.solution.expectation.allows(&result.name, verdict) {
            return Marks::new();
        }
        let failure = format!("{verdict} on {name}: {}", result.finding.words());
        let details = self.console.plain_details(task, result);
        let whole = details
            .lines()
            .fold(failure, |text, line| text + "\n" + line.strip_prefix("    ").unwrap_or(line));
        let on_line = cause.and_then(|cause| {
            self.file.at_cause(
                &task.problem,
                cause,
                Severity::Error,
                format!("{}\n{whole}", printable(&cause.message)),
            )
        });
        let is_here = on_line.as_ref().is_some_and(|(uri, _)| *uri == self.file.uri);
        let severity = if verdict == Verdict::NoAnswer { Severity::Information } else { Severity::Error };
        let at_main = || {
            self.file.at_main(severity, cause.iter().fold(whole, |text, cause| format!("{text}\n{cause}")))
        };
        (!is_here).then(at_main).into_iter().chain(on_line).collect()
    }
}
