//! Builds the mutants: most in one program, in a scratch copy of the solution's files.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::trial::pulse;
use crate::base::{Error, IoContext, Result, name_of};
use crate::build::{Built, Executable};
use crate::events::HardenStage;
use crate::judge::Sandbox;
use crate::model::{Problem, Program};
use crate::mutate::{MutantProgram, Mutants, SELECTOR};
use crate::process::Invocation;
use crate::suite::Resources;

/// A build that leaves the cache when its last mutant goes.
struct TransientBuild(Executable);

impl Drop for TransientBuild {
    fn drop(&mut self) {
        self.0.discard();
    }
}

pub(super) struct BuiltMutant {
    pub(super) number: usize,
    pub(super) invocation: Invocation,
    _program: Arc<TransientBuild>,
}

pub(super) struct MutantCompiler<'a> {
    pub(super) problem: &'a Problem,
    /// The solution, as it is built.
    pub(super) program: &'a Program,
    pub(super) mutants: &'a Mutants,
    pub(super) resources: &'a Resources<'a>,
}

/// Where the copy of the absolute `path` lies. Relative paths between copies lead where they did.
fn copy_of(path: &Path, folder: &Path) -> PathBuf {
    let mut inside = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => inside.push(name),
            Component::ParentDir => _ = inside.pop(),
            _ => {}
        }
    }
    folder.join(inside)
}

impl MutantCompiler<'_> {
    /// Those of `wanted` that compile, in order.
    pub(super) fn build(&self, wanted: &[usize]) -> Result<Vec<BuiltMutant>> {
        let (alone, together): (Vec<usize>, _) =
            wanted.iter().partition(|&&mutant| self.mutants.stands_alone(mutant));
        let groups: Vec<_> =
            [together].into_iter().chain(alone.into_iter().map(|mutant| vec![mutant])).collect();
        let pulse = pulse(HardenStage::Compiling, groups.len(), self.resources);
        let built = self.resources.for_each(
            &groups,
            || self.copy(),
            |copy, group| self.group(group.clone(), copy),
            pulse,
        )?;
        let mut built: Vec<_> = built.into_iter().flatten().collect();
        built.sort_by_key(|mutant| mutant.number);
        Ok(built)
    }

    /// A copy of every file that the solution's build read.
    fn copy(&self) -> Result<Sandbox> {
        let sandbox = Sandbox::new(&self.resources.launchers)?;
        let mut files = self.resources.builder.inputs(self.problem, &self.program.entry);
        files.push(self.program.entry.clone());
        for file in files {
            let copy = copy_of(&file, sandbox.scratch());
            let Ok(bytes) = fs::read(&file) else { continue };
            copy.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&copy, bytes))
                .on("write", &copy)?;
        }
        Ok(sandbox)
    }

    fn compile(&self, program: &MutantProgram, copy: &Sandbox) -> Result<Built<Arc<TransientBuild>>> {
        let entry = copy_of(&self.program.entry, copy.scratch());
        fs::write(&entry, &program.text).on("write", &entry)?;
        let built = self.resources.build(self.problem, &Program { entry, ..self.program.clone() })?;
        Ok(built.map(|built| Arc::new(TransientBuild(built))))
    }

    /// Leaves out the mutants that the compiler blames. If it blames none, each half is tried by itself.
    fn group(&self, mut group: Vec<usize>, copy: &Sandbox) -> Result<Vec<BuiltMutant>> {
        let (mut waiting, mut built, mut is_sound) = (Vec::new(), Vec::new(), false);
        loop {
            if group.is_empty() {
                let Some(next) = waiting.pop() else { return Ok(built) };
                group = next;
                continue;
            }
            let text = self.mutants.program(&group);
            let blamed = match self.compile(&text, copy)? {
                Ok(program) => {
                    built.extend(group.drain(..).map(|number| BuiltMutant {
                        number,
                        invocation: program.0.invocation.clone().variable(SELECTOR, number.to_string()),
                        _program: Arc::clone(&program),
                    }));
                    continue;
                }
                Err(error) => text.blamed(&error.text, &name_of(&self.program.entry)),
            };
            if group.len() == 1 {
                group.clear();
            } else if blamed.is_empty() {
                if !is_sound {
                    self.check_copy(copy)?;
                    is_sound = true;
                }
                waiting.push(group.split_off(group.len() / 2));
            } else {
                group.retain(|mutant| !blamed.contains(mutant));
            }
        }
    }

    /// Fails if the copy does not compile even with no mutant, so that halving would be in vain.
    fn check_copy(&self, copy: &Sandbox) -> Result<()> {
        self.compile(&self.mutants.program(&[]), copy)?.map(drop).map_err(|error| {
            let cause = format!("a copy of it in another folder does not compile:\n{}", error.text);
            Error::at(
                &self.program.entry,
                cause,
                "write it as one file with `judge bundle`, and name that with --solution",
            )
        })
    }
}
