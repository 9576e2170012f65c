//! New workspaces and new problem folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::templates::{Facts, Rendered, SOLUTION, TEMPLATES, Template};
use crate::base::{
    Error, IoContext, JUDGE_TOML, PROBLEM_TOML, RealPath, Result, Scratch, check_name, create_if_absent,
    draft_folder, read_text, rename, replace, taken, with_slashes,
};
use crate::formats::native::SettingsWriter;
use crate::formats::tasks::is_task;
use crate::formats::{Folder, holds_cases, is_package};
use crate::leetcode;
use crate::model::{Problem, Role};
use crate::process::holds_home;
use crate::shape::reading_code;
use crate::workspace::contests::{DEEPEST, is_problem};
use crate::workspace::solutions::solution_called;
use crate::workspace::{LIBRARY, PROBLEMS, Workspace, find_problem};

/// The names that no problem can have, and why.
const RESERVED: [(&str, &str); 2] =
    [(PROBLEMS, "a folder of that name marks a workspace"), (LIBRARY, "solutions/lib is your library")];
const LEETCODE: Template = Template { name: "leetcode.rs", text: include_str!("templates/leetcode.rs") };
const STATEMENT: Template = Template { name: "statement.md", text: "# {{slug}}\n" };
const SETTINGS: Template = Template { name: PROBLEM_TOML, text: include_str!("templates/problem.toml") };

/// A program that a problem may have beside its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Extra {
    /// `generator.rs`, which prints a random input.
    Generator,
    /// `validator.rs`, which checks an input.
    Validator,
    /// `checker.rs`, which judges an output.
    Checker,
    /// `interactor.rs`, which talks to the solution.
    Interactor,
    /// The attempt `brute.rs`, which gives answers to compare with.
    Brute,
}

impl Extra {
    fn template(self) -> Template {
        macro_rules! carried {
            ($name:literal) => {
                Template { name: $name, text: include_str!(concat!("templates/", $name)) }
            };
        }
        match self {
            Self::Generator => carried!("generator.rs"),
            Self::Validator => carried!("validator.rs"),
            Self::Checker => carried!("checker.rs"),
            Self::Interactor => carried!("interactor.rs"),
            Self::Brute => carried!("brute.rs"),
        }
    }
}

/// Makes `root` a workspace, keeping whatever it holds. Returns what was added, or none for a package, which stays
/// as it is.
pub(crate) fn init_workspace(root: &Path) -> Result<Option<Vec<PathBuf>>> {
    if let Some(outer) = Workspace::around(root).filter(|outer| root.starts_with(outer.root().join(PROBLEMS)))
    {
        let cause = format!("it lies among the problems of the workspace {}", with_slashes(outer.root()));
        return Err(Error::at(root, cause, "use that workspace, or choose a folder outside it"));
    }
    let existing = root.ancestors().find_map(|folder| folder.real_path().ok()).unwrap_or_default();
    let is_foreign =
        |folder: &&Path| is_package(folder) || Folder::read(folder).is_ok_and(|own| is_task(&own));
    match existing.ancestors().take_while(|folder| !holds_home(folder)).find(is_foreign) {
        Some(package) if package == existing && root.exists() => return Ok(None),
        Some(package) => {
            let cause = format!("it lies in the package {}", with_slashes(package));
            return Err(Error::at(root, cause, "choose a folder outside it"));
        }
        None => {}
    }
    let mut files = vec![
        (PathBuf::from(JUDGE_TOML), include_str!("templates/judge.toml")),
        (Path::new(TEMPLATES).join(SOLUTION.name), SOLUTION.text),
        (PathBuf::from(".gitignore"), "/target\n/Cargo.lock\n"),
    ];
    if !root.join(PROBLEMS).is_dir() {
        // Git keeps no empty folder, and this one is what makes a workspace.
        files.insert(0, (Path::new(PROBLEMS).join(".gitkeep"), ""));
    }
    let mut added = Vec::new();
    for (path, text) in files {
        if create_if_absent(&root.join(&path), text)? {
            added.push(path);
        }
    }
    Ok(Some(added))
}

/// The first `solution.rs` of a LeetCode problem.
fn leetcode_solution(workspace: &Workspace, facts: Facts<'_>, snippet: Option<&Path>) -> Result<String> {
    if let Some(path) = snippet {
        let text = read_text(path, leetcode::LARGEST_SOURCE)?;
        if !text.trim().is_empty() {
            return leetcode::from_snippet(&text).map_err(|error| error.in_file(path));
        }
    }
    // A template may be unfinished: the first build says what it lacks.
    let template = LEETCODE.render(workspace, facts)?.with_input(String::new);
    Ok(leetcode::complete(&template).unwrap_or(template))
}

/// The folder for a new problem called `slug`, such as `sum` or `round1/a`.
fn free_folder(workspace: &Workspace, slug: &str) -> Result<PathBuf> {
    let refuse =
        |why: &str| Err(Error::new(format!("`{slug}` cannot name a problem: {why}"), "choose another name"));
    let (mut folder, parts) = (workspace.root().join(PROBLEMS), slug.split('/').collect::<Vec<_>>());
    for (above, &part) in parts.iter().enumerate() {
        check_name(part, slug, "problem")?;
        if let Some((_, why)) = RESERVED.iter().find(|(name, _)| part.eq_ignore_ascii_case(name)) {
            return refuse(why);
        } else if above >= DEEPEST {
            return refuse(&format!("it lies more than {DEEPEST} folders deep"));
        } else if above > 0 && holds_cases(&part.to_lowercase()) {
            return refuse(&format!("a folder called {part} holds cases"));
        } else if above > 0 && is_problem(&folder) {
            return refuse(&format!("{} is a problem, and no contest", parts[..above].join("/")));
        }
        let existing =
            folder.is_dir().then(|| Folder::read(&folder)).transpose()?.and_then(|own| own.all(part).next());
        match existing {
            Some(existing) if above + 1 == parts.len() || !existing.ends_with(part) => {
                return Err(taken(&existing));
            }
            _ => folder.push(part),
        }
    }
    Ok(folder)
}

/// A problem folder that is hidden until it is published, and removed if it never is.
pub(crate) struct ProblemDraft {
    draft: Scratch,
    folder: PathBuf,
    solution: Rendered,
}

impl ProblemDraft {
    /// Fills a draft from the templates.
    pub(crate) fn start(workspace: &Workspace, facts: Facts<'_>, snippet: Option<&Path>) -> Result<Self> {
        let (folder, site) = (free_folder(workspace, facts.slug)?, facts.site);
        let profile = workspace.profile(site)?;
        let facts = Facts { site: Some(profile.name.as_str()).filter(|&name| name != "default"), ..facts };
        let solution = match snippet {
            _ if profile.is_leetcode() => Rendered {
                name: SOLUTION.name.to_owned(),
                text: leetcode_solution(workspace, facts, snippet)?,
            },
            Some(path) => {
                return Err(Error::at(
                    path,
                    "only a LeetCode problem starts from a snippet",
                    "name that site",
                ));
            }
            None => SOLUTION.render(workspace, facts)?,
        };
        let mut settings = SETTINGS.render(workspace, facts)?;
        if site.is_some() {
            settings.text =
                SettingsWriter::new(&BTreeMap::from([("site", &profile.name)])).over(&settings.text);
        }
        let draft = draft_folder(&workspace.root().join(PROBLEMS))?;
        for file in [&solution, &STATEMENT.render(workspace, facts)?, &settings] {
            fs::write(draft.path().join(&file.name), file.with_input(String::new)).on("write", &folder)?;
        }
        fs::create_dir(draft.path().join("tests")).on("write", &folder)?;
        Ok(Self { draft, folder, solution })
    }

    pub(crate) fn path(&self) -> &Path {
        self.draft.path()
    }

    /// Takes the template's solution away, to make room for another.
    pub(crate) fn remove_solution(&self) -> Result<()> {
        fs::remove_file(self.path().join(&self.solution.name)).on("write", &self.folder)
    }

    /// Gives the folder its name, and returns its solution's path.
    pub(crate) fn publish(self) -> Result<PathBuf> {
        self.folder.parent().map_or(Ok(()), fs::create_dir_all).on("write", &self.folder)?;
        match rename(self.draft.path(), &self.folder) {
            Err(_) if self.folder.exists() => return Err(taken(&self.folder)),
            renamed => renamed.on("write", &self.folder)?,
        }
        let (path, bare) = (self.folder.join(&self.solution.name), self.solution.with_input(String::new));
        let code = || {
            find_problem(Some(&self.folder), &self.folder)
                .map(|problem| reading_code(&problem))
                .unwrap_or_default()
        };
        let filled = self.solution.with_input(code);
        if filled != bare && fs::read_to_string(&path).is_ok_and(|text| text == bare) {
            replace(&path, &filled)?;
        }
        Ok(path)
    }
}

/// Adds programs from their templates, or none if the problem has one of them. `made` is told each path.
pub(crate) fn add_extras(problem: &Problem, extras: &[Extra], mut made: impl FnMut(&Path)) -> Result<()> {
    let each_once = extras.iter().enumerate().filter(|&(index, extra)| !extras[..index].contains(extra));
    let files: Vec<_> = each_once.map(|(_, &extra)| render_extra(problem, extra)).collect::<Result<_>>()?;
    for (path, text) in files {
        if !create_if_absent(&path, &text)? {
            return Err(taken(&path));
        }
        made(&path);
    }
    Ok(())
}

/// Where a further program belongs, and what it starts as.
fn render_extra(problem: &Problem, extra: Extra) -> Result<(PathBuf, String)> {
    let role = Role::of(Path::new(extra.template().name));
    let existing = match role {
        Some(role) => problem.helper(role).map(Path::to_owned),
        None => solution_called(problem, "brute")?,
    };
    if let Some(existing) = existing {
        let cause = "the problem has this program already, so none was added";
        return Err(Error::at(&existing, cause, "leave it out of --with"));
    }
    let attempts = problem.solutions.attempts_folder.as_ref().filter(|_| role.is_none());
    let rendered = first_text(problem, extra)?;
    Ok((attempts.unwrap_or(&problem.folder).join(rendered.name), rendered.text))
}

fn render_for(problem: &Problem, template: &Template) -> Result<Rendered> {
    let (name, url) = (problem.about.title.as_deref(), problem.about.url.as_deref());
    template.render(&Workspace::of(problem), Facts { slug: &problem.id, name, url, site: problem.site() })
}

fn first_text(problem: &Problem, extra: Extra) -> Result<Rendered> {
    let template = extra.template();
    let rendered = if extra == Extra::Brute && problem.profile.is_leetcode() {
        let solution = problem.solutions.main.clone()?.path;
        let source = read_text(&solution, leetcode::LARGEST_SOURCE)?;
        let text = leetcode::outline(&source).map_err(|error| error.in_file(&solution))?;
        Rendered { name: template.name.to_owned(), text }
    } else {
        render_for(problem, &template)?
    };
    Ok(Rendered { text: rendered.with_input(|| reading_code(problem)), ..rendered })
}

/// Whether `source` is a solution as `judge new` started it.
pub(crate) fn is_unwritten_solution(problem: &Problem, source: &Path) -> bool {
    let first = render_for(problem, &SOLUTION).map(|first| first.with_input(String::new));
    first.is_ok_and(|first| fs::read_to_string(source).is_ok_and(|text| text == first))
}

/// Whether `source` is a brute force as `judge new` started it.
pub(crate) fn is_unwritten_brute(problem: &Problem, source: &Path) -> bool {
    let is_same = |first: Rendered| {
        source.ends_with(first.name) && fs::read_to_string(source).is_ok_and(|text| text == first.text)
    };
    first_text(problem, Extra::Brute).is_ok_and(is_same)
}
