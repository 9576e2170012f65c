//! The text that a new file starts with: the workspace's own template, or the built-in one.

use std::path::{Path, PathBuf};

use crate::base::{Error, Result, Size, name_of, read_text};
use crate::formats::Folder;
use crate::workspace::layout::Workspace;

/// The workspace's folder of files that replace the built-in templates of the same name.
pub(super) const TEMPLATES: &str = "templates";
const LARGEST_TEMPLATE: Size = Size::mib(4);
const PLACEHOLDERS: [&str; 5] = ["slug", "name", "url", "site", "date"];

/// Stands for `{{input}}` until the problem has its samples. No other placeholder gives a control character.
const INPUT: &str = "\0input\0";

/// What the placeholders of a template stand for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts<'a> {
    pub(crate) slug: &'a str,
    pub(crate) name: Option<&'a str>,
    pub(crate) url: Option<&'a str>,
    /// The name of the problem's profile.
    pub(crate) site: Option<&'a str>,
}

impl Facts<'_> {
    pub(crate) fn value(&self, placeholder: &str) -> Option<String> {
        Some(match placeholder {
            "slug" => self.slug.to_owned(),
            "name" => inert(self.name.filter(|name| !name.is_empty()).unwrap_or(self.slug)),
            "url" => inert(self.url.unwrap_or_default()),
            "site" => inert(self.site.unwrap_or_default()),
            "date" => chrono::Local::now().date_naive().to_string(),
            _ => return None,
        })
    }
}

/// A site's words, such that they end neither the comment nor the string that a template puts them in.
fn inert(text: &str) -> String {
    let text = crate::base::printable(&text.replace(char::is_control, " "));
    text.replace('"', "'").replace("'''", "'").replace('\\', "/").replace("*/", "* /").replace("/*", "/ *")
}

/// `text` with each `{{placeholder}}` that has a `value` replaced. What is put in is not looked at again.
pub(crate) fn fill(text: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split("{{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once("}}").and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{{", piece]),
        }
    }
    filled
}

/// A file that is about to be written.
pub(super) struct Rendered {
    pub(super) name: String,
    pub(super) text: String,
}

impl Rendered {
    /// The text with `code` for each `{{input}}`, set in as far as that is.
    pub(super) fn with_input(&self, code: impl FnOnce() -> String) -> String {
        let Some(code) = self.text.contains(INPUT).then(code) else { return self.text.clone() };
        let line = |line: &str| {
            let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
            line.replace(INPUT, &code.replace('\n', &format!("\n{indent}")))
        };
        self.text.split_inclusive('\n').map(line).collect()
    }
}

pub(super) struct Template {
    pub(super) name: &'static str,
    pub(super) text: &'static str,
}

impl Template {
    pub(super) fn render(&self, workspace: &Workspace, facts: Facts<'_>) -> Result<Rendered> {
        let own = self.own(workspace)?;
        let text = own
            .as_ref()
            .map_or_else(|| Ok(self.text.to_owned()), |path| read_text(path, LARGEST_TEMPLATE))?;
        let is_other = |path: &&PathBuf| !name_of(path).eq_ignore_ascii_case(self.name);
        let name = match own.as_ref().filter(is_other) {
            Some(path) => name_of(&Path::new(self.name).with_extension(path.extension().unwrap_or_default())),
            None => self.name.to_owned(),
        };
        let reads_input =
            Path::new(&name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"));
        let value = |placeholder: &str| {
            facts.value(placeholder).or((reads_input && placeholder == "input").then(|| INPUT.to_owned()))
        };
        Ok(Rendered { text: fill(&text, value), name })
    }

    /// The workspace's own version. A program's is in the language that `judge.toml` names, or else in Rust, or else in any.
    fn own(&self, workspace: &Workspace) -> Result<Option<PathBuf>> {
        let (path, usual) = (workspace.root().join(TEMPLATES), Path::new(self.name));
        let folder = path.is_dir().then(|| Folder::read(&path)).transpose()?;
        let same_name = folder.as_ref().map(|folder| folder.file(self.name)).transpose()?.flatten();
        if !workspace.is_source(usual) {
            return Ok(same_name);
        }
        let has_stem = |path: &PathBuf| {
            path.file_stem().zip(usual.file_stem()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        let mut programs = folder
            .iter()
            .flat_map(Folder::entries)
            .filter(|path| has_stem(path) && workspace.is_source(path));
        let Some(wanted) = &workspace.defaults()?.new.language else {
            return Ok(same_name.or_else(|| programs.next()));
        };
        let is_wanted = |path: &Path| {
            let language = workspace.languages().of_file(path);
            language.is_some_and(|own| {
                own.extensions.iter().chain([&own.name]).any(|name| name.eq_ignore_ascii_case(wanted))
            })
        };
        match programs.find(|path| is_wanted(path)) {
            None if self.name == SOLUTION.name && !is_wanted(usual) => Err(Error::at(
                &path,
                format!(
                    "judge.toml asks for solutions in `{wanted}`, and there is no template in that language"
                ),
                "save one there, such as solution.cpp or solution.py",
            )),
            found => Ok(found.or(same_name)),
        }
    }
}

pub(super) const SOLUTION: Template =
    Template { name: "solution.rs", text: include_str!("templates/solution.rs") };

/// Whether the solution at `path` still is the template that it was made from.
pub(crate) fn is_untouched(workspace: &Workspace, path: &Path) -> bool {
    let Ok(source) = read_text(path, LARGEST_TEMPLATE) else { return false };
    let own = SOLUTION.own(workspace).ok().flatten().and_then(|own| read_text(&own, LARGEST_TEMPLATE).ok());
    [own.as_deref(), Some(SOLUTION.text)].into_iter().flatten().any(|template| is_filled(template, &source))
}

/// Whether `source` is `template`, with anything in place of its placeholders.
fn is_filled(template: &str, source: &str) -> bool {
    let marked = fill(template, |name| PLACEHOLDERS.contains(&name).then(|| "\0".to_owned()));
    let is_same = |(pattern, line): (&str, &str)| match (pattern.split_once('\0'), pattern.rsplit_once('\0'))
    {
        (Some((start, _)), Some((_, end))) => line.starts_with(start.trim_end()) && line.ends_with(end),
        _ => pattern == line,
    };
    let [patterns, lines] = [&marked, source].map(|text| text.trim_end().lines().map(str::trim_end));
    patterns.clone().count() == lines.clone().count() && patterns.zip(lines).all(is_same)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_title_stays_inside_its_comment_and_its_string(name in "(?s)(.|[*/\"\\\\\n]|\\{\\{url\\}\\}){1,12}") {
            let facts = Facts { slug: "p", name: Some(&name), ..Facts::default() };
            let template = "// {{name}}\n/* {{name}} */ fn main() { println!(\"{{}}\"); drop(\"{{name}}\") }\n";
            let source = fill(template, |placeholder| facts.value(placeholder));
            prop_assert_eq!(syn::parse_file(&source).unwrap().items.len(), 1);
            let edited = source.clone() + "fn f() {}";
            prop_assert!(is_filled(template, &source) && !is_filled(template, &edited));
        }
    }
}
