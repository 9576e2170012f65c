//! Adding generated cases to a problem.

use std::path::Path;

use super::programs::SearchKit;
use super::source::InputSource;
use super::step::StepError;
use super::worker::SearchWorker;
use crate::base::{Data, Error, Result};
use crate::events::{Event, Progress};
use crate::judge::Helpers;
use crate::model::{CaseOrigin, CaseSource, Problem};
use crate::shape::{Full, InputSize, Sample, Seed};
use crate::suite::Resources;
use crate::workspace::{CaseWriter, NewCase, Saved};

/// How many seeds a case gets to come out unlike those that the problem has.
const TRIES: u32 = 20;

/// Adds `wanted` cases whose names start with `prefix`: from the smallest size to the largest, or all of one `size`.
pub(crate) fn generate(
    problem: &Problem,
    prefix: &str,
    wanted: u32,
    seed: Seed,
    size: Option<InputSize>,
    reference: Option<&Path>,
    resources: &Resources<'_>,
) -> Result<()> {
    let cancel = &resources.cancel;
    let source = InputSource::needed(problem)?;
    if let Some(guess) = source.guessed_shape() {
        let remedy = "check it against the statement, and delete its line `unconfirmed`";
        return Err(Error::at(&guess.path, "it is only a guess, so its inputs may be invalid", remedy));
    }
    let styles = source.styles();
    let has_full_sizes = source.shape().is_some();
    if reference.is_none() && !problem.needs_no_answers() {
        let remedy =
            format!("name an attempt with --from, or start one with `{}`", problem.command_to_start("brute"));
        return Err(Error::at(&problem.folder, "it has no brute force to answer generated cases", remedy));
    }
    let origin = CaseOrigin::answered(CaseSource::Generated, reference, problem);
    resources.progress(Progress::Compiling);
    let helpers = resources.helpers(problem, Helpers::WHOLE)?;
    let kit = SearchKit::build(problem, &helpers, source, reference, resources)?;
    let programs = kit.with(&helpers);
    let in_group = problem.as_for_case(&format!("{prefix}-"));
    let mut worker = SearchWorker::new(&in_group, &programs, resources)?;
    let mut writer = CaseWriter::open(problem)?;

    let mut added = 0;
    for index in 0..wanted {
        resources.progress(Progress::Generating { done: index, total: wanted });
        for attempt in 0..TRIES {
            let number = u64::from(index) * u64::from(TRIES) + u64::from(attempt);
            let sample = match size {
                None => seed.sample(number, Seed::spread_size(index, wanted)),
                Some(InputSize(None)) if has_full_sizes => {
                    let style = styles[(index + attempt) as usize % styles.len()];
                    Sample::full(seed.sample(number, Sample::LARGEST).seed, Full { halvings: 0, style })
                }
                Some(InputSize(size)) => seed.sample(number, size.unwrap_or(Sample::LARGEST)),
            };
            worker.generate(sample, cancel)?;
            let (input, _) = worker.files()?;
            if writer.knows(&input)? {
                continue;
            }
            worker.validate(cancel)?;
            worker.answer(problem.helper_limits, cancel).map_err(|error| match error {
                StepError::TooLarge(error) => {
                    error.with_remedy("name a faster attempt with --from, such as `--from solution`")
                }
                other => other.into(),
            })?;
            let (_, answer) = worker.files()?;
            let answer = answer.as_ref().map(|file| file as &dyn Data);
            if let saved @ Saved::Added(_) =
                writer.add(&NewCase { name: None, prefix, input: &input, answer, origin: origin.clone() })?
            {
                resources.emit(Event::Generated { saved: &saved, sample: worker.sample });
                added += 1;
            }
            break;
        }
    }
    if added < wanted {
        resources.emit(Event::FellShort { added, wanted });
    }
    Ok(())
}
