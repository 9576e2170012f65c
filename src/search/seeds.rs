//! Adding cases from a contest's own `gen`, which makes one input for each seed in a file.

use std::fs;

use crate::base::{Error, IoContext, Result, open_regular};
use crate::events::{Event, Progress};
use crate::formats::cases_now;
use crate::judge::{Sandbox, call_tool};
use crate::model::{CaseOrigin, Problem, Tool};
use crate::suite::Resources;
use crate::workspace::{CaseWriter, NewCase, Saved};

/// How many seeds one start of `gen` gets, so that a helper's time limit is enough.
const BATCH: usize = 10;

pub(crate) struct Seeds<'a> {
    /// Without it, they go on from the highest that names a case.
    pub(crate) first: Option<u64>,
    pub(crate) count: u32,
    /// What stands before the seed in each case's name.
    pub(crate) prefix: Option<&'a str>,
}

pub(crate) fn add_seeds(
    problem: &Problem,
    generator: &Tool,
    seeds: &Seeds<'_>,
    resources: &Resources<'_>,
) -> Result<()> {
    let prefix = seeds.prefix.map(|prefix| format!("{prefix}-")).unwrap_or_default();
    let mut sandbox = Sandbox::new(&resources.launchers)?;
    let list = sandbox.scratch().join("seeds.txt");
    let invocation = call_tool(generator, problem)?.arguments([&list]);
    let mut writer = CaseWriter::open(problem)?;
    let known = cases_now(problem)?;
    let used = known.iter().filter_map(|case| case.name.strip_prefix(&prefix)?.parse::<u64>().ok());
    let first = seeds.first.unwrap_or_else(|| used.max().map_or(0, |last| last.saturating_add(1)));
    let all: Vec<u64> = (first..=u64::MAX).take(seeds.count as usize).collect();
    let fault = |cause: String| {
        let remedy = "it has to take a file of seeds, and write in/0000.txt and so on, as AtCoder's does";
        Error::at(&problem.folder.join(&generator.program), cause, remedy)
    };

    let mut added = 0;
    for batch in all.chunks(BATCH) {
        resources.progress(Progress::Generating { done: added, total: seeds.count });
        fs::write(&list, batch.iter().map(|seed| format!("{seed}\n")).collect::<String>())
            .on("write", &list)?;
        let run = sandbox.run(&invocation, None, problem.helper_limits, &resources.cancel)?;
        if let Some(failure) = run.failure_with_last_words()? {
            let said: String = failure.remarks.iter().map(|line| format!("\n{line}")).collect();
            return Err(fault(format!("it failed: {}{said}", failure.words())));
        }
        for (index, seed) in batch.iter().enumerate() {
            let made = format!("in/{index:04}.txt");
            let input = open_regular(&sandbox.work().join(&made))
                .map_err(|_| fault(format!("it wrote no {made} for the seed {seed}")))?;
            let name = format!("{prefix}{seed:04}");
            let new = NewCase {
                name: Some(&name),
                prefix: "",
                input: &input,
                answer: None,
                origin: CaseOrigin::default(),
            };
            if !writer.knows(&input)? && matches!(writer.add(&new)?, Saved::Added(_)) {
                added += 1;
            }
        }
    }
    resources.emit(Event::Seeded { added, first, last: all.last().copied().unwrap_or(first) });
    Ok(())
}
