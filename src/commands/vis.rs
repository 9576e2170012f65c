use super::context::Context;
use super::flags::ProblemName;
use crate::base::Result;
use crate::events::Event;
use crate::model::Status;
use crate::runs::{RecordedRuns, RunChoice};
use crate::suite::find_case;

/// Draw a recorded output with the contest's visualiser
///
/// It also names the input and the output, for a visualiser on the web.
#[derive(clap::Args)]
pub(crate) struct Vis {
    #[command(flatten)]
    pub(crate) target: ProblemName,
    /// The case
    #[arg(short, long, value_name = "NAME")]
    pub(crate) case: String,
    /// The run: its number, last or best
    #[arg(short, long, value_name = "RUN", default_value = "last")]
    pub(crate) run: RunChoice,
}

impl Vis {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, resources) = (self.target.find(context)?, context.resources()?);
        let runs =
            &resources.building(|| RecordedRuns::open(problem, &resources.builder, &resources.cancel))?;
        let case = find_case(&runs.problem, &self.case)?;
        context.emit(Event::Drawn(&runs.draw(case, self.run, &resources.launchers, &resources.cancel)?));
        Ok(Status::Passed)
    }
}
