//! A task for CMS in the Italian format: `task.yaml`, `input/` and `output/`.

use std::path::Path;

use serde_json::Value;

use super::task::{OlympiadTask, first, is_source, text};
use crate::base::{Error, Result};
use crate::formats::native::is_plain_file_name;
use crate::formats::yaml;
use crate::model::{Protocol, Requisite};

pub(super) fn read(file: &Path, folder: &Path) -> Result<OlympiadTask> {
    let is_toml = file.extension().is_some_and(|own| own == "toml");
    let settings: Value = if is_toml { crate::base::settings::read(file)? } else { yaml::read(file)? };
    let is_set = |value: &Value| value == true || matches!(value.as_str(), Some("True" | "yes"));
    if is_set(&settings["output_only"]) {
        return Err(Error::at(
            file,
            "output-only tasks are not supported",
            "judge it with CMS or task-maker",
        ));
    }
    let mut task = OlympiadTask::new(file, folder);
    task.title = text(&settings, &["title", "nome", "name", "nome_breve"]);
    task.read_time_limit(&settings, &["time_limit", "timeout"])?;
    task.read_memory_limit(&settings, &["memory_limit", "memlimit"], "MiB")?;
    task.least_cases = settings["n_input"].as_u64().map_or(1, |count| count as usize);
    task.generation = "generate them with task-maker or cmsMake";
    task.sample_folders = &["statement", "testo"];

    task.input_file = stream(&mut task, &settings, "infile", "input.txt")?;
    task.output_file = stream(&mut task, &settings, "outfile", "output.txt")?;
    if let Some(manager) = task.program(&["check/manager", "cor/manager"]) {
        task.need(Requisite::Interactor, format!("the CMS manager {manager}"));
    } else if let Some(controller) = task.program(&["check/controller", "cor/controller"]) {
        task.need(Requisite::Interactor, format!("the CMS controller {controller}"));
    } else if let Some(checker) = task.program(&["check/checker", "cor/correttore"]) {
        task.use_checker(&checker, Protocol::Cms, format!("the CMS checker {checker}"))?;
    } else if let Some(other) = task.program(&["check/*", "cor/*"]).filter(|name| is_source(name)) {
        task.need(Requisite::Checker, format!("a checker under the name {other}"));
    }
    if let Some(grader) = task.program(&["sol/grader", "sol/stub"]) {
        task.need(Requisite::Grader, format!("the CMS grader {grader}"));
    }
    if first(&settings, &["score_type"]).is_some() || folder.join("gen/GEN").exists() {
        task.notes.push("subtasks and their points are not read, so every case must pass".to_owned());
    }
    Ok(task)
}

/// The file that stands for stdin or stdout. An empty name means none, and no name means `usual`.
fn stream(task: &mut OlympiadTask, settings: &Value, key: &str, usual: &str) -> Result<Option<String>> {
    let Some(value) = settings.get(key) else {
        // task-maker's own files have no such keys.
        if task.file.extension().is_some_and(|own| !own.eq_ignore_ascii_case("yaml")) {
            return Ok(None);
        }
        task.notes.push(format!("its settings have no `{key}`, so the solution uses {usual}, as in CMS"));
        return Ok(Some(usual.to_owned()));
    };
    let Some(name) = value.as_str().filter(|name| !name.is_empty()) else { return Ok(None) };
    if !is_plain_file_name(name) {
        let cause = format!("`{key}` is not a plain file name");
        return Err(Error::at(&task.file, cause, format!("write one like {usual}")));
    }
    Ok(Some(name.to_owned()))
}
