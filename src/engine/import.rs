//! `judge import`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::test::show_timing;
use super::{Engine, Screen};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result, relative};
use crate::base::text::{count, list_some, printable};
use crate::base::units::show_duration;
use crate::convert::import::{Delivery, Imported, Saving, save, save_into};
use crate::model::Problem;
use crate::remote::sites;
use crate::report::style::{GOOD, WARNING, labelled, paint};
use crate::suite::with_time_limit;
use crate::workspace::{Target, Workspace, find_problem};

const NAMES_SHOWN: usize = 6;

/// What [`Engine::import`] should bring in, and where to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// A problem's address, or the path of a zip file or a folder with cases or a Kattis package.
    pub source: OsString,
    /// The problem that gets the cases. None means a problem of their own.
    pub into: Option<PathBuf>,
}

impl Engine {
    /// Makes a problem folder, or adds the new cases to one. Nothing that is there is changed.
    pub fn import(&self, options: &ImportOptions, screen: &mut dyn Screen) -> Result<()> {
        let (current, cancel) = (&self.settings.current, &self.settings.cancel);
        let Some(name) = &options.into else {
            let workspace = Workspace::required(current)?;
            let deliveries = self.deliveries(options, &workspace, screen)?;
            return deliveries.iter().try_for_each(|one| self.import_one(&workspace, one, cancel, screen));
        };
        let problem = find_problem(Some(name), current)?;
        match &self.deliveries(options, &Workspace::of(&problem), screen)?[..] {
            [only] => screen.print(&describe(&save_into(&problem, only, cancel)?, Some(&problem), current)),
            several => {
                let cause = format!("the address has {}", count(several.len(), "problem"));
                return Err(Error::new(cause, "give the address of one, or leave out --into"));
            }
        }
        Ok(())
    }

    fn deliveries(
        &self,
        options: &ImportOptions,
        workspace: &Workspace,
        screen: &mut dyn Screen,
    ) -> Result<Vec<Delivery>> {
        let (path, cancel) = (self.settings.current.join(&options.source), &self.settings.cancel);
        let text = options.source.to_string_lossy();
        if text.is_empty() || !text.contains("://") && !path.exists() {
            return Err(Error::new(
                format!("`{text}` is neither a file, a folder nor an address"),
                "check the path; an address starts with https://",
            ));
        }
        screen.progress(&format!("reading {}", printable(&text)));
        if path.exists() {
            return Ok(vec![Delivery::from_path(&path, cancel)?]);
        }
        let problems = sites::fetch(&text, workspace, &self.settings.cache, cancel)?;
        let shares_url = problems.len() > 1;
        problems
            .into_iter()
            .map(|problem| sites::deliver(Imported { shares_url, ..problem }, cancel))
            .collect()
    }

    /// The package in `folder` as `workspace` would judge it, with its time limit known.
    fn packaged(&self, workspace: &Workspace, folder: &Path, screen: &mut dyn Screen) -> Result<Problem> {
        let problem =
            Target::new(&Arc::new(Workspace::required(workspace.root())?), folder.to_owned()).read()?;
        let (resources, cancel) = (self.resources(screen)?, &self.settings.cancel);
        let timed = with_time_limit(&problem, &resources, cancel, &mut |event| show_timing(&event, screen))?;
        Ok(timed.unwrap_or(problem))
    }

    /// Saves one problem, and says what came of it.
    pub(super) fn import_one(
        &self,
        workspace: &Workspace,
        delivery: &Delivery,
        cancel: &Cancel,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        let current = &self.settings.current;
        let packaged =
            delivery.package.as_ref().map(|folder| self.packaged(workspace, folder, screen)).transpose()?;
        let saving = save(workspace, delivery, packaged.as_ref(), cancel)?;
        if saving.is_new {
            self.keep_editor_current(workspace, screen);
        }
        let problem = find_problem(Some(&saving.folder), current);
        screen.print(&describe(&saving, problem.as_ref().ok(), current));
        // The template of its settings may be broken.
        problem.map(drop)
    }
}

fn describe(saving: &Saving, problem: Option<&Problem>, current: &Path) -> String {
    let cases = &saving.cases;
    let shown = |path: &Path| printable(&relative(path, current).to_string_lossy());
    let names = |names: &[String]| printable(&list_some(names, NAMES_SHOWN));
    let added = count(cases.added.len(), "case");
    let mut text = if saving.is_new {
        let solution = problem.and_then(|problem| problem.solutions.main.clone().ok());
        let solution = solution.map_or_else(|| saving.folder.join("solution.rs"), |own| own.path);
        format!("{} {}  {added}", paint(GOOD.bold(), "made"), shown(&solution))
    } else if cases.added.is_empty() && cases.answered.is_empty() {
        format!("{} {}", paint(WARNING.bold(), "nothing new for"), shown(&saving.folder))
    } else {
        format!("{} {added} to {}", paint(GOOD.bold(), "added"), shown(&saving.folder))
    };
    text.push('\n');
    if let Some(problem) = problem.filter(|_| saving.is_new) {
        let (title, limits) = (problem.about.title.as_deref().unwrap_or(&problem.id), problem.limits);
        text += &labelled(
            "problem",
            [format!("{}  ({}, {})", printable(title), show_duration(limits.time), limits.memory)],
        );
    }
    for (label, list) in [("cases", &cases.added), ("answered", &cases.answered)] {
        text += &labelled(label, (!list.is_empty()).then(|| names(list)));
    }
    text += &labelled(
        "skipped",
        (cases.known > 0).then(|| format!("{} already there", count(cases.known, "case"))),
    );
    let dispute = || format!("{}: the import has another answer for the same input", names(&cases.disputed));
    text += &labelled("kept", (!cases.disputed.is_empty()).then(dispute));
    text += &labelled("note", saving.notes.iter().map(|note| printable(note)));
    let has_cases = |problem: &&Problem| problem.cases().is_ok_and(|cases| !cases.is_empty());
    text + &labelled("next", problem.filter(has_cases).map(|problem| problem.command("test")))
}
