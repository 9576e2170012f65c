//! A problem as Competitive Companion sends it.

use std::time::Duration;

use serde::Deserialize;

use super::request::Refusal;
use crate::convert::import::{Imported, ImportedCase};

const MOST_SAMPLES: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompanionTask {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In MiB.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    tests: Vec<CompanionSample>,
    input: Option<CompanionStream>,
    output: Option<CompanionStream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct CompanionSample {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompanionStream {
    r#type: String,
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct Batch {
    size: u64,
}

pub(super) fn understand(body: &[u8]) -> Result<Imported, Refusal> {
    let task: CompanionTask = serde_json::from_slice(body).map_err(|error| {
        let error: String = error.to_string().chars().take(200).collect();
        Refusal::bad(format!("it is not a problem from Competitive Companion: {error}"))
    })?;
    if task.tests.len() > MOST_SAMPLES {
        return Err(Refusal::bad(format!("it has more than {MOST_SAMPLES} samples")));
    }
    let file = |stream: Option<CompanionStream>| stream.filter(|stream| stream.r#type == "file")?.file_name;
    let is_downloaded = task.input.as_ref().is_some_and(|input| input.r#type == "regex");
    let case = |sample: CompanionSample| {
        ImportedCase::sample(as_typed(&sample.input), sample.output.as_deref().map(as_typed))
    };
    let mut problem = Imported {
        title: task.name,
        url: task.url,
        shares_url: task.batch.is_some_and(|batch| batch.size > 1),
        group: task.group,
        time_limit: task.time_limit.and_then(|ms| Duration::try_from_secs_f64(ms / 1e3).ok()),
        memory_limit: task.memory_limit.and_then(|mib| mib.to_string().parse().ok()),
        interactive: task.interactive.unwrap_or_default(),
        input_file: file(task.input),
        output_file: file(task.output),
        cases: task.tests.into_iter().map(case).collect(),
        ..Imported::default()
    };
    // As in Meta Hacker Cup: the solution runs at home, and its output is uploaded under any name.
    if is_downloaded {
        problem.output_file = None;
        let note =
            "the site has you download the real input and upload the output; here they are stdin and stdout";
        problem.notes.push(note.to_owned());
        problem.assume("memory_limit", "the site sets none, since the solution runs on your machine");
    }
    Ok(problem)
}

/// A sample without the no-break spaces that keep its blank lines and indents on a page.
fn as_typed(sample: &str) -> String {
    let line = |line: &str| match line.replace("&nbsp;", "").trim() {
        "" if line.contains("&nbsp;") || line.contains('\u{a0}') => {
            if line.ends_with('\n') { "\n" } else { "" }.to_owned()
        }
        _ => line.replace('\u{a0}', " "),
    };
    sample.split_inclusive('\n').map(line).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn samples_arrive_whatever_the_limits(input in "[^\u{a0}]{0,9}", time: f64, memory: f64) {
            let task = serde_json::json!({"name": "A", "timeLimit": time, "memoryLimit": memory, "tests": [{"input": input}]});
            let body = task.to_string().into_bytes();
            prop_assert!(understand(&body).is_ok_and(|problem| problem.cases[0].input.open().unwrap().slice(0, 64).unwrap() == input.as_bytes()));
            prop_assert!(understand(&body[..body.len() - 1]).is_err());
        }
    }
}
