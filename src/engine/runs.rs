//! The commands on the recorded runs of a problem with an `objective`.

use std::path::Path;

use super::Engine;
use crate::base::Result;
use crate::report::Screen;
use crate::runs::{RunChoice, Runs};

impl Engine {
    fn open_runs(&self, name: Option<&Path>, observer: &mut dyn crate::suite::TestObserver) -> Result<Runs> {
        let problem = crate::workspace::find_problem(name, &self.settings.current)?;
        let resources = self.settings.resources(observer)?;
        resources.building(observer, || Runs::open(problem, &resources.builder, &self.settings.cancel))
    }

    /// Lists a problem's recorded runs: the `latest` ones and the best, or else all.
    pub fn runs(&self, problem: Option<&Path>, latest: Option<usize>, screen: &mut dyn Screen) -> Result<()> {
        let mut console = self.console(screen);
        self.open_runs(problem, &mut console).map(|runs| console.runs(&runs, latest))
    }

    /// Shows two runs case by case, and whether they differ by more than noise. Without `before`, that is
    /// the run of the same solution that came before `after`.
    pub fn compare_runs(
        &self,
        problem: Option<&Path>,
        before: Option<RunChoice>,
        after: RunChoice,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        let mut console = self.console(screen);
        let comparison = self.open_runs(problem, &mut console)?.compare(before, after)?;
        console.compared(&comparison);
        Ok(())
    }

    /// Makes a run's source the problem's solution, and keeps a copy of each file that it replaces.
    pub fn restore_run(&self, problem: Option<&Path>, run: RunChoice, screen: &mut dyn Screen) -> Result<()> {
        let mut console = self.console(screen);
        self.open_runs(problem, &mut console)?.restore(run).map(|done| console.restored(&done))
    }

    /// Has the problem's `vis` draw what a run printed on `case`, and names the files.
    pub fn visualise(
        &self,
        problem: Option<&Path>,
        case: &str,
        run: RunChoice,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        let mut console = self.console(screen);
        let runs = self.open_runs(problem, &mut console)?;
        runs.draw(
            crate::suite::find_case(&runs.problem, case)?,
            run,
            &self.settings.resources(&mut console)?.launcher,
            &self.settings.cancel,
        )
        .map(|drawing| console.drawn(&drawing))
    }
}
