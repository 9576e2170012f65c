//! What the compiler can tell of a program that builds: the warnings that mean a bug, and the debugging prints that
//! are left in under the site's settings.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::cache::Cache;
use super::rustc::{Rustc, Unit};
use crate::base::{Cancel, Result};
use crate::model::Cause;
use crate::process::run_tool;

const LINTS: [&str; 3] = ["unused_must_use", "unused_variables", "unused_assignments"];
const DEADLINE: Duration = Duration::from_secs(60);
/// Unoptimised code has no function that is never called, and no branch that a constant rules out.
const FLAGS: [&str; 6] = [
    "--error-format=json",
    "--emit=llvm-ir",
    "-Cno-prepopulate-passes",
    "-Clto=off",
    "-Cdebuginfo=1",
    "--cap-lints=warn",
];

#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    code: DiagnosticCode,
    spans: Vec<DiagnosticSpan>,
}

#[derive(Deserialize)]
struct DiagnosticCode {
    code: String,
}

#[derive(Deserialize)]
struct DiagnosticSpan {
    file_name: String,
    line_start: u32,
    column_start: u32,
    is_primary: bool,
}

fn warning(line: &str) -> Option<Cause> {
    let Diagnostic { message, code, spans } = serde_json::from_str(line).ok()?;
    let span = spans.into_iter().find(|span| span.is_primary && LINTS.contains(&&*code.code))?;
    Some(Cause { file: span.file_name, line: span.line_start, column: span.column_start, message })
}

/// The calls in LLVM's `code` of the function behind `eprintln!` and `dbg!`.
fn prints(code: &str) -> Vec<Cause> {
    let nodes: HashMap<&str, &str> =
        code.lines().filter(|line| line.starts_with('!')).filter_map(|line| line.split_once(" = ")).collect();
    let field = |node: &str, name: &str| nodes.get(node)?.split_once(name)?.1.split([',', ')']).next();
    let place = |call: &str| {
        let location = call.split_once("!dbg ")?.1.split(',').next()?;
        let file = nodes
            .get(field(field(location, "scope: ")?, "file: ")?)?
            .split('"')
            .nth(1)?
            .replace("\\\\", "\\");
        let [line, column] =
            ["line: ", "column: "].map(|name| field(location, name).and_then(|number| number.parse().ok()));
        let message = "this prints to stderr on the site too, which takes time".to_owned();
        Some(Cause { file, line: line?, column: column.unwrap_or(1), message })
    };
    // A call that may unwind goes on in the next line.
    let pairs = code.lines().zip(code.lines().skip(1));
    let calls = pairs.filter(|(line, _)| {
        line.starts_with(' ') && line.contains("3std2io5stdio7_") && line.contains("_eprint")
    });
    calls.filter_map(|(line, next)| place(if line.contains("invoke ") { next } else { line })).collect()
}

impl Rustc {
    /// None if `unit` does not compile.
    pub(super) fn suspects(
        &self,
        unit: &Unit<'_>,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Result<Option<Vec<Cause>>> {
        let staged = cache.stage()?;
        let code = staged.path().join("code.ll");
        let mut arguments = unit.meaning();
        arguments.retain(|flag| flag != "-g" && flag != "--color=never");
        arguments.extend(FLAGS.map(OsString::from));
        arguments.extend(["-o".into(), code.clone().into(), "--".into(), unit.source.into()]);
        let run = run_tool(&duct::cmd(&self.path, arguments).dir(&unit.sources.folder), DEADLINE, cancel);
        cancel.check()?;
        let Some((run, code)) = run.ok().filter(|run| run.succeeded).zip(std::fs::read_to_string(code).ok())
        else {
            return Ok(None);
        };
        let mut found: Vec<Cause> = run.output.lines().filter_map(warning).chain(prints(&code)).collect();
        found.retain(|suspect| {
            unit.sources.folder.join(Path::new(&suspect.file)).starts_with(&unit.sources.folder)
        });
        found.sort();
        found.dedup();
        Ok(Some(found))
    }
}
