use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::bail;
use cpjudge::{AddOptions, InputSize, Screen, Status};

use crate::context::Context;
use crate::typing::Drafts;

/// Add a case to a problem
///
/// With no flags on a terminal, it asks you to paste the input and the answer. Nothing is ever
/// overwritten, and an input that the problem has already is not added twice.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge add sum                                 paste the input, then the answer
  judge add sum --edit                          write them in $EDITOR
  judge add sum --input big.txt --from brute    let solutions/sum/brute.rs give the answer
  judge add sum --generate 10                   ten generated cases, answered by brute
  echo 1 2 | judge add sum --output three.txt --name small")]
pub(crate) struct Add {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// The input; - is stdin, which is also the default
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The answer; - is stdin
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take the answer from running this attempt, such as brute
    #[arg(short, long, value_name = "ATTEMPT", conflicts_with = "output")]
    from: Option<PathBuf>,
    /// The case's name; GROUP/NAME puts it in a folder [default: custom-N]
    #[arg(short, long)]
    name: Option<String>,
    /// Write what no other flag gives in $VISUAL or $EDITOR
    #[arg(short, long)]
    edit: bool,
    /// Add N cases from generator.rs or input.shape, from tiny to the full constraints, answered by --from or brute
    #[arg(short, long, value_name = "N", conflicts_with_all = ["input", "output", "edit"], value_parser = clap::value_parser!(u32).range(1..=10_000))]
    generate: Option<u32>,
    /// The same seed generates the same cases [default: a fresh one]
    #[arg(long, value_name = "N", requires = "generate")]
    seed: Option<u64>,
    /// Give every generated case this SIZE, from 1 to 100; max gives a shape's largest counts
    #[arg(long, value_name = "SIZE", requires = "generate")]
    size: Option<InputSize>,
}

impl Add {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut drafts = Drafts::new(&context.settings);
        let result = self.add(context, &mut drafts);
        if result.is_err() {
            context.terminal.warn(&drafts.keep());
        }
        result.map(|()| Status::Passed)
    }

    fn add(&self, context: &mut Context, drafts: &mut Drafts) -> anyhow::Result<()> {
        let is_stdin = |path: &Path| path == Path::new("-");
        let on_terminal = io::stdin().is_terminal();
        let input_from_stdin = self.input.as_deref().map_or(!self.edit, is_stdin);
        let mut options = AddOptions::default();
        options.problem.clone_from(&self.problem);
        options.name.clone_from(&self.name);
        options.from.clone_from(&self.from);
        let (engine, terminal) = (context.engine(), &mut context.terminal);
        if let Some(count) = self.generate {
            return Ok(engine.generate_sized(&options, count, self.seed, self.size, terminal)?);
        }
        if input_from_stdin && self.output.as_deref().is_some_and(is_stdin) && !on_terminal {
            bail!("stdin cannot give both the input and the answer; put one of them in a file");
        }
        // What a pipe brings has no other copy, so it is taken before anything can be refused.
        let piped =
            (input_from_stdin && !on_terminal).then(|| drafts.stdin("input", "", terminal)).transpose()?;
        let adder = engine.add(&options, terminal)?;

        let input = match (piped, &self.input) {
            (Some(piped), _) => piped,
            (_, Some(path)) if !is_stdin(path) => drafts.file("input", path)?,
            (_, None) if self.edit => drafts.edit("input")?,
            _ => drafts.stdin("input", "", terminal)?,
        };
        let is_empty = |path: &Path| path.metadata().is_ok_and(|file| file.len() == 0);
        if self.input.is_none() && is_empty(&input) {
            bail!(
                "the input is empty, so nothing was added; if that is the case you want, use --input /dev/null"
            );
        }
        let answer = match &self.output {
            Some(path) if is_stdin(path) => Some(drafts.stdin("answer", "", terminal)?),
            Some(path) => Some(drafts.file("answer", path)?),
            None if self.from.is_some() || adder.brings_answer(&input) => None,
            None if self.edit => Some(drafts.edit("answer")?).filter(|path| !is_empty(path)),
            None if on_terminal && input_from_stdin => {
                Some(drafts.stdin("answer", " (just Ctrl-D if you have none)", terminal)?)
                    .filter(|path| !is_empty(path))
            }
            None => None,
        };
        Ok(adder.save(&input, answer.as_deref(), terminal)?)
    }
}
