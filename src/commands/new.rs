use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::context::Context;
use super::drafts::Drafts;
use super::flags::OpenFlag;
use crate::base::Result;
use crate::events::Event;
use crate::leetcode::refresh_harness;
use crate::model::Status;
use crate::model::{Problem, Program};
use crate::workspace::{Extra, Facts, ProblemDraft, Workspace, add_extras, coded, find_problem, only};

/// Start a problem, or one more program for it, from a template
///
/// A file in the workspace's templates/ folder replaces the built-in template of the same name, such
/// as solution.rs, statement.md, problem.toml or generator.rs.
#[derive(clap::Args)]
pub(crate) struct New {
    /// The problem folder's name, or CONTEST/NAME
    pub(crate) slug: String,
    /// Also start these programs; the problem may exist already
    #[arg(short, long, value_name = "PROGRAM", value_delimiter = ',')]
    pub(crate) with: Vec<Extra>,
    /// The problem's site; with leetcode, paste or pipe the snippet from its editor
    #[arg(long)]
    pub(crate) site: Option<String>,
    #[command(flatten)]
    pub(crate) open: OpenFlag,
}

impl New {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        Drafts::during(context, |drafts| {
            let takes_snippet =
                self.site.as_deref().is_some_and(|site| site.eq_ignore_ascii_case("leetcode"));
            let snippet = takes_snippet
                .then(|| drafts.stdin("snippet", " (just Ctrl-D for a template)"))
                .transpose()?;
            self.start(snippet.as_deref(), context).map(|()| Status::Passed)
        })
    }

    /// `snippet` is a file with the code that LeetCode's editor starts with. An empty one counts as none.
    fn start(&self, snippet: Option<&Path>, context: &Context<'_>) -> Result<()> {
        let (slug, current, made) =
            (&self.slug, &context.current, |file: &Path| context.emit(Event::Made { file }));
        if let Some(problem) = &self.in_place(current)? {
            add_extras(problem, &self.with, made)?;
            Workspace::around(&problem.folder).inspect(|workspace| context.refresh_editor(workspace));
            context.emit(Event::Started { problem, is_new: false, extras: &self.with });
            return Ok(());
        }
        let workspace = Workspace::required(current)?;
        let existing = self.existing(&workspace)?;
        let is_new = existing.is_none();
        if is_new {
            let facts = Facts { slug, site: self.site.as_deref(), ..Facts::default() };
            made(&ProblemDraft::start(&workspace, facts, snippet)?.publish()?);
        }
        let problem =
            &find_problem(Some(&existing.unwrap_or_else(|| workspace.problem_folder(slug))), current)?;
        add_extras(problem, &self.with, made)?;
        if let (Ok(main), Some(_)) = (&problem.solutions.main, snippet)
            && let Some(fault) = refresh_harness(problem, &Program::solution(&main.path))?
        {
            context.emit(Event::NoMain(&fault.relative_to(current)));
        }
        context.refresh_editor(&workspace);
        context.emit(Event::Started { problem, is_new, extras: &self.with });
        Ok(())
    }

    /// What further programs are meant for, if it is named by its path, or there is no workspace to start a problem in.
    fn in_place(&self, current: &Path) -> Result<Option<Problem>> {
        let is_path = self.slug.contains(['.', '/', MAIN_SEPARATOR]) && current.join(&self.slug).exists();
        let is_meant =
            !self.with.is_empty() && self.site.is_none() && (is_path || Workspace::around(current).is_none());
        is_meant.then(|| find_problem(Some(Path::new(&self.slug)), current)).transpose()
    }

    /// The problem that further programs are meant for, if it is there already. A mere part of a slug
    /// does not count, or `sum` could not be started beside `summit`.
    fn existing(&self, workspace: &Workspace) -> Result<Option<PathBuf>> {
        let slug = &self.slug;
        if self.with.is_empty()
            || self.site.is_some()
            || slug.split('/').any(|part| part.is_empty() || part.starts_with('.'))
        {
            return Ok(None);
        } else if workspace.problem_folder(slug).is_dir() {
            return Ok(Some(workspace.problem_folder(slug)));
        }
        let found = coded(workspace, slug)?;
        (!found.is_empty()).then(|| only(workspace, slug, found)).transpose()
    }
}
