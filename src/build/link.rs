//! The last step of a Rust build, which links in the hook of a fork server where one is wanted,
//! and the sampler or the recorder of coverage.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::cache::CacheEntry;
use super::crates::Toolchain;
use super::incremental;
use super::outcome::{BuildFailure, Executable, source_apart};
use super::recipe::Recipe;
use super::rustc::Unit;
use super::sources::Sources;
use crate::base::Result;
use crate::model::{Edition, Optimisation, Program, Start};
use crate::process::FORK_HOOK;
use crate::source::Files;

const HOOK: &str = "hook";
const SAMPLER: &str = include_str!("sampler.txt");
const COVERAGE: &str = include_str!("coverage.txt");
/// LLVM's own instrumentation, which needs no nightly compiler.
const COVERAGE_FLAGS: [&str; 6] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=2",
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

/// A program that cannot be made a fork server is built as any other, and then runs as any other.
pub(super) fn link(
    recipe: &Recipe,
    program: &Program,
    tools: &Toolchain<'_>,
) -> Result<Executable, BuildFailure> {
    let build = |recipe: &Recipe| incremental::build(recipe, program.incremental, tools.cache, tools.cancel);
    let (recorder, flags) = match program.optimisation {
        Optimisation::Sampled => (object(SAMPLER, &recipe.folder, tools)?, &[][..]),
        Optimisation::Traced => (object(COVERAGE, &recipe.folder, tools)?, &COVERAGE_FLAGS[..]),
        _ => (None, &[][..]),
    };
    let with_recorder = recorder.as_ref().map(|recorder| {
        // As a library it comes before libc, whose functions it calls.
        let folder = [OsStr::new("-Lnative"), recorder.path().as_ref()].join(OsStr::new("="));
        let library = [folder, format!("-lstatic:+verbatim={HOOK}.o").into()];
        recipe.with_arguments(library.into_iter().chain(flags.iter().map(OsString::from)))
    });
    let recipe = with_recorder.as_ref().unwrap_or(recipe);
    if program.start == Start::Forkable
        && let Some(hook) = fork_hook(&recipe.folder, tools)?
    {
        match build(&recipe.with_arguments(link_arguments(&hook, tools))) {
            Ok(built) => return Ok(Executable { invocation: built.invocation.forkable(), ..built }),
            Err(BuildFailure::Source(error)) if error.text.contains("linking with") => {}
            Err(failure) => return Err(failure),
        }
    }
    build(recipe)
}

/// The entry that holds the hook's object file, where there can be one.
fn fork_hook(root: &Path, tools: &Toolchain<'_>) -> Result<Option<CacheEntry>> {
    let Some(text) = FORK_HOOK.filter(|_| tools.rustc.targets_glibc()) else { return Ok(None) };
    object(text, root, tools)
}

/// The entry that holds the object file made of `text`, unless that does not compile.
fn object(text: &str, root: &Path, tools: &Toolchain<'_>) -> Result<Option<CacheEntry>> {
    let source = Path::new("hook.rs");
    let files = Files::InMemory([(source.to_owned(), text.to_owned())].into_iter().collect());
    let unit = Unit {
        sources: &Sources::of(&files, root, tools.cache)?,
        source,
        library: Some(HOOK),
        edition: Edition::E2021,
        flags: &["-Copt-level=2", "-Cpanic=abort", "-Ccodegen-units=1", "--emit=obj"].map(str::to_owned),
        cfgs: &[],
        optimisation: Optimisation::AsOnSite,
        crates: &[],
    };
    Ok(source_apart(tools.rustc.recipe(&unit).build(tools.cache, tools.cancel))?.ok())
}

fn link_arguments(hook: &CacheEntry, tools: &Toolchain<'_>) -> Vec<OsString> {
    let object = hook.path().join(HOOK).with_extension("o");
    let mut arguments = vec![
        [OsStr::new("-Clink-arg"), object.as_ref()].join(OsStr::new("=")),
        "-Clink-arg=-Wl,--wrap=pthread_getattr_np".into(),
    ];
    // The object comes after rustc's own libraries, and GNU ld does not look back.
    if tools.rustc.links_statically {
        arguments.push("-Clink-arg=-Wl,-Bstatic,--start-group,-lgcc,-lgcc_eh,-lc,--end-group".into());
    }
    arguments
}
