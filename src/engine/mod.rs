//! The library's front door. Each method calls one room, and hands what happens there to `report`.

mod watcher;

mod inspect;
mod runs;

use std::convert::Infallible;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::Result;
use crate::bundle::BundleOptions;
use crate::convert::export::export;
use crate::model::Status;
use crate::remote::import::{ImportOptions, Importer, ListenOptions};
use crate::remote::submit::{self, SubmitOptions};
use crate::report::{self, Console, Desk, Report, Screen};
use crate::search::{self, HardenOptions, ScaleOptions, ShapeOptions, StressOptions};
use crate::shape::InputSize;
use crate::suite::{self, AddOptions, PendingCase, RunOptions, Settings, TestOptions};
use crate::workspace::start::{NewOptions, start};
use crate::workspace::{self, Workspace, editor, init_workspace};
pub use watcher::Watcher;

/// Does the work behind each `judge` command.
#[derive(Debug)]
pub struct Engine {
    settings: Settings,
}

impl Engine {
    /// Touches nothing until it is asked to do something.
    pub fn new(settings: Settings) -> Self {
        Self { settings }
    }

    fn console<'a, S: Screen + ?Sized>(&'a self, screen: &'a mut S) -> Console<'a, S> {
        Console::new(screen, &self.settings.current)
    }

    /// Makes `folder` a workspace. Files that are there already are kept.
    pub fn init(&self, folder: &Path, screen: &mut dyn Screen) -> Result<()> {
        let root = self.settings.current.join(folder).components().collect::<PathBuf>();
        let (added, mut console) = (init_workspace(&root)?, self.console(screen));
        if let Err(error) = editor::refresh(&Workspace::required(&root)?) {
            console.stale_editor(error);
        }
        console.initialised(&root, folder, &added);
        Ok(())
    }

    /// Makes a problem folder from the workspace's templates, or adds to one that exists.
    pub fn new_problem(&self, options: &NewOptions, screen: &mut dyn Screen) -> Result<()> {
        let mut console = self.console(screen);
        let started = start(options, &self.settings.current, |path| console.made(path))?;
        console.started(started, &options.with);
        Ok(())
    }

    /// Shows the problems of the workspace, or else those below the current folder, and names the broken ones.
    pub fn list(&self, screen: &mut dyn Screen) -> Result<Status> {
        self.console(screen).list(&self.settings.cache)
    }

    /// Whether `judge.toml` asks for new solutions to be opened in the user's editor.
    pub fn opens_new_solutions(&self) -> bool {
        Workspace::around(&self.settings.current)
            .is_some_and(|home| home.defaults().is_ok_and(|own| own.new.open))
    }

    /// The names of the workspace's contests and problems.
    pub fn problem_names(&self) -> Result<Vec<String>> {
        workspace::problem_names(&self.settings.current)
    }

    /// The names of a problem's cases, in natural order.
    pub fn case_names(&self, problem: Option<&Path>) -> Result<Vec<String>> {
        let cases = workspace::find_problem(problem, &self.settings.current)?.cases()?;
        Ok(cases.iter().map(|case| case.name.clone()).collect())
    }

    /// The names by which a problem's other solutions can be asked for.
    pub fn attempt_names(&self, problem: Option<&Path>) -> Result<Vec<String>> {
        let paths = workspace::known_solutions(&workspace::find_problem(problem, &self.settings.current)?)?;
        Ok(paths.iter().filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect())
    }

    /// Rewrites the Cargo project through which rust-analyzer sees the workspace's programs.
    pub fn refresh_editor(&self, screen: &mut dyn Screen) -> Result<()> {
        let project = editor::refresh(&Workspace::required(&self.settings.current)?)?;
        self.console(screen).editor_project(&project);
        Ok(())
    }

    /// Builds and judges solutions, and shows each as soon as those before it are shown.
    ///
    /// The report files in `options` are written even when the run ends in an error, so that an
    /// earlier run's cannot be taken for this one's.
    pub fn test(&self, options: &TestOptions, screen: &mut dyn Screen) -> Result<Report> {
        let run = || suite::test(options, &self.settings, &mut self.console(screen).verbose(options.verbose));
        report::with_files(options, &self.settings.current, run).map(Report)
    }

    /// Tests, and then tests again what each save affects, until it is interrupted.
    pub fn watch(&self, options: &TestOptions, screen: &mut dyn Screen) -> Result<Infallible> {
        let mut console = self.console(screen).verbose(options.verbose);
        let mut watch = suite::watch::Watch::start(options, None, &self.settings, &mut console)?;
        loop {
            watch.run(&mut console)?;
        }
    }

    /// Builds a solution and runs it on this process's own streams, without limits.
    ///
    /// A file given as `stdin` is cleaned as a case's input is. What the program writes to the file
    /// named by `OUTPUT_PATH`, or to the problem's output file, is copied to `output`. A problem's input
    /// file is made from `stdin`, or else taken from the current folder.
    pub fn run(
        &self,
        problem: Option<&Path>,
        solution: Option<&Path>,
        stdin: Option<File>,
        output: &mut dyn io::Write,
        screen: &mut dyn Screen,
    ) -> Result<Status> {
        let (problem, solution) = (problem.map(Path::to_owned), solution.map(Path::to_owned));
        self.run_with(&RunOptions { problem, solution, ..RunOptions::default() }, stdin, output, screen)
    }

    /// Gets ready to add a case.
    pub fn add(&self, options: &AddOptions, screen: &mut dyn Screen) -> Result<CaseAdder<'_>> {
        let case = PendingCase::new(options, &self.settings, &mut self.console(screen))?;
        Ok(CaseAdder { engine: self, case })
    }

    /// Adds `wanted` generated cases, from the smallest size to the largest. A name in `options` is their prefix.
    pub fn generate(
        &self,
        options: &AddOptions,
        wanted: u32,
        seed: Option<u64>,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        self.generate_sized(options, wanted, seed, None, screen)
    }

    /// As [`Engine::generate`], and with a `size` every case has that one.
    pub fn generate_sized(
        &self,
        options: &AddOptions,
        wanted: u32,
        seed: Option<u64>,
        size: Option<InputSize>,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        search::generate(options, wanted, seed, size, &self.settings, &mut self.console(screen))
    }

    /// Looks for an input that the solution fails on, shrinks it, saves it as a case and explains it.
    pub fn stress(&self, options: &StressOptions, screen: &mut dyn Screen) -> Result<Status> {
        search::run_stress(options, &self.settings, &mut self.console(screen))
    }

    /// Saves the smallest input that fails as the problem's `case` does, and explains it. It is the second
    /// half of [`Engine::stress`], so the options that steer a search play no part.
    pub fn shrink(&self, options: &StressOptions, case: &str, screen: &mut dyn Screen) -> Result<Status> {
        search::run_shrink(options, case, &self.settings, &mut self.console(screen))
    }

    /// Measures time and memory against size. It fails if a limit is or would be broken, or a sum overflows.
    pub fn scale(&self, options: &ScaleOptions, screen: &mut dyn Screen) -> Result<Status> {
        search::run_scale(options, &self.settings, &mut self.console(screen))
    }

    /// Adds cases that catch the solution's surviving mutants. It fails only if the solution itself does.
    pub fn harden(&self, options: &HardenOptions, screen: &mut dyn Screen) -> Result<Status> {
        search::run_harden(options, &self.settings, &mut self.console(screen))
    }

    /// Guesses `input.shape` and writes it. If there is one, checks the cases against it.
    pub fn shape(&self, options: &ShapeOptions, screen: &mut dyn Screen) -> Result<Status> {
        let outcome = search::describe(options, &self.settings)?;
        self.console(screen).shaped(&outcome);
        Ok(outcome.status())
    }

    /// Makes a problem folder, or adds the new cases to one. Nothing that is there is changed.
    pub fn import(&self, options: &ImportOptions, screen: &mut dyn Screen) -> Result<()> {
        Importer { settings: &self.settings, observer: &mut self.console(screen) }.import(options)
    }

    /// Makes a folder for each problem that Competitive Companion sends, until it is interrupted.
    pub fn listen(&self, options: &ListenOptions, screen: &mut dyn Screen) -> Result<()> {
        Importer { settings: &self.settings, observer: &mut self.console(screen) }.listen(options)
    }

    /// Writes a problem as a Kattis package into `folder`, which must be new or empty.
    pub fn export(&self, problem: &Path, folder: &Path, screen: &mut dyn Screen) -> Result<()> {
        let mut console = self.console(screen);
        export(problem, folder, &self.settings, &mut console).map(|package| console.exported(&package))
    }

    /// The exact text to submit for a problem's solution, or for the attempt `solution`. On a site such
    /// as Project Euler that is the answer.
    pub fn bundle(
        &self,
        problem: Option<&Path>,
        solution: Option<&Path>,
        options: &BundleOptions,
        screen: &mut dyn Screen,
    ) -> Result<String> {
        submit::bundle(problem, solution, options, &self.settings, &mut self.console(screen))
    }

    /// Tests the exact file to submit, asks, hands it in once, and follows it to its verdict where the site allows.
    pub fn submit(&self, options: &SubmitOptions, desk: &mut dyn Desk) -> Result<Status> {
        submit::submit(options, &self.settings, &mut self.console(desk))
    }
}

/// A problem that is ready to take a case. What can be refused early has been, so that nobody types in vain.
pub struct CaseAdder<'a> {
    engine: &'a Engine,
    case: PendingCase<'a>,
}

impl CaseAdder<'_> {
    /// Whether the file `input` is a whole example from a statement, so that no answer need be asked for.
    pub fn brings_answer(&self, input: &Path) -> bool {
        self.case.brings_answer(input)
    }

    /// Saves the case in the files `input` and `answer`. With no `answer`, the attempt gives it, if one was named.
    pub fn save(&self, input: &Path, answer: Option<&Path>, screen: &mut dyn Screen) -> Result<()> {
        self.case
            .save(input, answer)
            .map(|added| self.engine.console(screen).added(&self.case.problem, &added))
    }
}
