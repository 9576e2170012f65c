//! A task of tps, the IOI's preparation system, or its export for CMS: `problem.json` and `tests/`.

use std::path::Path;

use serde_json::Value;

use super::task::{OlympiadTask, text};
use crate::base::{Error, Result, Size, read_text};
use crate::formats::json;
use crate::model::{Protocol, Requisite};

pub(super) fn read(file: &Path, folder: &Path) -> Result<OlympiadTask> {
    let settings: Value = json::read(file)?;
    let mut task = OlympiadTask::new(file, folder);
    task.title = text(&settings, &["title", "name", "code"]);
    task.least_cases = 1;
    task.generation = "generate them with `tps gen`";

    let kind = text(&settings, &["type", "task_type"]).unwrap_or_default();
    let is = |wanted: &str| kind.eq_ignore_ascii_case(wanted);
    if is("OutputOnly") || is("TwoSteps") {
        return Err(Error::at(
            file,
            format!("tasks of the type {kind} are not supported"),
            "judge it with tps",
        ));
    }
    task.read_time_limit(&settings, &["time_limit"])?;
    // An export has bytes where the task has MiB.
    let is_exported = settings["memory_limit"].as_u64() >= Some(Size::mib(1).as_bytes());
    task.read_memory_limit(&settings, &["memory_limit"], if is_exported { "B" } else { "MiB" })?;

    let grader = ["grader", "graders"].into_iter().find(|name| folder.join(name).is_dir());
    let manager = task.program(&["grader/manager", "graders/manager"]);
    let programs = [
        (Requisite::Interactor, "manager", manager.or_else(|| is("Communication").then(String::new))),
        (Requisite::Checker, "checker", task.program(&["checker/checker"]).filter(|_| !is("Communication"))),
        (Requisite::Grader, "grader", grader.map(|folder| format!("in {folder}/"))),
    ];
    for (requisite, name, found) in programs {
        if settings[format!("has_{name}")].as_bool().unwrap_or(found.is_some()) {
            let found = found.unwrap_or_default();
            let program = format!("the tps {name} {found}").trim_end().to_owned();
            match requisite {
                Requisite::Checker => task.use_checker(&found, Protocol::Cms, program)?,
                _ => task.need(requisite, program),
            }
        }
    }
    // The public examples lack the secret lines that only the task's own grader prints, so such a checker refuses them.
    let source = task.checker.as_ref().and_then(|checker| read_text(&checker.source, Size::mib(4)).ok());
    if !source.is_some_and(|text| ["readSecret", "readBothSecrets"].iter().any(|call| text.contains(call))) {
        task.sample_folders = &["public/examples"];
    }
    if ["subtasks.json", "subtasks"].iter().any(|name| folder.join(name).exists()) {
        task.notes.push("subtasks and their points are not read, so every case must pass".to_owned());
    }
    Ok(task)
}
