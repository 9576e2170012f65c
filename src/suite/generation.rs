//! Makes the inputs and answers that a package leaves out, with its generators and its main solution.
//!
//! They go into one entry of the build cache, which is named by every program, argument and file that had a part.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::resources::Resources;
use crate::base::{Error, IoContext, Result, name_of, open_regular, shell_word};
use crate::build::{Executable, Ingredients};
use crate::events::Progress;
use crate::judge::{Finding, Helpers, Judge, Sandbox, Trial};
use crate::model::{Case, CaseInput, Generation, GeneratorCall, Problem, Program, Role, Verdict};
use crate::process::Invocation;

/// `problem`, with the files of all its cases there.
pub(crate) fn with_cases(mut problem: Problem, resources: &Resources<'_>) -> Result<Problem> {
    let Some(generation) = &problem.cases.generation.clone() else { return Ok(problem) };
    let cases = problem.cases.found.clone()?;
    resources.progress(Progress::Compiling);
    let maker = Maker::new(&problem, generation, resources)?;
    let made = resources.builder.made(&maker.ingredients()?, |folder| maker.fill(folder, &cases))?;
    let moved: HashMap<String, Case> =
        placed(generation, &cases, &made.folder).into_iter().map(|case| (case.name.clone(), case)).collect();
    problem.cases.found =
        Ok(cases.iter().map(|case| moved.get(&case.name).unwrap_or(case).clone()).collect());
    (problem.cases.generation, problem.cases.made) = (None, Some(made));
    Ok(problem)
}

fn file_of(case: &str, ending: &str, folder: &Path) -> PathBuf {
    folder.join(format!("{case}.{ending}"))
}

/// Those of `cases` that lack a file, as they are once it lies in `folder`.
fn placed(generation: &Generation, cases: &[Case], folder: &Path) -> Vec<Case> {
    let sources: HashMap<&str, &CaseInput> =
        generation.lacking.iter().map(|lacking| (&*lacking.case, &lacking.input)).collect();
    let place = |case: &Case| {
        let input = match sources.get(&*case.name)? {
            CaseInput::File(path) => path.clone(),
            CaseInput::Generator(..) => file_of(&case.name, "in", folder),
        };
        Some(Case { input, answer: Some(file_of(&case.name, "out", folder)), ..case.clone() })
    };
    cases.iter().filter_map(place).collect()
}

/// A case that a generator's run gives, and the file that it is written to, unless it is printed.
struct Yield<'a> {
    case: &'a str,
    file: Option<&'a str>,
}

struct Maker<'a> {
    problem: &'a Problem,
    generation: &'a Generation,
    resources: &'a Resources<'a>,
    calls: BTreeMap<&'a GeneratorCall, Vec<Yield<'a>>>,
    /// The generators, the main solution and the interactor, by their sources.
    programs: BTreeMap<&'a Path, Executable>,
}

impl<'a> Maker<'a> {
    fn new(problem: &'a Problem, generation: &'a Generation, resources: &'a Resources<'a>) -> Result<Self> {
        let mut calls = BTreeMap::<_, Vec<_>>::new();
        for lacking in &generation.lacking {
            if let CaseInput::Generator(call, file) = &lacking.input {
                calls.entry(call).or_default().push(Yield { case: &lacking.case, file: file.as_deref() });
            }
        }
        let mut sources = generation.programs();
        sources.extend(problem.helper(Role::Interactor));
        let build = |(): &mut (), &source: &&'a Path| {
            let program =
                if source == generation.model { Program::solution(source) } else { Program::helper(source) };
            Ok((source, resources.build_needed(problem, &program)?))
        };
        let built = resources.for_each(&Vec::from_iter(sources), || Ok(()), build, drop)?;
        Ok(Self { problem, generation, resources, calls, programs: built.into_iter().collect() })
    }

    fn ingredients(&self) -> Result<Ingredients> {
        let mut ingredients = Ingredients::default();
        ingredients.text(format!("{:?}", (self.generation, &self.problem.kind)));
        for (source, program) in &self.programs {
            ingredients.program(program, source)?;
        }
        for lacking in &self.generation.lacking {
            if let CaseInput::File(path) = &lacking.input {
                ingredients.file(path)?;
            }
        }
        self.generation.resources.iter().try_for_each(|path| ingredients.file(path))?;
        Ok(ingredients)
    }

    fn fill(&self, folder: &Path, cases: &[Case]) -> Result<()> {
        let Resources { builder, launchers, cancel, .. } = self.resources;
        let (resources, sandbox) = (self.resources, || Sandbox::new(launchers));
        let pulse =
            |done| resources.progress(Progress::MakingCases { done, total: self.generation.lacking.len() });
        let calls = Vec::from_iter(&self.calls);
        resources.for_each(
            &calls,
            sandbox,
            |sandbox, (call, yields)| self.generate(call, yields, folder, sandbox),
            |_| pulse(0),
        )?;

        let lacking = placed(self.generation, cases, folder);
        if self.problem.kind.is_interactive() {
            let problem = &self.problem.with_limits(self.problem.helper_limits);
            let helpers = &Helpers::build(problem, &[Role::Interactor], builder, cancel)?;
            let trial = Trial { problem, helpers, solution: self.model() };
            let converse = |judge: &mut Judge, case: &Case| self.converse(trial, case, folder, judge);
            resources.for_each(&lacking, || Judge::new(launchers), converse, pulse).map(drop)
        } else {
            resources
                .for_each(&lacking, sandbox, |sandbox, case| self.answer(case, folder, sandbox), pulse)
                .map(drop)
        }
    }

    fn model(&self) -> &Invocation {
        &self.programs[&*self.generation.model].invocation
    }

    fn generate(
        &self,
        call: &GeneratorCall,
        yields: &[Yield<'_>],
        folder: &Path,
        sandbox: &mut Sandbox,
    ) -> Result<()> {
        let mut invocation = self.programs[&*call.source].invocation.clone().arguments(&call.arguments);
        invocation
            .files
            .extend(self.generation.resources.iter().map(|path| (name_of(path).into(), path.clone())));
        let work = sandbox.work().to_owned();
        let run = sandbox.run(&invocation, None, self.problem.helper_limits, &self.resources.cancel)?;
        let words: Vec<String> = call.arguments.iter().map(|word| shell_word(word).to_string()).collect();
        let task = |case: &str| format!("the input of {case} from the arguments `{}`", words.join(" "));
        if let Some(failure) = run.failure_with_last_words()? {
            return Err(failed(&call.source, &task(yields[0].case), &failure));
        }
        for &Yield { case, file } in yields {
            let written = match file {
                None => run.printed().path.clone(),
                // Generators often pad the number that names a file.
                Some(name) => {
                    let mut paths =
                        ["", "0", "00"].into_iter().map(|zeros| work.join(format!("{zeros}{name}")));
                    paths.find(|path| path.is_file()).ok_or_else(|| {
                        let cause = format!("it wrote no file `{name}`, which is {}", task(case));
                        Error::at(&call.source, cause, REMEDY)
                    })?
                }
            };
            keep(&written, &file_of(case, "in", folder))?;
        }
        Ok(())
    }

    fn answer(&self, case: &Case, folder: &Path, sandbox: &mut Sandbox) -> Result<()> {
        let run = sandbox.answer(
            self.problem,
            self.model(),
            &case.input,
            self.problem.helper_limits,
            &self.resources.cancel,
        )?;
        match run.failure_with_last_words()? {
            Some(failure) => Err(self.unanswered(case, &failure)),
            None => keep(&run.printed().path, &file_of(&case.name, "out", folder)),
        }
    }

    /// The answer of an interactive case is what the interactor logs while it talks to the main solution.
    fn converse(&self, trial: Trial<'_>, case: &Case, folder: &Path, judge: &mut Judge) -> Result<()> {
        let result = judge.judge(trial, &Case { answer: None, ..case.clone() }, &self.resources.cancel)?;
        if result.finding.verdict != Verdict::Accepted {
            return Err(self.unanswered(case, &result.finding));
        }
        keep(&judge.interactor_log()?, &file_of(&case.name, "out", folder))
    }

    fn unanswered(&self, case: &Case, failure: &Finding) -> Error {
        failed(&self.generation.model, &format!("the answer to {}", case.name), failure)
    }
}

const REMEDY: &str = "mend it, or use a package that holds its tests";

fn failed(source: &Path, task: &str, failure: &Finding) -> Error {
    let mut lines = vec![format!("it failed to make {task}: {}", failure.words())];
    lines.extend(failure.remarks.iter().cloned());
    Error::at(source, lines.join("\n"), REMEDY)
}

fn keep(written: &Path, target: &Path) -> Result<()> {
    fs::create_dir_all(target.parent().unwrap_or(target))
        .and_then(|()| io::copy(&mut open_regular(written)?, &mut File::create(target)?))
        .map(drop)
        .on("write", target)
}
