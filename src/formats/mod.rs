//! One reader for each layout of a problem on disk.

pub(crate) mod kattis;
pub(crate) mod problem;

pub(crate) use problem::{
    Cases, Folder, VALIDATORS, answer_path, check_settings, holds_cases, pending_answer,
};
