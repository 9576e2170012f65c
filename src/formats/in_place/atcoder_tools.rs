//! atcoder-tools: `metadata.json` beside the source has the task, its time limit and its tolerance.

use serde::Deserialize;

use super::findings::{AMPLE_MEMORY, Findings, milliseconds};
use crate::base::Result;
use crate::compare::Tolerance;
use crate::formats::bound::Bound;
use crate::formats::folder::Folder;
use crate::formats::json;

#[derive(Deserialize)]
struct AtcoderToolsMetadata {
    problem: Option<AtcoderToolsTask>,
    judge: Option<AtcoderToolsJudge>,
    timeout_ms: Option<f64>,
}

#[derive(Deserialize)]
struct AtcoderToolsTask {
    contest: AtcoderToolsContest,
    problem_id: String,
}

#[derive(Deserialize)]
struct AtcoderToolsContest {
    contest_id: String,
}

#[derive(Deserialize)]
struct AtcoderToolsJudge {
    error_type: Option<ErrorType>,
    diff: Option<Bound>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ErrorType {
    Absolute,
    Relative,
    AbsoluteOrRelative,
}

pub(super) fn read(folder: &Folder, findings: &mut Findings) -> Result<()> {
    // The name is common, so the file counts only beside that tool's cases.
    let Some(path) = folder.all("in_1.txt").next().and(folder.all("metadata.json").next()) else {
        return Ok(());
    };
    let metadata: AtcoderToolsMetadata = json::read(&path)?;
    let given = &mut findings.given;
    if let Some(AtcoderToolsTask { contest, problem_id }) = metadata.problem {
        given.url = Some(format!("https://atcoder.jp/contests/{}/tasks/{problem_id}", contest.contest_id));
    }
    given.time = given.time.or(milliseconds(metadata.timeout_ms));
    given.likely_memory = Some(AMPLE_MEMORY);
    if let Some(AtcoderToolsJudge { error_type, diff: Some(Bound(bound)) }) = metadata.judge {
        given.matching.tolerance = match error_type {
            Some(ErrorType::Absolute) => Tolerance::of(Some(bound), None),
            Some(ErrorType::Relative) => Tolerance::of(None, Some(bound)),
            Some(ErrorType::AbsoluteOrRelative) | None => Some(Tolerance::either(bound)),
        };
    }
    findings.watched.push(path);
    Ok(())
}
