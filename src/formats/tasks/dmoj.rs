//! A problem for DMOJ's judge: `init.yml`, which lists cases that lie beside it or in a zip file.

use std::path::Path;

use serde_json::Value;

use super::task::{OlympiadTask, TaskCase, is_source, number, text};
use crate::base::{Error, Result, Size};
use crate::compare::{Mode, Rules, Tolerance};
use crate::formats::native::is_plain_file_name;
use crate::formats::yaml;
use crate::model::{Protocol, Requisite, Score, head};

/// What a case or a batch may set for itself, and that bears on a verdict.
const OWN_SETTINGS: [&str; 4] = ["checker", "interactive", "custom_judge", "symlinks"];

pub(super) fn read(file: &Path, folder: &Path) -> Result<OlympiadTask> {
    let settings: Value = yaml::read(file)?;
    let mut task = OlympiadTask::new(file, folder);
    task.least_cases = 1;
    task.generation = "list them under `test_cases`";
    task.read_time_limit(&settings, &["time_limit"])?;
    task.read_memory_limit(&settings, &["memory_limit"], "KiB")?;
    task.output_limit = settings["output_limit_length"].as_u64().map(Size::bytes);
    task.archive = text(&settings, &["archive"]).map(|name| task.file_in(folder, &name)).transpose()?;

    for (key, requisite) in [
        ("signature_grader", Requisite::Grader),
        ("interactive", Requisite::Interactor),
        ("custom_judge", Requisite::Interactor),
    ] {
        if settings.get(key).is_some() {
            task.need(requisite, format!("DMOJ's `{key}`"));
        }
    }
    read_checker(&mut task, &settings["checker"])?;
    read_links(&mut task, &settings["symlinks"])?;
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

fn read_checker(task: &mut OlympiadTask, checker: &Value) -> Result<()> {
    let (name, args) =
        (checker.as_str().or(checker["name"].as_str()).unwrap_or("standard"), &checker["args"]);
    let program = format!("the DMOJ checker `{name:.100}`");
    if name.ends_with(".py") {
        if head(&task.file_in(&task.folder, name)?).contains("submission_source") {
            task.need(Requisite::Checker, format!("{program} with `submission_source`"));
            return Ok(());
        }
        task.terms.checker_args.extend(args.is_object().then(|| args.to_string()));
        return task.use_checker(name, Protocol::Dmoj, program);
    } else if let Some(source) = bridged_source(args).filter(|_| name == "bridged") {
        return task.use_checker(source, Protocol::Testlib, program);
    }
    match rules(name, args) {
        Some(Rules { tolerance: Some(bound), .. }) if bound.relative >= 1.0 || bound.absolute > 1.0 => {
            let cause = "with this `precision`, almost any number would pass";
            return Err(Error::at(&task.file, cause, "write the number of digits, like 6"));
        }
        Some(rules) => task.terms.rules = rules,
        None => task.need(Requisite::Checker, program),
    }
    Ok(())
}

/// The one source of a `bridged` checker, if it is built and called as testlib's are.
fn bridged_source(args: &Value) -> Option<&str> {
    let files = args["files"].as_array().map_or(std::slice::from_ref(&args["files"]), Vec::as_slice);
    let sources: Vec<&str> = files.iter().filter_map(Value::as_str).filter(|name| is_source(name)).collect();
    // Flags that only choose a standard or an optimisation change no verdict.
    let is_harmless =
        |flag: &Value| flag.as_str().is_some_and(|own| own.starts_with("-O") || own.starts_with("-std"));
    let is_usual = matches!(args["type"].as_str(), None | Some("default" | "testlib" | "coci"))
        && args["args_format_string"].is_null()
        && args["flags"].as_array().is_none_or(|flags| flags.iter().all(is_harmless));
    sources.first().copied().filter(|_| is_usual && sources.len() == 1)
}

/// How one of DMOJ's own checkers compares, if `judge` can do the same.
fn rules(checker: &str, args: &Value) -> Option<Rules> {
    let digits: f64 = number(args, &["precision"]).map_or(Ok(6.0), |digits| digits.trim().parse()).ok()?;
    let bound = Some(format!("1e{}", -digits.trunc()).parse().ok()?);
    let by = |mode| Rules { mode, ..Rules::default() };
    let standard = by(Mode::NonblankLineTokens);
    let within =
        |absolute, relative| Some(Rules { tolerance: Tolerance::of(absolute, relative), ..standard });
    match (checker, args["error_mode"].as_str().unwrap_or("default")) {
        ("standard", _) => Some(standard),
        ("rstripped", _) => Some(by(Mode::Lines)),
        ("identical", _) => Some(by(Mode::Exact)),
        ("sorted", _) if args["split_on"].as_str().is_none_or(|unit| unit == "lines") => {
            Some(by(Mode::UnorderedLineTokens))
        }
        ("floatsabs", _) | ("floats", "absolute") => within(bound, None),
        ("floatsrel", _) | ("floats", "relative") => within(None, bound),
        ("floats", "default") => within(bound, bound),
        _ => None,
    }
}

/// Links in the solution's folder give its streams the names of files too.
fn read_links(task: &mut OlympiadTask, links: &Value) -> Result<()> {
    for (name, target) in links.as_object().into_iter().flatten() {
        let file = match target.as_str().map(|path| path.rsplit('/').next()) {
            Some(Some("stdin" | "0")) => Some(&mut task.input_file),
            Some(Some("stdout" | "1")) => Some(&mut task.output_file),
            _ => None,
        };
        if !is_plain_file_name(name) || file.is_none_or(|file| file.replace(name.clone()).is_some()) {
            let cause = format!("the link `{name:.100}` in `symlinks` is not supported");
            return Err(Error::at(
                &task.file,
                cause,
                "keep one plain name each for /dev/stdin and /dev/stdout",
            ));
        }
        task.optional_files = true;
    }
    Ok(())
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
    for (position, case) in (1..).zip(cases.as_array().into_iter().flatten()) {
        refuse_generator(task, case)?;
        if let Some(key) = OWN_SETTINGS.iter().find(|key| case.get(key).is_some()) {
            task.need(Requisite::Checker, format!("a `{key}` for single cases"));
        }
        let is_batch = case["batched"].is_array();
        let name = format!("{group}{}{position}", if is_batch { "batch-" } else { "" });
        // A case in a batch is worth what the batch is.
        if task.checker.is_some() && above.get("batched").is_none() {
            let points = number(case, &["points"]).or_else(|| number(above, &["points"]));
            let points = points.and_then(|points| Score::new(points.parse().ok()?));
            task.points.push((name.clone(), points.unwrap_or(Score::ONE)));
        }
        if is_batch {
            list(task, &case["batched"], &format!("{name}/"), case)?;
            continue;
        }
        let file = |key| text(case, &[key]).or_else(|| text(above, &[key]));
        let listed = TaskCase { name, input: file("in"), answer: file("out") };
        task.listed.get_or_insert_default().push(listed);
    }
    Ok(())
}
