//! One file for each command: its flags, its help, and the call into the library.

pub(crate) mod accept;
pub(crate) mod add;
pub(crate) mod build;
pub(crate) mod bundle;
pub(crate) mod complete;
pub(crate) mod completions;
pub(crate) mod debug;
pub(crate) mod editor;
pub(crate) mod export;
pub(crate) mod harden;
pub(crate) mod import;
pub(crate) mod init;
pub(crate) mod list;
pub(crate) mod listen;
pub(crate) mod new;
pub(crate) mod run;
pub(crate) mod runs;
pub(crate) mod scale;
pub(crate) mod shape;
pub(crate) mod shrink;
pub(crate) mod stress;
pub(crate) mod submit;
pub(crate) mod test;
pub(crate) mod vis;
