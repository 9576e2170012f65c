//! Adding generated cases to a problem.

use super::event::{SearchEvent, SearchObserver};
use super::programs::StressPrograms;
use super::seeds::{Seeds, add_seeds};
use super::source::InputSource;
use super::worker::{StepError, StressWorker};
use crate::base::{Data, Error, Result, shell_word};
use crate::shape::{Full, InputSize, Sample, Seed};
use crate::suite::{AddOptions, Settings, TestEvent, reference};
use crate::workspace::{CaseWriter, NewCase, Saved, find_problem};

/// How many seeds a case gets to come out unlike those that the problem has.
const TRIES: u32 = 20;

pub(crate) fn generate(
    options: &AddOptions,
    wanted: u32,
    seed: Option<u64>,
    size: Option<InputSize>,
    settings: &Settings,
    observer: &mut dyn SearchObserver,
) -> Result<()> {
    let cancel = &settings.cancel;
    let problem = find_problem(options.problem.as_deref(), &settings.current)?;
    let prefix = options.name.as_deref().unwrap_or("generated");
    CaseWriter::check_name(prefix)?;
    if let Some(generator) = problem.tools().and_then(|tools| tools.generator.as_ref()) {
        if size.is_some() || options.from.is_some() {
            let cause = "its `gen` takes only seeds, and its cases need no answers";
            return Err(Error::at(&problem.folder, cause, "leave out --size and --from"));
        }
        let seeds = Seeds { first: seed, count: wanted, prefix: options.name.as_deref() };
        return add_seeds(&problem, generator, &seeds, settings, observer);
    }
    let source = InputSource::needed(&problem)?;
    if let Some(guess) = source.guessed_shape() {
        let remedy = "check it against the statement, and delete its line `unconfirmed`";
        return Err(Error::at(&guess.path, "it is only a guess, so its inputs may be invalid", remedy));
    }
    let styles = source.styles();
    let has_full_sizes = source.shape().is_some();
    let reference = reference(&problem, options.from.as_deref(), &settings.current)?;
    if reference.is_none() && !problem.needs_no_answers() {
        let remedy = format!(
            "name an attempt with --from, or start one with `judge new {} --with brute`",
            shell_word(&problem.id)
        );
        return Err(Error::at(&problem.folder, "it has no brute force to answer generated cases", remedy));
    }
    let resources = settings.resources(observer)?;
    observer.on_test(TestEvent::Compiling);
    let programs =
        StressPrograms::build(&problem, source, reference.as_deref(), &resources, cancel, observer)?;
    let in_group = problem.as_for_case(&format!("{prefix}-"));
    let mut worker = StressWorker::new(&in_group, &programs, &resources.launcher)?;
    let mut writer = CaseWriter::open(&problem)?;
    let seed = seed.map_or_else(Seed::fresh, Seed);

    let mut added = 0;
    for index in 0..wanted {
        observer.on_search(SearchEvent::Generating { done: index, wanted });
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
            if let Saved::Added(case) = writer.add(&NewCase { name: None, prefix, input: &input, answer })? {
                observer.on_search(SearchEvent::Generated(&case, sample));
                added += 1;
            }
            break;
        }
    }
    if added < wanted {
        observer.on_search(SearchEvent::FellShort { added, wanted });
    }
    Ok(())
}
