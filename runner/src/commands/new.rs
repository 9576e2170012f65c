use cpjudge::{Extra, NewOptions, Screen, Status};

use crate::context::Context;
use crate::opening::Open;
use crate::typing::Drafts;

/// Start a problem, or one more program for it, from a template
///
/// A file in the workspace's templates/ folder replaces the built-in template of the same name, such
/// as solution.rs, statement.md, problem.toml or generator.rs.
#[derive(clap::Args)]
pub(crate) struct New {
    /// The problem folder's name, or CONTEST/NAME
    slug: String,
    /// Also start these programs; the problem may exist already
    #[arg(short, long, value_name = "PROGRAM", value_delimiter = ',')]
    with: Vec<Program>,
    /// The problem's site; with leetcode, paste or pipe the snippet from its editor
    #[arg(long)]
    site: Option<String>,
    #[command(flatten)]
    open: Open,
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
        let mut drafts = Drafts::new(&context.settings);
        let result = self.start(context, &mut drafts);
        if result.is_err() {
            context.terminal.warn(&drafts.keep());
        }
        result
    }

    fn start(self, context: &mut Context, drafts: &mut Drafts) -> anyhow::Result<Status> {
        let mut options = NewOptions::default();
        if self.site.as_deref().is_some_and(|site| site.eq_ignore_ascii_case("leetcode")) {
            let remark = " (just Ctrl-D for a template)";
            options.snippet = Some(drafts.stdin("snippet", remark, &mut context.terminal)?);
        }
        options.site = self.site;
        options.slug = self.slug;
        options.with = self.with.into_iter().map(Extra::from).collect();
        self.open.during(context, |engine, screen| engine.new_problem(&options, screen))?;
        Ok(Status::Passed)
    }
}
