//! The files of a problem that look as if they bore on its verdicts, and do not.

use std::path::{Path, PathBuf};

use crate::base::{Error, JUDGE_TOML, PROBLEM_TOML, Result, name_of, relative, with_slashes};
use crate::formats::case_files::holds_cases;
use crate::formats::expect_comment::{read_expectation, unread_score};
use crate::formats::folder::Folder;
use crate::formats::misplaced::{is_for_one_problem, misplaced_note};
use crate::formats::side_words::is_plainly_case;
use crate::model::{Helper, Problem, Protocol, Role, Verdict, head};

/// What people and other tools call each helper that can refuse something.
const NAMES: [(Role, &str); 3] = [
    (Role::Checker, "checker checkers check chk spj output_validator output_validators"),
    (Role::Interactor, "interactor interactors interact interacter"),
    (Role::Validator, "validator validators validate val verifier input_validator input_validators"),
];

/// Whether a checker that is started as a program is only a module for DMOJ, which would accept everything.
fn is_never_called(checker: &Helper) -> bool {
    let is_python = checker.source.extension().is_some_and(|own| own == "py");
    checker.role == Role::Checker && checker.protocol == Protocol::Testlib && is_python && {
        let text = head(&checker.source);
        text.contains("def check(")
            && !["argv", "argparse", "__main__", "\ncheck("].iter().any(|sign| text.contains(sign))
    }
}

/// Fails on a checker or an interactor that would not be run: without it, a wrong output could pass.
pub(crate) fn check_helpers(problem: &Problem, folder: &Folder) -> Result<()> {
    if let Some(module) = problem.helpers.iter().find(|helper| is_never_called(helper)) {
        let cause = "it defines `check`, and nothing calls that";
        return Err(Error::at(
            &module.source,
            cause,
            "if it is for DMOJ, write `protocol = \"dmoj\"` in problem.toml",
        ));
    }
    let languages = &problem.project.languages;
    let lacking =
        [Role::Checker, Role::Interactor].into_iter().filter(|&role| problem.helper(role).is_none());
    let unknown = lacking.flat_map(|role| folder.with_stem(role.name())).find(|path| languages.lack(path));
    unknown.map_or(Ok(()), |source| {
        let cause = "its language is not known, so it cannot be run";
        Err(Error::at(&source, cause, "add it under [languages.NAME] in judge.toml, or rename it"))
    })
}

/// A setter's format has its own places for helpers, so one that lies in its `folder` under our name is not run.
pub(crate) fn name_our_helpers(problem: &mut Problem, folder: &Folder) {
    for (role, _) in NAMES {
        let is_source = |path: &PathBuf| problem.project.languages.of_file(path).is_some();
        let Some(source) =
            folder.with_stem(role.name()).find(is_source).filter(|_| problem.helper(role).is_none())
        else {
            continue;
        };
        let unused = Error::at(
            &source,
            format!("it is not this format's {}, so it is not run", role.name()),
            "import the problem, and put it there",
        );
        if role == Role::Checker && !problem.needs_no_answers() {
            problem.cases.found = problem.cases.found.clone().and(Err(unused));
        } else {
            problem.about.notes.push(unused.relative_to(&problem.project.root).to_string());
        }
    }
}

/// A sentence for each such file in the `folder` of `problem`, or among its attempts.
pub(super) fn notes(problem: &Problem, folder: &Folder) -> Vec<String> {
    let note = |path: &Path, why: &str| {
        format!("not used: {}; {why}", with_slashes(relative(path, &problem.project.root)))
    };
    let mut notes = Vec::new();
    let is_used = |path: &Path| {
        problem
            .helpers
            .iter()
            .map(|own| &*own.source)
            .chain(problem.solutions.main_path())
            .any(|own| own.starts_with(path))
    };
    for (role, names) in NAMES {
        let is_meant = |path: &PathBuf| {
            let name = name_of(path).to_lowercase();
            let first =
                name.split('.').next().unwrap_or_default().trim_end_matches(|c: char| !c.is_alphabetic());
            // Beside a helper lie its modules and what was built of it.
            match problem.helper(role) {
                Some(_) => first == role.name() && problem.project.languages.of_file(path).is_some(),
                None => {
                    let is_near =
                        first.ends_with(role.name()) || strsim::osa_distance(first, role.name()) == 1;
                    names.split(' ').any(|own| own == first)
                        || is_near && problem.project.languages.of_file(path).is_some()
                }
            }
        };
        let why = match role {
            Role::Validator => {
                "validators are a source called validator, and those in validators/".to_owned()
            }
            _ => format!("the {0} is one source called {0}, in a known language", role.name()),
        };
        notes.extend(
            folder.entries().filter(|path| is_meant(path) && !is_used(path)).map(|path| note(&path, &why)),
        );
    }
    let is_settings = |path: &Path| {
        let name = name_of(path).to_lowercase();
        strsim::osa_distance(&name, PROBLEM_TOML) == 1
            || name == JUDGE_TOML && folder.path() != problem.project.root
    };
    let settings = folder.entries().filter(|path| is_settings(path));
    notes.extend(settings.map(|path| note(&path, "a problem's settings are in problem.toml")));

    let has_cases = problem.cases.found.as_ref().is_ok_and(|cases| !cases.is_empty());
    if has_cases
        && problem.cases.question.is_some()
        && let Err(unknown) = problem.question_case()
    {
        notes.push(unknown.relative_to(&problem.project.root).to_string());
    }

    for (path, attempt) in &problem.solutions.attempts {
        let must_pass = attempt.as_ref().is_ok_and(|attempt| attempt.expectation.must_pass());
        if let Some(score) = must_pass.then(|| unread_score(path)).flatten() {
            let path = with_slashes(relative(path, &problem.project.root));
            notes.push(format!(
                "not read: the comment in {path}; if it is to score {score}, write `expect: {score}`"
            ));
        }
    }
    if let Some(home) = &problem.solutions.attempts_folder {
        let is_meant_to_fail = |path: &PathBuf| {
            read_expectation(path).is_ok_and(|own| !own.verdicts().contains(&Verdict::Accepted))
                && path.file_stem().is_some_and(|stem| stem != "brute")
        };
        let sources = folder.entries().filter(|path| problem.project.languages.of_file(path).is_some());
        for path in sources.filter(|path| !is_used(path)).filter(is_meant_to_fail) {
            let [path, home] = [&path, home].map(|path| with_slashes(problem.show(path)));
            notes.push(format!("not among the attempts: {path}; those lie in {home}"));
        }
    }
    let attempts = problem.solutions.attempts_folder.as_deref().and_then(|path| Folder::read(path).ok());
    let is_listed = |path: &PathBuf| problem.solutions.attempts.iter().any(|(own, _)| own == path);
    let misplaced =
        attempts.iter().flat_map(Folder::entries).filter(|path| is_for_one_problem(path) && !is_listed(path));
    notes.extend(misplaced_note(misplaced, &problem.project.root));
    let is_of_cases = |path: &PathBuf| {
        let name = name_of(path).to_lowercase();
        is_plainly_case(&name) || holds_cases(&name) && path.is_dir()
    };
    let cases =
        attempts.iter().flat_map(Folder::entries).filter(|path| is_of_cases(path) && !is_listed(path));
    notes.extend(cases.map(|path| note(&path, "cases lie in the problem's own folder, under tests/")));
    for path in attempts.iter().flat_map(Folder::entries).filter(|path| path.extension().is_none()) {
        let is_program = |inner: Folder| {
            let is_module = inner.all("mod.rs").chain(inner.all("__init__.py")).next().is_some();
            !is_module && inner.each_source(&problem.project.languages).next().is_some()
        };
        if !is_listed(&path) && Folder::read(&path).is_ok_and(is_program) {
            notes
                .push(note(&path, "an attempt is one source, or a folder that a rule in problem.toml names"));
        }
    }
    notes
}
