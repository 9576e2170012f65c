use std::io::Read;
use std::path::{Path, PathBuf};

use super::context::Context;
use super::drafts::Drafts;
use super::flags::ProblemName;
use crate::base::{Error, IoContext, Result, Size, Url, open_regular, read_text, replace};
use crate::events::Event;
use crate::model::{Problem, Status};
use crate::remote::sites::saved_statement;
use crate::statement::{MOST_EMBEDDED, ProblemStatement, StatementForm, page, save};

/// A saved page is much larger than the statement in it.
const LARGEST_PAGE: Size = Size::mib(32);

/// Show a problem's statement, or save one for it
///
/// Formulas are shown as Unicode text. The guess at the input's shape takes its bounds from the statement.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge statement sum                   read it here
  judge statement sum --open            read it in the browser, with its pictures
  judge statement sum --set -           select all on the problem's page, copy, and paste it here
  judge statement sum --set page.html   take it from a page that the browser saved")]
pub(crate) struct StatementCommand {
    #[command(flatten)]
    pub(crate) target: ProblemName,
    /// Show it in the browser
    #[arg(long, conflicts_with = "set")]
    pub(crate) open: bool,
    /// Save this text, Markdown, TeX or web page as the statement, and keep the old one; - is stdin
    #[arg(long, value_name = "FILE")]
    pub(crate) set: Option<PathBuf>,
}

impl StatementCommand {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        match &self.set {
            Some(source) => Drafts::during(context, |drafts| self.set(source, context, drafts))?,
            None => self.show(context)?,
        }
        Ok(Status::Passed)
    }

    fn show(&self, context: &Context<'_>) -> Result<()> {
        let problem = &self.target.find(context)?;
        let (Some(file), Some(statement)) = (&problem.about.statement, &ProblemStatement::of(problem)?)
        else {
            let remedy = format!(
                "copy its text, and paste it into `{}`",
                problem.command_with("statement", " --set -")
            );
            return Err(Error::new(format!("{} has no statement", problem.id), remedy));
        };
        if !self.open {
            context.emit(Event::Statement { problem, file, statement });
            return Ok(());
        }
        let name = blake3::hash(file.as_os_str().as_encoded_bytes()).to_hex();
        let file = &context.cache.join("statements").join(format!("{name:.16}.html"));
        let title = problem.about.title.as_deref().unwrap_or(&problem.id);
        replace(file, &page(title, &statement.html(MOST_EMBEDDED)))?;
        let opened = url::Url::from_file_path(file).is_ok_and(|address| context.user.open(address.as_str()));
        context.emit(Event::StatementPage { problem, file, opened });
        Ok(())
    }

    fn set(&self, source: &Path, context: &Context<'_>, drafts: &mut Drafts<'_>) -> Result<()> {
        let piped = drafts.piped("statement", Some(source))?;
        let problem = &self.target.find(context)?;
        let file = piped.map_or_else(|| drafts.file("statement", source), Ok)?;
        let saved = save(problem, &as_markdown(&file, problem)?)?;
        context.emit(Event::StatementSaved {
            problem,
            file: &saved.file,
            previous: saved.previous.as_deref(),
        });
        Ok(())
    }
}

/// What `statement.md` should hold for the statement in `file`.
fn as_markdown(file: &Path, problem: &Problem) -> Result<String> {
    let refusal = |cause| {
        Error::at(file, cause, "select all of the problem's text, copy it, and paste it into `--set -`")
    };
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut start = Vec::new();
    open_regular(file).and_then(|file| file.take(5).read_to_end(&mut start)).on("read", file)?;
    if start == b"%PDF-" || ["mhtml", "mht", "webarchive"].contains(&&*extension) {
        return Err(refusal("a PDF file or a web archive cannot be read"));
    }
    let text = read_text(file, LARGEST_PAGE)?;
    if text.contains('\0') {
        return Err(refusal("it is not text"));
    }
    let start = format!("{:.200}", text.trim_start()).to_lowercase();
    let is_page = ["html", "htm", "xhtml"].contains(&&*extension)
        || (extension != "md"
            && ["<!doctype html", "<html", "<div", "<p>", "<!-- saved"]
                .iter()
                .any(|tag| start.starts_with(tag)));
    let (form, text) = if is_page {
        let address = problem.about.url.as_deref().and_then(Url::lenient);
        (StatementForm::Markdown, saved_statement(&text, address.as_ref())?)
    } else {
        (StatementForm::of(&extension, &text), text)
    };
    if text.trim().is_empty() {
        return Err(refusal("it has no text, so the statement stays as it was"));
    }
    Ok(form.stored(&text))
}
