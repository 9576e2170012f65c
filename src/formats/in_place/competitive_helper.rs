//! rust-competitive-helper: a crate for each task, described by `task.json` or by JSON on the source's first line.
//!
//! A task's `main` is a tester. What the tool submits has another: either one that stands behind
//! `#[cfg(not(feature = "local"))]`, or one that it makes from `templates/main/` for the lines from `//START MAIN`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::findings::{Findings, FoundCase, milliseconds};
use crate::base::{Error, ExtractedTexts, Result, Size, Url, read_text};
use crate::formats::folder::MANIFEST;
use crate::formats::json;
use crate::formats::native::is_plain_file_name;
use crate::formats::survey::FoundSource;
use crate::model::Role;

/// What the first versions of the tool wrote, before `main` had templates.
const OLDEST_MAIN: &str = "fn main() {
    let mut source = $SOURCE;
    let output = algo_lib::io::output::Output::new(Box::new($TARGET));
    unsafe { algo_lib::io::output::OUTPUT = Some(output) };
    run(algo_lib::io::input::Input::new(&mut source));
}";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HelperTask {
    name: String,
    url: String,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    #[serde(default)]
    tests: Vec<HelperTest>,
    input: HelperStream,
    output: HelperStream,
}

#[derive(Deserialize)]
struct HelperTest {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HelperStream {
    r#type: String,
    file_name: Option<String>,
}

impl HelperTask {
    /// The files that stand for stdin and stdout. A task that looks for its input by a pattern gets the streams.
    fn files(&self) -> [Option<&str>; 2] {
        [&self.input, &self.output].map(|stream| {
            let is_file = stream.r#type == "file" && self.input.r#type != "regex";
            stream.file_name.as_deref().filter(|name| is_file && is_plain_file_name(name))
        })
    }
}

/// The source's task, and the file that describes it.
fn find(source: &FoundSource, text: &str) -> Result<Option<(HelperTask, PathBuf)>> {
    let file = source.home.join("task.json");
    // The tool's `main/` crate, which holds the last bundle, has a copy of that file and no build script.
    let is_task = |script: String| script.contains("rust_competitive_helper");
    if source.is_main()
        && file.is_file()
        && read_text(&source.home.join("build.rs"), Size::mib(1)).is_ok_and(is_task)
    {
        return Ok(Some((json::read(&file)?, file)));
    }
    let first = text.lines().enumerate().find(|(_, line)| !line.trim().is_empty());
    let comment = first.and_then(|(index, line)| Some((index, line.trim().strip_prefix("//")?.trim())));
    let Some((index, line)) =
        comment.filter(|(_, line)| line.starts_with('{') && line.contains("\"testType\""))
    else {
        return Ok(None);
    };
    let task = json::parse(line).map_err(|error| error.in_file(&source.path).on_line(index + 1))?;
    Ok(Some((task, source.path.clone())))
}

/// The `main` that the tool would submit with `text`, in the workspace `root`.
fn site_main(task: &HelperTask, text: &str, root: Option<&Path>) -> String {
    let template = |name: &str| read_text(&root?.join("templates").join(name), Size::mib(1)).ok();
    let [input, output] = task.files();
    let main = match template("main/main.rs").filter(|main| !main.trim().is_empty()) {
        _ if text.contains("fn submit(") => "fn main() { submit(); }".to_owned(),
        Some(main) => {
            let part = |file: Option<&str>, to_file, usual| {
                template(if file.is_some() { to_file } else { usual }).unwrap_or_default()
            };
            let kind = template(if task.interactive { "interactive.rs" } else { "classic.rs" });
            main.replace("$INPUT", &part(input, "main/file_in.rs", "main/stdin.rs"))
                .replace("$OUTPUT", &part(output, "main/file_out.rs", "main/stdout.rs"))
                .replace("$INTERACTIVE", &kind.unwrap_or_else(|| task.interactive.to_string()))
        }
        None => OLDEST_MAIN
            .replace(
                "$SOURCE",
                input.map_or("std::io::stdin()", |_| "std::fs::File::open(\"$IN_FILE\").unwrap()"),
            )
            .replace(
                "$TARGET",
                output.map_or("std::io::stdout()", |_| "std::fs::File::create(\"$OUT_FILE\").unwrap()"),
            ),
    };
    let quoted = |name: Option<&str>| name.unwrap_or_default().escape_debug().to_string();
    // The tool makes modules of the solution and the library. Here they stay crates.
    main.replace("crate::solution::", "crate::")
        .replace("crate::algo_lib::", "algo_lib::")
        .replace("$IN_FILE", &quoted(input))
        .replace("$OUT_FILE", &quoted(output))
}

/// `text` is the source's. The cases in its `tests/` are among `findings` already.
pub(super) fn read(
    source: &FoundSource,
    text: &str,
    extracted: &ExtractedTexts,
    findings: &mut Findings,
) -> Result<()> {
    let Some((task, file)) = find(source, text)? else { return Ok(()) };
    let root = source.home.ancestors().find(|above| above.join("templates/main.rs").is_file());
    let given = &mut findings.given;
    given.title = Some(task.name.clone());
    given.url = given
        .url
        .take()
        .or(Some(task.url.clone()).filter(|url| url.starts_with("http") && Url::parse(url).is_ok()));
    given.time = given.time.or(milliseconds(task.time_limit));
    [given.input_file, given.output_file] = task.files().map(|name| name.map(str::to_owned));
    findings.site_main = Some(site_main(&task, text, root));
    // An archived task has lost its crate, or the way from there to the library.
    let archived_in = root.filter(|root| source.path.starts_with(root.join("archive")));
    findings.manifest =
        archived_in.map(|root| root.join("algo_lib").join(MANIFEST)).filter(|path| path.is_file());
    if task.interactive {
        let remedy = "start one with `judge new PROBLEM --with interactor`, or talk to it with `judge run`";
        let lack = Error::at(&file, "the task is interactive, and has no interactor", remedy);
        findings.needs_helper = Some((Role::Interactor, lack));
    } else if source.program().is_none() || !source.home.join("tests").is_dir() {
        for (index, test) in task.tests.iter().enumerate() {
            let answer =
                (!test.output.trim().is_empty()).then(|| extracted.file(&test.output)).transpose()?;
            findings.add(FoundCase::new((index + 1).to_string(), extracted.file(&test.input)?, answer));
        }
        findings.document.get_or_insert_with(|| file.clone());
    }
    findings.watched.push(file);
    Ok(())
}
