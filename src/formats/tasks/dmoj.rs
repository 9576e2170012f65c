//! A problem for DMOJ's judge: `init.yml`, which lists cases that lie beside it or in a zip file.

use std::path::Path;

use serde_json::Value;

use super::task::{ListedCase, OlympiadTask, text};
use crate::base::{Error, Result};
use crate::compare::{Mode, Rules, Tolerance};
use crate::formats::yaml;
use crate::model::Requisite;

/// What a case or a batch may set for itself, and that bears on a verdict.
const OWN_SETTINGS: [&str; 3] = ["checker", "interactive", "custom_judge"];

pub(super) fn read(file: &Path) -> Result<OlympiadTask> {
    let settings: Value = yaml::read(file)?;
    let mut task = OlympiadTask::new(file);
    task.least_cases = 1;
    task.generation = "list them under `test_cases`";
    task.read_time_limit(&settings, &["time_limit"])?;
    task.read_memory_limit(&settings, &["memory_limit"], "KiB")?;
    task.archive =
        text(&settings, &["archive"]).map(|name| task.file_in(task.folder(), &name)).transpose()?;

    for (key, requisite) in [
        ("signature_grader", Requisite::Grader),
        ("interactive", Requisite::Interactor),
        ("custom_judge", Requisite::Interactor),
    ] {
        if settings.get(key).is_some() {
            task.need(requisite, format!("DMOJ's `{key}`"));
        }
    }
    let checker = &settings["checker"];
    let name = checker.as_str().or(checker["name"].as_str()).unwrap_or("standard");
    match rules(name, &checker["args"], task.rules) {
        Some(rules) => task.rules = rules,
        None => task.need(Requisite::Checker, format!("the DMOJ checker `{name:.100}`")),
    }

    refuse_generator(&task, &settings)?;
    let lists = [("pretest_test_cases", "pretest/"), ("test_cases", "")];
    // In place of a list, `test_cases` may hold patterns for the names in the archive.
    if settings["test_cases"].is_array() {
        task.listed = Some(Vec::new());
        for (key, group) in lists {
            list(&mut task, &settings[key], group, &settings)?;
        }
    }
    Ok(task)
}

/// How one of DMOJ's own checkers compares, if `judge` can do the same.
fn rules(checker: &str, args: &Value, usual: Rules) -> Option<Rules> {
    let bound = format!("1e-{}", args["precision"].as_u64().unwrap_or(6)).parse().ok();
    let within = |absolute, relative| Some(Rules { tolerance: Tolerance::of(absolute, relative), ..usual });
    match (checker, args["error_mode"].as_str().unwrap_or("default")) {
        ("standard" | "rstripped", _) => Some(usual),
        ("identical", _) => Some(Rules { mode: Mode::Exact, ..usual }),
        ("sorted", _) if args["split_on"].as_str().is_none_or(|unit| unit == "lines") => {
            Some(Rules { mode: Mode::UnorderedLines, ..usual })
        }
        ("floatsabs", _) | ("floats", "absolute") => within(bound, None),
        ("floatsrel", _) | ("floats", "relative") => within(None, bound),
        ("floats", "default") => within(bound, bound),
        _ => None,
    }
}

fn refuse_generator(task: &OlympiadTask, settings: &Value) -> Result<()> {
    match settings.get("generator") {
        Some(_) => Err(Error::at(
            &task.file,
            "cases that a DMOJ generator makes are not supported",
            "save them as files, and list those with `in` and `out`",
        )),
        None => Ok(()),
    }
}

/// Adds `cases` to the task's list. A case takes a file that it does not name from `above`.
fn list(task: &mut OlympiadTask, cases: &Value, group: &str, above: &Value) -> Result<()> {
    for (number, case) in (1..).zip(cases.as_array().into_iter().flatten()) {
        refuse_generator(task, case)?;
        if let Some(key) = OWN_SETTINGS.iter().find(|key| case.get(key).is_some()) {
            task.need(Requisite::Checker, format!("a `{key}` for single cases"));
        }
        if case["batched"].is_array() {
            list(task, &case["batched"], &format!("{group}batch-{number}/"), case)?;
            continue;
        }
        let file = |key| text(case, &[key]).or_else(|| text(above, &[key]));
        let listed = ListedCase { name: format!("{group}{number}"), input: file("in"), answer: file("out") };
        task.listed.get_or_insert_default().push(listed);
    }
    Ok(())
}
