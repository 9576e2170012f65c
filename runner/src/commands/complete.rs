use std::path::Path;

use clap::{Arg, CommandFactory};
use cpjudge::{Engine, Status};

use crate::cli::Cli;
use crate::context::Context;

/// Print the problems, cases or attempts that fit the last word; the scripts of `judge completions` call this
#[derive(clap::Args)]
pub(crate) struct Complete {
    /// The command line so far, from `judge` to the word under the cursor
    #[arg(last = true)]
    words: Vec<String>,
}

/// What a half-typed command line has, and what comes next.
struct Position<'a> {
    problem: Option<&'a str>,
    next: Option<&'a Arg>,
}

/// `words` follow the command's name, and stop before the one under the cursor.
fn position<'a>(command: &'a clap::Command, words: &'a [String]) -> Position<'a> {
    let takes_value = |word: &str| {
        command.get_opts().find(|option| match word.strip_prefix("--") {
            Some(long) => option.get_long() == Some(long),
            None => option.get_short().is_some_and(|short| word.ends_with(short)),
        })
    };
    let (mut problem, mut option) = (None, None);
    for word in words {
        if option.take().is_none() {
            if word.starts_with('-') {
                option = takes_value(word);
            } else {
                problem = problem.or(Some(word.as_str()));
            }
        }
    }
    let is_open = |first: &&Arg| problem.is_none() || matches!(first.get_action(), clap::ArgAction::Append);
    Position { problem, next: option.or_else(|| command.get_positionals().next().filter(is_open)) }
}

/// The problems and contests and, once `typed` has got past a problem's name, `PROBLEM/ATTEMPT`.
fn problems_and_attempts(engine: &Engine, typed: &str) -> Result<Vec<String>, cpjudge::Error> {
    let mut names = engine.problem_names()?;
    if let Some((problem, _)) = typed.rsplit_once('/')
        && !names.iter().any(|name| name.starts_with(typed))
    {
        let attempts = engine.attempt_names(Some(Path::new(problem)))?.into_iter();
        let is_listed = names.iter().any(|name| name == problem);
        let attempts = attempts.filter(|name| is_listed && name != "solution");
        names.extend(attempts.map(|name| format!("{problem}/{name}")));
    }
    Ok(names)
}

impl Complete {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut cli = Cli::command();
        cli.build();
        let [_, command, words @ .., typed] = &self.words[..] else { return Ok(Status::Passed) };
        // Bash makes three words of `--case=big`.
        let words: Vec<String> = words.iter().filter(|word| *word != "=").cloned().collect();
        let typed = if typed == "=" { "" } else { typed };
        let Some(command) = cli.find_subcommand(command) else { return Ok(Status::Passed) };
        let Position { problem, next } = position(command, &words);
        let (engine, problem) = (context.engine(), problem.map(Path::new));
        let names = match next.map(|argument| argument.get_id().as_str()) {
            Some("problem" | "problems") => problems_and_attempts(&engine, typed),
            Some("slug" | "into") => engine.problem_names(),
            Some("case" | "cases") => engine.case_names(problem),
            Some("solution" | "against" | "from") => engine.attempt_names(problem),
            _ => Ok(Vec::new()),
        };
        // A shell has no place for an error, and cannot take a name of several lines.
        let fits = |name: &String| name.starts_with(typed) && !name.contains(char::is_control);
        let lines: String =
            names.unwrap_or_default().into_iter().filter(fits).map(|name| name + "\n").collect();
        context.terminal.document(lines.as_bytes());
        Ok(Status::Passed)
    }
}
