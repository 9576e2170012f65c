use std::path::PathBuf;

use super::context::Context;
use crate::base::Result;
use crate::events::Event;
use crate::model::Status;
use crate::remote::sites::{extension_port, forget_extension, install_extension};

/// Write out the browser extension for Codeforces and AtCoder, for Chrome or Firefox to load
///
/// A click on it sends a problem or a contest to `judge listen`, statements included. `judge submit`
/// then goes through your signed-in browser, and gets the verdict from there.
#[derive(clap::Args)]
pub(crate) struct Browser {
    /// Where to write it [default: ~/.config/cpjudge/browser]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The port for it, `judge listen` and `judge submit` [default: 27121]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
    /// Stop submitting through it
    #[arg(long, conflicts_with_all = ["folder", "port"])]
    off: bool,
}

impl Browser {
    /// `files` are the extension's, each with its name.
    pub(crate) fn run(&self, files: &[(&str, &str)], context: &Context<'_>) -> Result<Status> {
        let folder = self.folder.as_ref().map(|folder| context.current.join(folder));
        let folder = match self.off {
            true => forget_extension().map(|()| None)?,
            false => {
                Some(install_extension(files, folder.as_deref(), self.port.map_or_else(extension_port, Ok)?)?)
            }
        };
        context.emit(Event::BrowserExtension { folder: folder.as_deref() });
        Ok(Status::Passed)
    }
}
