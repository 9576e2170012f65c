//! Records a solution while it is judged, and places it in its problem's history.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::comparison::RunComparison;
use super::history::{History, Mark, Summary};
use super::record::{RecordedCase, RunRecord, VERSION};
use super::store::{OUTPUTS, SOURCE, STDERRS, Store, case_file, write_whole};
use super::{keys, library};
use crate::base::{Error, IoContext, Result, Scratch, copy_to, relative, with_slashes};
use crate::build::Builder;
use crate::judge::CaseResult;
use crate::model::{Objective, ProgramRole, Recording, Task, Verdict};

/// The outputs of this many of the latest runs are kept, and the best run's.
const RUNS_WITH_OUTPUTS: usize = 10;

/// Where a run stands among those before it.
#[derive(Debug)]
pub(crate) struct RunStanding {
    /// It ends with this run, recorded or not.
    pub(crate) history: History,
    pub(crate) marks: Vec<Mark>,
    /// The names of the cases on which it beat every earlier score.
    pub(crate) new_bests: Vec<String>,
    pub(crate) since_last: Option<RunComparison>,
    pub(crate) outputs: Option<PathBuf>,
    /// Why it is not recorded, although it should be.
    pub(crate) fault: Option<Error>,
}

impl RunStanding {
    pub(crate) fn summary(&self) -> Summary<'_> {
        self.history.summary(self.history.runs.last().expect("the run is in its history"))
    }
}

/// A run that is under way.
struct Pending {
    objective: Objective,
    scorer: String,
    /// By the case's name.
    inputs: HashMap<String, String>,
    /// Holds the source and the outputs so far, if it is to be recorded.
    draft: Result<Option<Scratch>>,
    /// Why an output could not be kept.
    fault: Mutex<Option<Error>>,
}

pub(crate) struct Recorder<'a> {
    builder: &'a Builder,
    /// By the task's place in the plan.
    pending: Mutex<HashMap<usize, Arc<Pending>>>,
}

/// None for a task that has nothing to do with a history.
fn objective(task: &Task) -> Option<Objective> {
    task.problem
        .objective()
        .filter(|_| task.recording != Recording::Nothing && task.role == ProgramRole::Solution)
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(builder: &'a Builder) -> Self {
        Self { builder, pending: Mutex::default() }
    }

    /// Copies the source of a task that is to be recorded. Call it the moment that the solution is built, since the
    /// user goes on editing.
    pub(crate) fn draft(&self, task: &Task) -> Result<Option<Scratch>> {
        let records = objective(task).is_some() && task.recording != Recording::CompareOnly;
        records.then(|| self.with_sources(task)).transpose()
    }

    /// Call it once the task's helpers are built too.
    pub(crate) fn begin(&self, index: usize, task: &Task, draft: Result<Option<Scratch>>) {
        let Some(objective) = objective(task) else { return };
        let pending = Pending {
            objective,
            scorer: keys::of_scorer(&task.problem, self.builder),
            inputs: task.cases.iter().map(|case| (case.name.clone(), keys::of_case(case))).collect(),
            draft,
            fault: Mutex::default(),
        };
        self.pending.lock().insert(index, Arc::new(pending));
    }

    /// A draft that holds the solution's files, and those of its library.
    fn with_sources(&self, task: &Task) -> Result<Scratch> {
        let (entry, mut copies) = (&task.solution.path, Vec::new());
        for file in keys::sources(&task.problem, entry, self.builder) {
            if let Some(name) = keys::name_beside(entry, &file) {
                copies.push((Path::new(SOURCE).join(name), fs::read(&file).on("read", &file)?));
            }
        }
        let draft = Store::of(&task.problem).draft()?;
        copies.iter().try_for_each(|(name, bytes)| write_whole(&draft.path().join(name), bytes))?;
        library::record(&task.problem, &keys::library(&task.problem, entry, self.builder), draft.path())?;
        Ok(draft)
    }

    /// Keeps what the solution printed. Its judge must not have run anything since.
    pub(crate) fn keep(&self, index: usize, result: &CaseResult) {
        let Some(printed) = result.printed.as_deref() else { return };
        let Some(pending) = self.pending.lock().get(&index).cloned() else { return };
        let Ok(Some(draft)) = &pending.draft else { return };
        let has_stderr = printed.stderr.metadata().is_ok_and(|file| file.len() > 0);
        for (kind, source) in
            [(OUTPUTS, &printed.output)].into_iter().chain(has_stderr.then_some((STDERRS, &printed.stderr)))
        {
            let Some(copy) = case_file(draft.path(), kind, &result.name) else { continue };
            if let Err(error) = copy_to(source, &copy).on("write", &copy) {
                *pending.fault.lock() = Some(error);
            }
        }
    }

    pub(crate) fn finish(
        &self,
        index: usize,
        task: &Task,
        cases: &[CaseResult],
    ) -> Result<Option<Box<RunStanding>>> {
        let Some(pending) = self.pending.lock().remove(&index) else { return Ok(None) };
        let (problem, mut record) = (&task.problem, pending.record(task, cases));
        if record.cases.is_empty() {
            return Ok(None);
        }
        let mut history = History::read(problem, pending.objective, &pending.scorer)?;
        let store = Store::of(problem);
        let saved = match &pending.draft {
            Ok(None) => Ok(None),
            _ if keys::of_scorer(problem, self.builder) != pending.scorer => {
                Err(Error::new("the scorer changed during the run", "run it again"))
            }
            Ok(Some(draft)) => {
                pending.fault.lock().take().map_or_else(|| store.add(&record, draft), Err).map(Some)
            }
            Err(error) => Err(error.clone()),
        };
        record.number = saved.clone().ok().flatten();

        let beats_best = |mark: &Mark| {
            mark.score.zip(mark.best).is_some_and(|(own, best)| pending.objective.better(own, best) != best)
        };
        let new_bests = record.cases.iter().map(|case| history.mark(case)).filter(beats_best);
        let new_bests = new_bests.map(|mark| mark.name).collect();
        let last = History::before(&record, &history.runs).cloned();
        history.push(record.clone());
        if record.number.is_some() {
            drop_old_outputs(&store, &history);
        }
        Ok(Some(Box::new(RunStanding {
            marks: record.cases.iter().map(|case| history.mark(case)).collect(),
            new_bests,
            since_last: last.map(|last| RunComparison::new(&history, &last, &record)),
            outputs: record
                .number
                .map(|number| store.run_folder(number).join(OUTPUTS))
                .filter(|path| path.is_dir()),
            fault: saved.err().map(|error| error.relative_to(&problem.project.root)),
            history,
        })))
    }
}

impl Pending {
    /// A case that could not be judged, or whose files changed meanwhile, says nothing about the solution.
    fn record(&self, task: &Task, cases: &[CaseResult]) -> RunRecord {
        let unchanged: HashMap<&String, &String> = (task.cases.iter())
            .filter_map(|case| {
                self.inputs.get_key_value(&case.name).filter(|(_, key)| **key == keys::of_case(case))
            })
            .collect();
        let case = |result: &CaseResult| {
            Some(RecordedCase {
                name: result.name.clone(),
                input: (*unchanged.get(&result.name)?).clone(),
                verdict: result.verdict(),
                score: result.finding.score.filter(|_| result.verdict() == Verdict::Accepted),
                cpu_ms: result.cpu.as_millis() as u64,
            })
        };
        let solution = task.problem.show(relative(&task.solution.path, &task.problem.folder));
        RunRecord {
            version: VERSION,
            number: None,
            time: chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, false),
            note: if let Recording::Record { note } = &task.recording { note.clone() } else { None },
            solution: with_slashes(solution).into_owned(),
            scorer: self.scorer.clone(),
            cases: cases.iter().filter(|result| result.verdict().is_earned()).filter_map(case).collect(),
        }
    }
}

/// Another scorer's runs are left alone, since it may be changed back.
fn drop_old_outputs(store: &Store, history: &History) {
    let mut numbers: Vec<u32> = history.runs.iter().filter_map(|run| run.number).collect();
    numbers.sort_unstable();
    let best = history.best_run();
    let old = numbers.into_iter().rev().skip(RUNS_WITH_OUTPUTS).filter(|&number| Some(number) != best);
    old.for_each(|number| store.drop_outputs(number));
}
