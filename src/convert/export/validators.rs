//! `input_validators/` and `output_validators/`.
//!
//! A helper stays the program that it is. An adapter calls it the testlib way, in a process of its own, and
//! turns its exit status into 42 or 43. Rust helpers are bundled into their adapter. For other languages
//! the adapter is a `run` script.

use std::path::{Path, PathBuf};

use super::draft::PackageDraft;
use super::names::UniqueNames;
use super::sources::Standalone;
use crate::base::Result;
use crate::compare::{self, Mode, Rules};
use crate::formats::kattis::{ADAPTER, RUST_BUILD};
use crate::model::PackedFiles;

const RUN_INPUT_VALIDATOR: &str = r#"# Exits with 42 if the input on stdin is valid.
here=$(dirname "$0")
VALIDATOR && exit 42
exit 43
"#;

const RUN_OUTPUT_VALIDATOR: &str = r#"# run INPUT ANSWER FEEDBACK_DIR [READING WORTH]: 42 accepts, 43 rejects, and any other status is a judge error.
# READING says what a helper's number is: a `fraction` of WORTH, `points` up to that, a `raw` score, only the
# `whole`, or `any` number but 0.
here=$(dirname "$0")
input=$1 answer=$2 message=$3/judgemessage.txt output=$3/output.tmp
: > "$message" || exit 1
scorefile=$3/score.txt reading=$4 worth=${5:-1} score=
[ "$reading" = raw ] || score=$worth

# Prints a score, `rejected` or `failed`, if a helper gave a number by `_pc`, by `quitp` or by a line `Score = N`.
given() {
    awk -v status="$1" -v reading="$reading" -v worth="$worth" '
        /^partially correct \([0-9]+\)/ {
            percent = substr($3, 2) + 0
            if (status == 0 || status == percent || status == percent + 50) { kind = "fraction"; number = percent / 100 }
        }
        status == 7 && /^points / { kind = "number"; number = $2; sub(/^points_info=/, "", number) }
        status == 0 && reading != "" && /^ *Score *=/ { kind = "number"; number = $0; gsub(/^[^=]*= *|[ \r]*$/, "", number) }
        status == 0 && /^ *Score *=/ { is_rejection = /= *0+(\.0*)?[ \r]*$/ }
        END {
            if (is_rejection) { print "rejected"; exit }
            if (kind == "") exit
            if (kind == "number" && reading == "any") number = number + 0 != 0
            if (number !~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/) { print "failed"; exit }
            if (reading == "raw") { print (kind == "number" ? number : "failed"); exit }
            part = number + 0
            if (kind == "number" && reading == "points") part = part == worth + 0 ? 1 : worth + 0 ? part / worth : -1
            if (part < 0 || part > 1) print "failed"
            else if (part == 0 || (part < 1 && reading != "fraction" && reading != "points")) print "rejected"
            else printf "%.15g\n", part * worth
        }' "$message"
}

# Leaves unless a helper's status accepts. Python and Java also exit with 1 when they crash.
settle() {
    ruling=$(given "$1") || ruling=failed
    case $ruling in
        '') [ "$1" = 0 ] && return ;;
        rejected | failed) ;;
        *) score=$ruling; return ;;
    esac
    rm -f "$output"
    case ${ruling:-$1} in
        1 | 2 | rejected) CRASHEDexit 43 ;;
    esac
    echo "failed with status $1" >> "$message"
    exit 1
}

"#;

/// One Rust file that holds `programs` and their adapter, if they are all in Rust.
fn adapted(programs: &[(&str, &Standalone)]) -> Result<Option<String>> {
    if programs.iter().any(|(_, program)| program.package.files != PackedFiles::Bundle) {
        return Ok(None);
    }
    let entries: Vec<String> =
        programs.iter().map(|(name, _)| format!("({name:?}, {name}::start_role)")).collect();
    let adapter = include_str!("adapter.txt").replace("@PROGRAMS@", &entries.join(", "));
    programs.iter().try_fold(adapter, |text, (name, program)| program.append_to(&text, name)).map(Some)
}

/// Writes `programs` below `folder`, with a script that builds them. Returns their main files.
fn write_programs(
    draft: &PackageDraft,
    folder: &Path,
    programs: &[(&str, &Standalone)],
) -> Result<Vec<PathBuf>> {
    let (mut build, mut written) = ("#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n".to_owned(), Vec::new());
    for (name, program) in programs {
        build.extend(program.package.build.iter().map(|line| program.command(line, name) + "\n"));
        written.push(program.write_into(draft, &folder.join(name))?);
    }
    draft.script(folder.join("build"), &build).map(|()| written)
}

/// Returns the main file of each of `validators`.
pub(crate) fn write_input_validators(
    draft: &mut PackageDraft,
    validators: &[Standalone],
    shape: Option<&Standalone>,
) -> Result<Vec<PathBuf>> {
    if let Some(shape) = shape {
        write_input_validator(draft, "shape", shape)?;
    } else if validators.is_empty() {
        draft.notes.push("it has no validator, so the package's accepts every input".to_owned());
        let anything = "// Accepts every input.\nfn main() {\n    std::process::exit(42)\n}\n";
        draft.write("input_validators/anything.rs", anything)?;
    }
    let mut names = UniqueNames::default();
    validators.iter().map(|own| write_input_validator(draft, &names.take("validator", ""), own)).collect()
}

fn write_input_validator(draft: &PackageDraft, name: &str, validator: &Standalone) -> Result<PathBuf> {
    let folder = Path::new("input_validators").join(name);
    if let Some(text) = adapted(&[("validator", validator)])? {
        return draft.write(folder.with_extension("rs"), text);
    }
    let main = write_programs(draft, &folder, &[("validator", validator)])?.remove(0);
    let run = validator.command(&validator.package.run, "validator");
    draft.script(
        folder.join("run"),
        &(ADAPTER.to_owned() + &RUN_INPUT_VALIDATOR.replace("VALIDATOR", &run)),
    )?;
    Ok(main)
}

/// The flags under which the default validator follows `rules`, if there are any.
pub(super) fn default_flags(rules: Rules) -> Option<Vec<String>> {
    let mut flags: Vec<String> =
        (!rules.ignore_case).then(|| "case_sensitive".to_owned()).into_iter().collect();
    match rules.mode {
        Mode::Tokens => {}
        Mode::Exact => flags.push("space_change_sensitive".to_owned()),
        _ => return None,
    }
    // The default validator does not allow for the rounding of decimals: 0.31 - 0.3 is above 0.01 to it.
    let widened = |bound: f64| if bound == 0.0 { 0.0 } else { bound + 2.0 * f64::EPSILON * bound.max(1.0) };
    match rules.tolerance.map(|tolerance| [tolerance.absolute, tolerance.relative].map(widened)) {
        None => {}
        Some([absolute, relative]) if absolute == relative => {
            flags.push(format!("float_tolerance {absolute:e}"))
        }
        Some([absolute, relative]) => {
            flags
                .push(format!("float_absolute_tolerance {absolute:e} float_relative_tolerance {relative:e}"));
        }
    }
    Some(flags)
}

/// A checker that follows `rules` with the very code that `judge` compares with.
fn comparer(rules: Rules) -> Result<Standalone> {
    // The debug form of the rules is a Rust expression.
    let root = include_str!("comparer.txt").replace("@RULES@", &format!("{rules:?}"));
    Standalone::in_memory(&[&[("main.rs", root.as_str())], &compare::SOURCES[..]].concat())
}

/// The `run` script that takes the place of the adapter.
fn run_script(programs: &[(&str, &Standalone)]) -> String {
    let may_crash = programs.iter().any(|(_, program)| program.package.crashes_with_1);
    let crashed = r#"grep -Eq '^(Traceback \(most recent|Exception in thread )' "$message" || "#;
    let mut script =
        ADAPTER.to_owned() + &RUN_OUTPUT_VALIDATOR.replace("CRASHED", if may_crash { crashed } else { "" });
    script += if programs[0].0 == "interactor" {
        ": > \"$output\" || exit 1\n"
    } else {
        "cat > \"$output\" || exit 1\n"
    };
    for (name, program) in programs {
        let run = program.command(&program.package.run, name);
        script += &if *name == "interactor" {
            format!(
                "if [ -s \"$answer\" ]; then set -- \"$answer\"; else set --; fi\n\
                 {run} \"$input\" \"$output\" \"$@\" 2>> \"$message\"\n"
            )
        } else {
            format!("{run} \"$input\" \"$output\" \"$answer\" < /dev/null >> \"$message\" 2>&1\n")
        };
        script += "settle $?\n";
    }
    script
        + "rm -f \"$output\"\n[ -n \"$reading\" ] && [ -n \"$score\" ] && echo \"$score\" > \"$scorefile\"\nexit 42\n"
}

/// Returns the lines of `problem.yaml` that go with it, and the main files that hold the helpers.
pub(crate) fn write_output_validator(
    draft: &PackageDraft,
    rules: Rules,
    interactor: Option<&Standalone>,
    checker: Option<&Standalone>,
) -> Result<(String, Vec<PathBuf>)> {
    let comparer = comparer(rules)?;
    let given = [("interactor", interactor), ("checker", checker)];
    let mut programs: Vec<_> =
        given.into_iter().filter_map(|(name, program)| Some((name, program?))).collect();
    let helpers = programs.len();
    if programs.is_empty() {
        match default_flags(rules) {
            Some(flags) if flags.is_empty() => return Ok((String::new(), Vec::new())),
            Some(flags) => return Ok((format!("validator_flags: {}\n", flags.join(" ")), Vec::new())),
            None => programs.push(("comparer", &comparer)),
        }
    }

    let folder = Path::new("output_validators").join(programs[0].0);
    let validation =
        format!("validation: custom{}\n", if interactor.is_some() { " interactive" } else { "" });
    if let Some(text) = adapted(&programs)? {
        draft.script(folder.join("build"), RUST_BUILD)?;
        let main = draft.write(folder.join("main.rs"), text)?;
        return Ok((validation, [main].into_iter().take(helpers).collect()));
    }
    let written = write_programs(draft, &folder, &programs)?;
    draft.script(folder.join("run"), &run_script(&programs))?;
    Ok((validation, written))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::Tolerance;

    #[test]
    fn an_exported_tolerance_admits_its_own_edge() {
        let rules = Rules { ignore_case: true, tolerance: Some(Tolerance::either(0.01)), ..Rules::default() };
        let flags = default_flags(rules).unwrap().concat();
        let bound: f64 = flags.strip_prefix("float_tolerance ").unwrap().parse().unwrap();
        assert!((0.31 - 0.3..0.010000001).contains(&bound), "{bound}");
    }
}
