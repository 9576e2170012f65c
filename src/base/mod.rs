//! What every room needs: errors, text, units, addresses, cancelling, scratch files and TOML.

mod atomic;
mod cancel;
mod environment;
mod error;
mod extracted;
mod links;
mod panics;
mod removal;
mod scratch;
pub(crate) mod settings;
mod system;
pub(crate) mod text;
mod units;
mod url;

pub(crate) use atomic::*;
pub(crate) use cancel::Cancel;
pub(crate) use environment::{settings_folder, variable};
pub(crate) use error::{Error, IoContext, Result, relative};
pub(crate) use extracted::ExtractedTexts;
pub(crate) use links::{LinkBounds, is_header};
pub(crate) use panics::contain_panic;
pub(crate) use removal::{clear_folder, remove_tree};
pub(crate) use scratch::{Scratch, claimed_file, sweep};
pub(crate) use settings::{JUDGE_TOML, PROBLEM_TOML};
pub(crate) use system::{
    AdvisoryLock, FileFacts, MOVES_OPEN_FOLDERS, NULL_DEVICE, RealPath, become_program, is_regular, link,
    lock_folder, make_private, name_fault, os_string, rename, set_mode, swap, unrooted, with_slashes,
};
pub(crate) use text::*;
pub(crate) use units::{Size, grouped, parse_duration, show_duration};
pub(crate) use url::Url;
