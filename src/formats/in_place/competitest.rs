//! CompetiTest, the plugin for Neovim: its settings in `.competitest.lua`, and its one file of cases.

use std::path::{Path, PathBuf};

use rmpv::Value;

use super::findings::{Findings, FoundCase};
use super::numbered;
use crate::base::{Data, Error, ExtractedTexts, IoContext, Result, Size, name_of, open_regular, read_text};
use crate::formats::survey::{FoundSource, Survey};
use crate::model::{Affixes, Naming};

const SETTINGS: &str = ".competitest.lua";
const LARGEST_FILE: Size = Size::mib(64);

struct CompetiTestSettings<'a> {
    /// The nearest settings and their text.
    file: Option<(PathBuf, String)>,
    source: &'a Path,
}

impl CompetiTestSettings<'_> {
    /// The text that `key` is set to, with the source's name filled in. The Lua is never run.
    fn text(&self, key: &str) -> Result<Option<String>> {
        let Some((path, lua)) = &self.file else { return Ok(None) };
        let value_in = |(index, line): (usize, &str)| {
            let after = line.split("--").next()?.split_once(key)?.1;
            Some((
                index,
                after.trim_start_matches(['"', '\'', ']', ' ', '\t']).strip_prefix('=')?.trim().to_owned(),
            ))
        };
        let Some((index, value)) = lua.lines().enumerate().find_map(value_in) else { return Ok(None) };
        let literal = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.split_once(quote));
        let literal = literal.filter(|(_, rest)| !rest.trim_start().starts_with(".."));
        let part = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
        let filled = literal.map(|(text, _)| {
            text.replace("$(FNOEXT)", &part(self.source.file_stem()))
                .replace("$(FNAME)", &name_of(self.source))
                .replace("$(FEXT)", &part(self.source.extension()))
        });
        let is_known = |text: &String| !text.replacen("$(TCNUM)", "", 1).contains("$(");
        filled.filter(is_known).map(Some).ok_or_else(|| {
            let remedy = "write plain text in quotes, with any of $(FNOEXT), $(FNAME), $(FEXT) and $(TCNUM)";
            Error::at(path, format!("`{key}` cannot be read without running it"), remedy).on_line(index + 1)
        })
    }

    /// The names of numbered files, if it says anything about them. Names without a number are those of one case.
    fn naming(&self, folder: Option<PathBuf>, findings: &mut Findings) -> Result<Option<Naming>> {
        let (input, answer) =
            (self.text("testcases_input_file_format")?, self.text("testcases_output_file_format")?);
        if folder.is_none() && input.is_none() && answer.is_none() {
            return Ok(None);
        }
        let split = |format: Option<String>| match format.as_ref().and_then(|own| own.rsplit_once('/')) {
            Some((below, name)) => (below.to_owned(), Some(name.to_owned())),
            None => (String::new(), format),
        };
        let [(below, input), (below_too, answer)] = [input, answer].map(split);
        if let Some((path, _)) =
            self.file.as_ref().filter(|_| below != below_too || below.contains("$(TCNUM)"))
        {
            let cause = "its formats spread a source's cases over several folders, so they are not read";
            return Err(Error::at(path, cause, "keep them in one, which `testcases_directory` may name"));
        }
        let stem = self.source.file_stem().unwrap_or_default().to_string_lossy();
        let affixes =
            |format: Option<String>, word| match format.as_ref().and_then(|own| own.split_once("$(TCNUM)")) {
                Some((before, after)) => Affixes::new(before, after),
                None => Affixes::new(format!("{stem}_{word}"), ".txt"),
            };
        let folder = folder.unwrap_or_else(|| self.source.with_file_name(""));
        let folder: PathBuf = folder.join(below.trim_start_matches('/')).components().collect();
        let lone =
            |format: &Option<String>| Some(folder.join(format.as_ref()?)).filter(|path| path.is_file());
        lone(&input).into_iter().for_each(|input| findings.add(FoundCase::new("0", input, lone(&answer))));
        Ok(Some(Naming { folder, input: affixes(input, "input"), answer: affixes(answer, "output") }))
    }
}

/// Every line keeps its number.
fn without_block_comments(lua: &str) -> String {
    let mut parts = lua.split("--[[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |code, part| {
        let (comment, after) = part.split_once("]]").unwrap_or((part, ""));
        code + &"\n".repeat(comment.matches('\n').count()) + after
    })
}

/// Reads the source's one file of cases, if it has one. Gives the names that the settings choose for numbered files.
pub(super) fn read(source: &FoundSource, survey: &Survey, findings: &mut Findings) -> Result<Option<Naming>> {
    let path = source.folder().ancestors().map(|folder| folder.join(SETTINGS)).find(|path| path.is_file());
    let file = path
        .map(|path| read_text(&path, Size::mib(1)).map(|lua| (path, without_block_comments(&lua))))
        .transpose()?;
    let settings = CompetiTestSettings { file, source: &source.path };
    let folder = settings.text("testcases_directory")?;
    let folder = folder
        .map(|path| source.folder().join(path.trim_start_matches('/')).components().collect::<PathBuf>());

    let usual = || format!("{}.testcases", source.path.file_stem().unwrap_or_default().display());
    let name = settings.text("testcases_single_file_format")?.unwrap_or_else(usual);
    let mut places =
        folder.iter().cloned().chain(numbered::folders(source, survey)?).map(|folder| folder.join(&name));
    if let Some(path) = places.find(|path| path.is_file()) {
        read_cases(&path, &survey.extracted, findings)?;
        findings.watched.push(path.clone());
        findings.document.get_or_insert(path);
    }
    settings.naming(folder, findings)
}

/// The file is a Lua table in MessagePack, by the cases' numbers. Lua writes one that counts from 1 as a list.
fn read_cases(path: &Path, extracted: &ExtractedTexts, findings: &mut Findings) -> Result<()> {
    let most = LARGEST_FILE.as_bytes();
    let file = open_regular(path).on("read", path)?;
    let bytes = file.size().and_then(|size| file.slice(0, size.min(most) as usize)).on("read", path)?;
    let damaged = || {
        let cause = format!("it is not a file of CompetiTest's cases of up to {LARGEST_FILE}");
        Error::at(path, cause, "save the cases again in Neovim, or remove it")
    };
    let cases: Vec<(Value, Value)> = match rmpv::decode::read_value_with_max_depth(&mut &bytes[..], 16) {
        Ok(Value::Map(cases)) => cases,
        Ok(Value::Array(cases)) => (1u64..).map(Value::from).zip(cases).collect(),
        _ => return Err(damaged()),
    };
    for (number, case) in cases.iter().filter(|(_, case)| !case.is_nil()) {
        let number = number.as_u64().filter(|_| case.is_map()).ok_or_else(damaged)?;
        let text = |key: &str| case[key].as_slice().map(String::from_utf8_lossy);
        let answer = text("output").map(|text| extracted.file(&text)).transpose()?;
        findings.add(FoundCase::new(
            number.to_string(),
            extracted.file(&text("input").unwrap_or_default())?,
            answer,
        ));
    }
    Ok(())
}
