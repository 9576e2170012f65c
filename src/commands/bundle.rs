use super::context::Context;
use super::flags::SolutionName;
use crate::base::Result;
use crate::bundle::BundleOptions;
use crate::events::Event;
use crate::model::Status;
use crate::remote::submit::bundle;

/// Print the exact file to submit
///
/// The solution comes first, with its line numbers intact. Its `mod` files and the modules that it needs
/// from your library follow, without tests or doc comments. C and C++ get your own headers, and Python
/// your modules.
#[derive(clap::Args)]
pub(crate) struct Bundle {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    #[command(flatten)]
    pub(crate) bundle: BundleOptions,
}

impl Bundle {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, solution) = &self.target.find(context)?;
        context.emit(Event::Output {
            data: bundle(problem, solution, &self.bundle, &context.resources()?)?.as_bytes(),
        });
        Ok(Status::Passed)
    }
}
