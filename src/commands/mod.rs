//! The commands. Each is a plain value, which is also its flags, and one function. A front runs it in a [`Context`].

mod accept;
mod add;
mod browser;
mod build;
mod bundle;
mod cases;
mod check;
mod context;
mod debug;
mod drafts;
mod editor;
mod export;
mod flags;
mod harden;
mod import;
mod init;
mod list;
mod listen;
mod login;
mod new;
mod pending_case;
mod run;
mod runs;
mod scale;
mod shape;
mod shrink;
mod statement;
mod stress;
mod submit;
mod test;
mod vis;

pub(crate) use browser::Browser;
pub(crate) use context::Context;
pub(crate) use flags::{ProblemName, SolutionName};

use crate::base::Result;
use crate::model::Status;

macro_rules! commands {
    ($($(#[$attribute:meta])* $name:ident in $module:ident,)*) => {
        $(pub(crate) use $module::$name;)*

        #[derive(clap::Subcommand)]
        #[command(defer = true)]
        pub(crate) enum Command {
            $($(#[$attribute])* $name($name),)*
        }

        impl Command {
            pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
                match self {
                    $(Self::$name(command) => command.run(context),)*
                }
            }
        }
    };
}

// A new command also needs a place in `cli/help.rs`.
commands! {
    Accept in accept,
    Add in add,
    Build in build,
    Bundle in bundle,
    #[command(name = "cases")]
    ManageCases in cases,
    Check in check,
    Debug in debug,
    Editor in editor,
    Export in export,
    Harden in harden,
    Import in import,
    Init in init,
    List in list,
    Listen in listen,
    Login in login,
    Logout in login,
    New in new,
    Run in run,
    Runs in runs,
    Scale in scale,
    #[command(name = "shape")]
    ShapeCommand in shape,
    Shrink in shrink,
    #[command(name = "statement")]
    StatementCommand in statement,
    Stress in stress,
    Submit in submit,
    #[command(visible_alias = "t")]
    Test in test,
    Vis in vis,
}
