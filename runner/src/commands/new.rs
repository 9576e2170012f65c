use cpjudge::{Extra, NewOptions, Status};

use crate::context::Context;

/// Start a problem, or one more program for it, from a template
///
/// A file in the workspace's templates/ folder replaces the built-in template of the same name, such
/// as solution.rs, statement.md, problem.toml or generator.rs.
#[derive(clap::Args)]
pub(crate) struct New {
    /// The problem folder's name
    slug: String,
    /// Also start these programs; the problem may exist already
    #[arg(short, long, value_name = "PROGRAM", value_delimiter = ',')]
    with: Vec<Program>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Program {
    Generator,
    Validator,
    Checker,
    Interactor,
    Brute,
}

impl From<Program> for Extra {
    fn from(program: Program) -> Self {
        match program {
            Program::Generator => Self::Generator,
            Program::Validator => Self::Validator,
            Program::Checker => Self::Checker,
            Program::Interactor => Self::Interactor,
            Program::Brute => Self::Brute,
        }
    }
}

impl New {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = NewOptions::default();
        options.slug = self.slug;
        options.with = self.with.into_iter().map(Extra::from).collect();
        context.engine().new_problem(&options, &mut context.terminal)?;
        Ok(Status::Passed)
    }
}
