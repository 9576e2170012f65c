//! `judge listen`.

use super::{Engine, Screen};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::text::printable;
use crate::convert::import::Imported;
use crate::remote::extensions::{Arrival, EXTENSION_PORT, Port, receive, state_folder};
use crate::remote::sites;
use crate::report::style::{BAD, WARNING, paint};
use crate::workspace::Workspace;

/// How [`Engine::listen`] should listen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListenOptions {
    /// The loopback port, or 0 for any free one. The default is the one that both extensions use.
    pub port: u16,
}

impl Default for ListenOptions {
    fn default() -> Self {
        Self { port: EXTENSION_PORT }
    }
}

impl Engine {
    /// Makes a folder for each problem that Competitive Companion sends, until it is interrupted.
    pub fn listen(&self, options: &ListenOptions, screen: &mut dyn Screen) -> Result<()> {
        let current = &self.settings.current;
        let workspace = Workspace::required(current)?;
        let port = Port::open(options.port, &state_folder(&self.settings.cache))
            .map_err(|unavailable| unavailable.error(options.port))?;
        screen.print(&format!(
            "listening on http://127.0.0.1:{}\nclick Competitive Companion on a problem or a contest; Ctrl-C stops\n",
            port.number
        ));
        let mut last_refusal = String::new();
        receive(&port, &self.settings.cancel, |arrival| match arrival {
            Arrival::Problem(problem) => {
                last_refusal.clear();
                let title: String = problem.title.chars().take(100).collect();
                if let Err(error) = self.take_in(&workspace, *problem, screen) {
                    let (label, error) = (paint(BAD.bold(), "error:"), error.relative_to(current));
                    screen.warn(&format!("{label} while importing {}: {error}\n", printable(&title)));
                }
            }
            Arrival::Refused(reason) if reason != last_refusal => {
                screen.warn(&format!(
                    "{} {}\n",
                    paint(WARNING.bold(), "refused a request:"),
                    printable(&reason)
                ));
                last_refusal = reason;
            }
            Arrival::Refused(_) => {}
        });
        Err(Error::interrupted())
    }

    fn take_in(&self, workspace: &Workspace, problem: Imported, screen: &mut dyn Screen) -> Result<()> {
        // It has been acknowledged, so Ctrl-C does not drop it.
        let cancel = Cancel::default();
        // `judge.toml` may have been edited since the last problem.
        let workspace = Workspace::required(workspace.root())?;
        self.import_one(&workspace, &sites::deliver(problem, &cancel)?, &cancel, screen)
    }
}
