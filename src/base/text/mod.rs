//! Bytes and names as people save, read and mistype them.

mod clean;
mod data;
mod excerpt;
mod lines;
pub(crate) mod markup;
mod names;
mod visible;

pub(crate) use clean::{clean_copy, is_clean, open_clean, open_regular, open_text, read_text};
pub(crate) use data::{Cursor, Data, find_newline, identical, is_space};
pub(crate) use excerpt::{
    first_bytes, first_line, first_lines, first_words, last_lines, one_line, read_last_line,
};
pub(crate) use lines::{line_count, line_start, newlines_before};
pub(crate) use names::{
    THEN, count, is_hidden, list_some, name_of, natural_order, nearest, posix_word, printable_path,
    shell_word, suggestion,
};
pub(crate) use visible::{escape, hidden_remedy, printable, spell_out};
