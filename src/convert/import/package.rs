//! Turns a package into an ordinary problem folder that judges the same.
//!
//! Files are copied as they are, and cases keep their names even when two share an input: both
//! can bear on a verdict.

use std::fs;
use std::io;
use std::path::Path;

use super::cases::CaseCounts;
use super::copier::{Copier, extension};
use super::incoming::IncomingProblem;
use super::outcome::ImportOutcome;
use super::{package_settings, problem_files};
use crate::base::{
    Cancel, Error, IoContext, PROBLEM_TOML, Result, Size, draft_folder, name_of, read_text, rename,
};
use crate::formats::kattis::{best_statement, is_adapter, is_markup, statement_files};
use crate::formats::native::VALIDATORS;
use crate::formats::{CaseFiles, INCLUDED};
use crate::model::{Problem, Role, Solution, Verdict};
use crate::workspace::{Facts, ProblemDraft, SOLUTIONS, Workspace};

const LARGEST_TEXT: Size = Size::mib(4);
/// The folders of a package that a problem folder has no place for.
const UNUSED: [&str; 6] =
    ["gen", "generators", "solution", "answer_validators", "input_visualizer", "output_visualizer"];

/// `problem` is the package, with its time limit known.
pub(super) fn create(
    workspace: &Workspace,
    slug: &str,
    incoming: &IncomingProblem,
    problem: &Problem,
    cancel: &Cancel,
) -> Result<ImportOutcome> {
    let source = &problem.folder;
    let copier = Copier::new(problem, workspace.project()?, cancel)?;
    let draft = ProblemDraft::start(
        workspace,
        Facts { slug, name: Some(&incoming.problem.title), url: None, site: Some("default") },
        None,
    )?;
    let (target, folder) = (draft.path(), workspace.problem_folder(slug));
    let (mut cases, mut notes) =
        (CaseCounts::default(), [&problem.about.notes[..], &incoming.problem.left_out].concat());

    for case in problem.cases()?.iter() {
        if !CaseFiles::keeps_name(&case.name) {
            return Err(Error::at(
                &case.input,
                "a problem folder cannot keep this case's name",
                "rename its group",
            ));
        }
        for (file, ending) in [(Some(&case.input), "in"), (case.answer.as_ref(), "out")] {
            if let Some(file) = file {
                copier.copy(file, &target.join(format!("tests/{}.{ending}", case.name)))?;
            }
        }
        cases.added.push(case.name.clone());
    }
    for role in [Role::Checker, Role::Interactor] {
        if let Some(program) = problem.helper(role).map(with_adapter) {
            copier.program(program, &target.join(role.name().to_owned() + &extension(program)))?;
        }
    }
    for program in
        problem.helpers.iter().filter(|own| own.role == Role::Validator).map(|own| with_adapter(&own.source))
    {
        copier.program(program, &target.join(VALIDATORS).join(program.file_name().unwrap_or_default()))?;
    }
    notes.extend(copier.attachments(source, target)?);
    let unused = UNUSED.iter().filter(|name| source.join(name).is_dir());
    notes.extend(unused.map(|name| format!("{name}/ is not imported")));

    if let Some(included) = &problem.solutions.included {
        copier.copy(&included.folder, &target.join(INCLUDED))?;
    }
    let languages = workspace.languages();
    let model = problem
        .solutions
        .main
        .as_ref()
        .ok()
        .filter(|model| model.path.is_file() && languages.of(&model.path).is_some());
    match model {
        Some(model) => {
            draft.remove_solution()?;
            copier.program(&model.path, &target.join(format!("solution{}", extension(&model.path))))?;
        }
        None => notes.push(
            "no accepted submission is one file in a known language, so solution.rs is yours to write".into(),
        ),
    }
    let solutions = workspace.root().join(SOLUTIONS);
    fs::create_dir_all(&solutions).on("make", &solutions)?;
    let attempts = draft_folder(&solutions)?;
    let others: Vec<Solution> =
        problem.solutions.other_than(model.map(|model| model.path.as_path())).collect::<Result<_>>()?;
    let mut named = attempt_names(&others);
    // Included files may know a submission by its name, so one that has to change goes to a folder around it.
    let is_wrapped = |name: &str, path: &Path| {
        problem.solutions.included.is_some() && path.is_file() && !path.ends_with(name)
    };
    for (name, _) in named.iter_mut().filter(|(name, own)| is_wrapped(name, &own.path)) {
        name.truncate(name.rfind('.').unwrap_or(name.len()));
    }
    for (name, submission) in &named {
        let mut copy = attempts.path().join(name);
        if is_wrapped(name, &submission.path) {
            copy.extend(submission.path.file_name());
        }
        copier.program(&submission.path, &copy)?;
        let language = languages.of_file(&copy).map(|language| language.name.as_str());
        state_expectation(&copy, language, submission).on("copy", &submission.path)?;
    }

    let text = statement(&copier, problem, target, &mut notes)?;
    let heading = problem_files::heading(&incoming.problem, slug);
    let settings = package_settings::of(&incoming.problem.title, problem, &named);
    let settings = settings.text("", &incoming.problem.assumed, &mut notes);
    fs::write(target.join("statement.md"), format!("{heading}\n\n{text}"))
        .and_then(|()| fs::write(target.join(PROBLEM_TOML), settings))
        .on("write", &folder)?;

    // The attempts come first and are taken back, so that the problem never shows without them.
    let place = solutions.join(slug);
    if !named.is_empty() {
        place.parent().map_or(Ok(()), fs::create_dir_all).on("write", &place)?;
        rename(attempts.path(), &place).on("write", &place)?;
    }
    draft.publish().inspect_err(|_| drop(rename(&place, attempts.path())))?;
    Ok(ImportOutcome { folder, is_new: true, cases, notes })
}

/// A helper with the adapter that an export put around it, if there is one, since that tells how to call it.
fn with_adapter(helper: &Path) -> &Path {
    helper.parent().filter(|folder| is_adapter(folder)).unwrap_or(helper)
}

/// A file or folder name for each. Attempts are known by their stems, so those are kept apart.
fn attempt_names<'a>(submissions: &'a [Solution]) -> Vec<(String, &'a Solution)> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = |own: &'a Solution| {
        let is_clear = Role::of(&own.path).is_none()
            && stem(&own.path) != "solution"
            && submissions.iter().filter(|other| stem(&other.path) == stem(&own.path)).count() == 1;
        let listed = own.listed_as.clone().unwrap_or_else(|| stem(&own.path));
        let name = match listed.split_once('/') {
            Some((_, name)) if is_clear => name.to_owned(),
            _ => listed.replace(['/', '.'], "-") + &extension(&own.path),
        };
        (name, own)
    };
    submissions.iter().map(name).collect()
}

/// Puts the usual comment above an attempt that should fail, where its language is known to allow that.
fn state_expectation(copy: &Path, language: Option<&str>, submission: &Solution) -> io::Result<()> {
    let expected = submission.expectation.verdicts();
    let marker = match language {
        _ if expected.is_empty() || expected == [Verdict::Accepted] => return Ok(()),
        Some("rust" | "c" | "cpp" | "java") => "//",
        Some("python") => "#",
        _ => return Ok(()),
    };
    let Ok(source) = fs::read_to_string(copy) else { return Ok(()) };
    let source = source.trim_start_matches('\u{FEFF}');
    let (shebang, rest) = match source.split_inclusive('\n').next() {
        Some(first) if first.starts_with("#!/") && first.ends_with('\n') => source.split_at(first.len()),
        _ => ("", source),
    };
    let codes = expected.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(", ");
    fs::write(copy, format!("{shebang}{marker} expect: {codes} (the rule in problem.toml decides)\n{rest}"))
}

/// The statement as Markdown, in English if there is that. Its pictures are copied to `target`.
fn statement(
    copier: &Copier<'_>,
    package: &Problem,
    target: &Path,
    notes: &mut Vec<String>,
) -> Result<String> {
    let files = statement_files(&package.folder)?;
    for picture in files
        .iter()
        .filter(|path| [".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf"].contains(&&*extension(path)))
    {
        copier.copy(picture, &target.join(name_of(picture)))?;
    }
    let Some(path) = best_statement(&files).or(package.about.statement.as_ref()) else {
        return Ok(String::new());
    };
    if !is_markup(path) {
        copier.copy(path, &target.join(name_of(path)))?;
        return Ok(format!("[The statement](<{}>)\n", name_of(path).replace(['<', '>', '\n'], "")));
    }
    // The copy is checked for where it leads, and is overwritten next.
    copier.copy(path, &target.join("statement.md"))?;
    let text = read_text(path, LARGEST_TEXT)?;
    if extension(path) == ".md" {
        return Ok(text.replace("{{nextsample}}", "").replace("{{remainingsamples}}", ""));
    }
    notes.push("the statement is LaTeX, which statement.md holds as it is".into());
    let fence = "~".repeat(text.split(|c| c != '~').map(str::len).max().unwrap_or(0).max(2) + 1);
    Ok(format!("{fence}latex\n{}\n{fence}\n", text.trim_end()))
}
