//! Carries a bundled library into the site's later edition, by the compiler's own suggestions, as
//! `cargo fix --edition` would. Only the bundle changes, and only if it does not compile as it is.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use cargo_metadata::diagnostic::{Applicability, Diagnostic};

use super::BundledSource;
use crate::base::Result;
use crate::model::{Edition, Problem, Program};
use crate::source::Files;

const FILE: &str = "library.rs";
/// One mended line can uncover another.
const ROUNDS: usize = 4;
/// The lints that find what each edition no longer takes.
const LINTS: [(Edition, &str); 3] = [
    (Edition::E2018, "anonymous_parameters keyword_idents_2018"),
    (
        Edition::E2021,
        "array_into_iter bare_trait_objects ellipsis_inclusive_range_patterns non_fmt_panics \
         rust_2021_incompatible_or_patterns rust_2021_prefixes_incompatible_syntax rust_2021_prelude_collisions",
    ),
    (
        Edition::E2024,
        "boxed_slice_into_iter deprecated_safe_2024 impl_trait_overcaptures keyword_idents_2024 \
         missing_unsafe_on_extern rust_2024_incompatible_pat rust_2024_prelude_collisions unsafe_attr_outside_unsafe",
    ),
];

/// Changes that only work together: bytes of the library's text, and what replaces them.
type Suggestion = Vec<(Range<usize>, String)>;

/// Compiles a program for a problem, and gives what the compiler said if it refused.
pub(super) type Compile<'a> = dyn Fn(&Problem, &Program) -> Result<Option<String>> + 'a;

pub(super) fn adapt(bundle: &mut BundledSource, problem: &Problem, compile: &Compile<'_>) -> Result<()> {
    let target = problem.profile.edition;
    let older: BTreeSet<Edition> =
        bundle.crates.iter().map(|it| it.edition).filter(|&it| it < target).collect();
    let refusal = |bundle: &BundledSource, problem: &Problem| -> Result<Option<String>> {
        let crates: String = bundle.crates.iter().map(|packed| packed.text.as_str()).collect();
        let files = Files::in_memory(&[(FILE, &format!("{crates}{}fn main() {{}}\n", bundle.extern_crates))]);
        compile(problem, &Program { files, ..Program::submission(Path::new(FILE)) })
    };
    for edition in older.iter().copied().cycle().take(older.len() * ROUNDS) {
        if refusal(bundle, problem)?.is_none() {
            break;
        }
        let mut there = problem.clone();
        there.profile.edition = edition;
        // This build also finds out which of the site's crates the next one is given.
        if refusal(bundle, &there)?.is_some() && older.len() == 1 {
            break;
        }
        let lints = LINTS.iter().filter(|(from, _)| edition < *from && *from <= target);
        let denials = lints.flat_map(|(_, names)| names.split(' ')).map(|lint| format!("-D{lint}"));
        there.profile.flags.extend(denials.chain(["--error-format=json".to_owned()]));
        let said = refusal(bundle, &there)?.unwrap_or_default();
        if !apply(bundle, edition, &suggestions(&said)) && older.len() == 1 {
            break;
        }
    }
    Ok(())
}

/// The first sure suggestion of each of those lints' errors.
fn suggestions(said: &str) -> Vec<Suggestion> {
    let is_of_edition = |error: &Diagnostic| {
        let mut lints = LINTS.iter().flat_map(|(_, names)| names.split(' '));
        error.code.as_ref().is_some_and(|code| lints.any(|lint| lint == code.code))
    };
    let changes = |help: &Diagnostic| -> Option<Suggestion> {
        let changes = help.spans.iter().map(|span| {
            let is_sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
            let text = span.suggested_replacement.clone().filter(|_| is_sure && span.file_name == FILE)?;
            Some((span.byte_start as usize..span.byte_end as usize, text))
        });
        changes.collect::<Option<Suggestion>>().filter(|changes| !changes.is_empty())
    };
    let errors = said.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
    errors.filter(is_of_edition).filter_map(|error| error.children.iter().find_map(changes)).collect()
}

/// Changes the crates that were written in `edition`, and says whether any has changed.
fn apply(bundle: &mut BundledSource, edition: Edition, suggestions: &[Suggestion]) -> bool {
    let (mut start, mut has_changed) = (0, false);
    for packed in &mut bundle.crates {
        let own = start..start + packed.text.len();
        let mut taken = Suggestion::new();
        for suggestion in suggestions.iter().filter(|_| packed.edition == edition) {
            let is_free = |(bytes, _): &(Range<usize>, String)| {
                let touches = |(other, _): &(Range<usize>, String)| {
                    other.start <= bytes.end && bytes.start <= other.end
                };
                own.contains(&bytes.start) && own.contains(&bytes.end) && !taken.iter().any(touches)
            };
            if suggestion.iter().all(is_free) {
                taken.extend(suggestion.iter().cloned());
            }
        }
        taken.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        for (bytes, text) in taken.iter().rev() {
            let bytes = bytes.start - start..bytes.end - start;
            if packed.text.get(bytes.clone()).is_some() {
                packed.text.replace_range(bytes, text);
                has_changed = true;
            }
        }
        start = own.end;
    }
    has_changed
}
