//! Where a search gets its inputs: from a generator, or from a shape.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Cancel, Error, Result};
use crate::build::Executable;
use crate::events::Event;
use crate::model::{Problem, Program, Role};
use crate::shape::{
    Draw, FILE_NAME, Sample, ShapeFile, ShapeGenerator, Strictness, Style, examples, guess, read_shape,
};
use crate::suite::Resources;

/// `P` is a generator's source file until it is built, and then that file with its program.
pub(crate) enum InputSource<P = (PathBuf, Executable)> {
    Generator(P),
    Shape(Box<ShapeSource>),
}

pub(crate) struct ShapeSource {
    pub(crate) file: ShapeFile,
    pub(super) generator: Arc<ShapeGenerator>,
}

impl ShapeSource {
    /// Fails for a shape that is impossible or enormous.
    pub(crate) fn new(file: ShapeFile) -> Result<Self> {
        let generator = ShapeGenerator::new(file.shape.clone()).map_err(|mistake| file.error(&mistake))?;
        Ok(Self { file, generator: Arc::new(generator) })
    }

    /// The values of `input`, each brought within its range.
    pub(super) fn draws(&self, input: &[u8]) -> Option<Vec<Draw>> {
        Some(self.generator.replay(&self.file.shape.draws(input, Strictness::Layout).ok()?)?.1)
    }

    /// Whether `input` has a list or a block, and none with a second element.
    pub(crate) fn has_one_item_at_most(&self, input: &[u8]) -> bool {
        let Some(values) = self.file.shape.draws(input, Strictness::Layout).ok().filter(|own| own.len() < 20)
        else {
            return false;
        };
        let first = |count, elements| self.generator.elements(&values, count, 0..elements);
        self.generator.has_counts_within_tests()
            && (0..values.len()).all(|count| first(count, 1) == first(count, 2))
    }

    /// With the sample that it is, whose counts may be lower than those asked for.
    pub(crate) fn generate(&self, sample: Sample, cancel: &Cancel) -> Result<(Vec<u8>, Sample)> {
        cancel.check()?;
        let (generator, heeded) = (Arc::clone(&self.generator), cancel.clone());
        let make = move || generator.generate_until(sample, &heeded);
        let made = if self.generator.is_heavy { cancel.wait_for(make)? } else { make() };
        cancel.check().and_then(|()| made.map_err(|mistake| self.file.error(&mistake)))
    }
}

impl InputSource<PathBuf> {
    pub(crate) fn of_shape(file: ShapeFile) -> Result<Self> {
        Ok(Self::Shape(Box::new(ShapeSource::new(file)?)))
    }

    pub(crate) fn build(self, problem: &Problem, resources: &Resources<'_>) -> Result<InputSource> {
        match self {
            Self::Shape(shape) => Ok(InputSource::Shape(shape)),
            Self::Generator(path) => {
                let program = resources.build_needed(problem, &Program::helper(&path).forkable())?;
                Ok(InputSource::Generator((path, program)))
            }
        }
    }

    /// The problem's generator, or else its `input.shape`.
    pub(crate) fn of(problem: &Problem) -> Result<Option<Self>> {
        match problem.helper(Role::Generator) {
            Some(source) => Ok(Some(Self::Generator(source.to_owned()))),
            None => read_shape(problem)?.map(Self::of_shape).transpose(),
        }
    }

    /// As [`Self::needed`], with a guess if the problem has neither. `solution` may name its inputs.
    pub(crate) fn or_guessed(problem: &Problem, solution: &Path) -> Result<Self> {
        if let Some(source) = Self::of(problem)? {
            return Ok(source);
        }
        guess(problem, Some(solution), &examples(problem)?)
            .map_or_else(|| Self::needed(problem), Self::of_shape)
    }

    /// The `shape` that was given on the command line, or else as [`Self::or_guessed`].
    pub(crate) fn chosen(problem: &Problem, shape: Option<&str>, solution: &Path) -> Result<Self> {
        match shape {
            Some(text) => Self::of_shape(ShapeFile::new(Path::new("--shape"), text.to_owned(), problem)?),
            None => Self::or_guessed(problem, solution),
        }
    }

    /// For a command that cannot do without one.
    pub(crate) fn needed(problem: &Problem) -> Result<Self> {
        Self::of(problem)?.ok_or_else(|| {
            let remedy = format!(
                "describe the input in {FILE_NAME} (see `judge shape --help`), or start a generator with `{}`", problem.command_to_start("generator")
            );
            Error::at(&problem.folder, format!("it has no generator.rs and no {FILE_NAME}"), remedy)
        })
    }
}

impl<P> InputSource<P> {
    pub(crate) fn shape(&self) -> Option<&ShapeSource> {
        if let Self::Shape(shape) = self { Some(shape) } else { None }
    }

    /// Its shape, if nobody has confirmed that.
    pub(crate) fn guessed_shape(&self) -> Option<&ShapeFile> {
        self.shape().map(|source| &source.file).filter(|file| !file.shape.confirmed)
    }

    /// The names whose upper bound nobody gave.
    pub(crate) fn unknown_bounds(&self) -> Vec<String> {
        self.shape().iter().flat_map(|shape| shape.file.unknown_bounds()).map(|bound| bound.name).collect()
    }

    pub(crate) fn tell_guess(&self, resources: &Resources<'_>) {
        self.guessed_shape().into_iter().for_each(|file| resources.emit(Event::Guessed(file)));
    }

    /// Whether its inputs may break constraints that nobody has told it of.
    pub(crate) fn is_guess(&self) -> bool {
        self.guessed_shape().is_some()
    }

    /// The styles that make a difference to it. A generator is told only a seed and a size.
    pub(crate) fn styles(&self) -> Vec<Style> {
        self.shape().map_or_else(|| vec![Style::Random], |source| source.generator.styles())
    }
}

impl InputSource {
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Generator((source, _)) => source,
            Self::Shape(source) => &source.file.path,
        }
    }
}
