//! The names that a shell offers: problems, cases and attempts.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::{Arg, ValueHint};
use clap_complete::engine::{ArgValueCompleter, CompletionCandidate};

use crate::base::Result;
use crate::commands::Context;
use crate::events::Event;
use crate::model::Status;
use crate::workspace::{find_problem, known_solutions, problem_names, removed_cases};

/// Print the names that fit the last word; the scripts of `judge completions` call this
#[derive(clap::Args)]
pub(super) struct Complete {
    /// The command line so far, from `judge` to the word under the cursor
    #[arg(last = true)]
    words: Vec<String>,
}

/// Gives the names for an argument, from the problem that the line has, the current folder and what is typed.
type Lister = fn(Option<&Path>, &Path, &str) -> Result<Vec<String>>;

fn cases(problem: Option<&Path>, current: &Path, _: &str) -> Result<Vec<String>> {
    Ok(find_problem(problem, current)?.cases.found?.iter().map(|case| case.name.clone()).collect())
}

fn attempts(problem: Option<&Path>, current: &Path, _: &str) -> Result<Vec<String>> {
    let paths = known_solutions(&find_problem(problem, current)?)?;
    Ok(paths.iter().filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect())
}

/// The problems and contests and, once `typed` has got past a problem's name, `PROBLEM/ATTEMPT`.
fn problems_and_attempts(_: Option<&Path>, current: &Path, typed: &str) -> Result<Vec<String>> {
    let mut names = problem_names(current)?;
    if let Some((problem, _)) = typed.rsplit_once('/')
        && names.iter().any(|name| name == problem)
        && !names.iter().any(|name| name.starts_with(typed))
    {
        let attempts = attempts(Some(Path::new(problem)), current, "")?.into_iter();
        names.extend(attempts.filter(|name| name != "solution").map(|name| format!("{problem}/{name}")));
    }
    Ok(names)
}

fn with_names(argument: Arg, problem: Option<PathBuf>, current: PathBuf) -> Arg {
    let list: Lister = match argument.get_id().as_str() {
        "problem" | "problems" => problems_and_attempts,
        "slug" | "into" => |_, current, _| problem_names(current),
        "case" | "cases" | "show" | "edited" | "remove" | "skip" | "unskip" | "rename" => cases,
        "restore" => |problem, current, _| {
            Ok(removed_cases(&find_problem(problem, current)?)?.into_iter().map(|case| case.name).collect())
        },
        "solution" | "against" | "from" => attempts,
        // The shell completes paths by itself.
        _ if argument.get_action().takes_values() => return argument.value_hint(ValueHint::Other),
        _ => return argument,
    };
    argument.add(ArgValueCompleter::new(move |typed: &OsStr| {
        let typed = typed.to_string_lossy();
        // A shell has no place for an error, and cannot take a name of several lines.
        let fits = |name: &String| name.starts_with(&*typed) && !name.contains(char::is_control);
        let names = list(problem.as_deref(), &current, &typed).unwrap_or_default();
        names.into_iter().filter(fits).map(CompletionCandidate::new).collect()
    }))
}

impl Complete {
    pub(super) fn run(&self, cli: clap::Command, context: &Context<'_>) -> Status {
        let Some((typed, before)) = self.words.split_last() else { return Status::Passed };
        // Bash makes three words of `--case=big`.
        let mut words: Vec<OsString> =
            before.iter().filter(|word| *word != "=").map(OsString::from).collect();
        let parsed = cli.clone().ignore_errors(true).try_get_matches_from(&words).unwrap_or_default();
        let Some((_, flags)) = parsed.subcommand() else { return Status::Passed };
        let problem =
            ["problem", "problems"].into_iter().find_map(|id| flags.try_get_one::<PathBuf>(id).ok()?);
        words.push(if typed == "=" { "" } else { typed }.into());

        let named = |argument| with_names(argument, problem.cloned(), context.current.clone());
        let (mut cli, last) = (cli.mut_subcommands(|command| command.mut_args(named)), words.len() - 1);
        let offers = clap_complete::engine::complete(&mut cli, words, last, None).unwrap_or_default();
        // The generated script has the flags.
        let names = offers
            .iter()
            .map(|offer| offer.get_value().to_string_lossy())
            .filter(|name| !name.starts_with('-'));
        context.emit(Event::Output {
            data: names.map(|name| format!("{name}\n")).collect::<String>().as_bytes(),
        });
        Status::Passed
    }
}
