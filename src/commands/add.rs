use std::path::{Path, PathBuf};

use super::context::Context;
use super::drafts::{Drafts, is_empty, is_stdin};
use super::flags::ProblemName;
use super::pending_case::PendingCase;
use crate::base::{Error, Result};
use crate::model::Status;
use crate::search::{Reference, Seeds, add_seeds, generate};
use crate::shape::{InputSize, Seed};
use crate::workspace::CaseWriter;

/// Add a case to a problem
///
/// With no flags on a terminal, it asks you to paste the input and the answer. Nothing is ever
/// overwritten, and an input that the problem has already is not added twice.
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  judge add sum                                 paste the input, then the answer
  judge add sum --edit                          write them in $EDITOR
  judge add sum --input big.txt --from brute    let solutions/sum/brute.rs give the answer
  judge add sum --generate 10                   ten generated cases, answered by brute
  echo 1 2 | judge add sum --output three.txt --name small")]
pub(crate) struct Add {
    #[command(flatten)]
    pub(crate) target: ProblemName,
    /// The input; - is stdin, which is also the default
    #[arg(short, long, value_name = "FILE")]
    pub(crate) input: Option<PathBuf>,
    /// The answer; - is stdin
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Take the answer from running this attempt, such as brute
    #[arg(short, long, value_name = "ATTEMPT", conflicts_with = "output")]
    pub(crate) from: Option<PathBuf>,
    /// The case's name; GROUP/NAME puts it in a folder [default: custom-N]
    #[arg(short, long)]
    pub(crate) name: Option<String>,
    /// Write what no other flag gives in $VISUAL or $EDITOR
    #[arg(short, long)]
    pub(crate) edit: bool,
    /// Add N cases from generator.rs or input.shape, from tiny to the full constraints, answered by --from or brute
    #[arg(short, long, value_name = "N", conflicts_with_all = ["input", "output", "edit"], value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub(crate) generate: Option<u32>,
    /// The same seed generates the same cases [default: a fresh one]
    #[arg(long, value_name = "N", requires = "generate")]
    pub(crate) seed: Option<u64>,
    /// Give every generated case this SIZE, from 1 to 100; max gives a shape's largest counts
    #[arg(long, value_name = "SIZE", requires = "generate")]
    pub(crate) size: Option<InputSize>,
}

impl Add {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        match self.generate {
            Some(count) => self.add_generated(count, context)?,
            None => Drafts::during(context, |drafts| self.add(context, drafts))?,
        }
        Ok(Status::Passed)
    }

    fn add(&self, context: &Context<'_>, drafts: &mut Drafts<'_>) -> Result<()> {
        let source = self.input.as_deref().or((!self.edit).then_some(Path::new("-")));
        drafts.check_sources(source, self.output.as_deref())?;
        let piped = drafts.piped("input", source)?;
        let (problem, resources) = (&self.target.find(context)?, &context.resources()?);
        let from = self
            .from
            .as_deref()
            .map(|name| Reference::find(problem, Some(name), &context.current))
            .transpose()?;
        let case = PendingCase::new(problem, self.name.as_deref(), from.flatten().as_deref(), resources)?;

        let input = match (piped, source) {
            (Some(piped), _) => piped,
            (None, Some(path)) => drafts.file("input", path)?,
            (None, None) => drafts.edit("input", None)?,
        };
        if self.input.is_none() && is_empty(&input) {
            return Err(Error::new(
                "the input is empty, so nothing was added",
                "if that is the case you want, name an empty file with --input",
            ));
        }
        let answer = match &self.output {
            Some(path) => Some(drafts.file("answer", path)?),
            None if self.from.is_some() || case.brings_answer(&input) => None,
            None if self.edit => Some(drafts.edit("answer", None)?).filter(|path| !is_empty(path)),
            None if context.user.is_typing() && source.is_some_and(is_stdin) => {
                Some(drafts.stdin("answer", " (just Ctrl-D if you have none)")?)
                    .filter(|path| !is_empty(path))
            }
            None => None,
        };
        case.save(&input, answer.as_deref())
    }

    fn add_generated(&self, count: u32, context: &Context<'_>) -> Result<()> {
        let (problem, resources) = (self.target.find(context)?, &context.resources()?);
        let prefix = self.name.as_deref().unwrap_or("generated");
        CaseWriter::check_name(prefix)?;
        if let Some(generator) = problem.tools().and_then(|tools| tools.generator.as_ref()) {
            if self.size.is_some() || self.from.is_some() {
                let cause = "its `gen` takes only seeds, and its cases need no answers";
                return Err(Error::at(&problem.folder, cause, "leave out --size and --from"));
            }
            return add_seeds(
                &problem,
                generator,
                &Seeds { first: self.seed, count, prefix: self.name.as_deref() },
                resources,
            );
        }
        let reference = Reference::find(&problem, self.from.as_deref(), &context.current)?;
        generate(
            &problem,
            prefix,
            count,
            self.seed.map_or_else(Seed::fresh, Seed),
            self.size,
            reference.as_deref(),
            resources,
        )
    }
}
