//! Credentials in use, so that a server that echoes one cannot get it printed or saved.

use parking_lot::Mutex;

use crate::base::{Error, Url};

const HIDDEN: &str = "[hidden]";
/// A shorter one may be in a statement by chance, so it is hidden only where a site's words are quoted.
const UNMISTAKABLE: usize = 12;

/// Every spelling of each, longest first.
#[derive(Default)]
pub(crate) struct Secrets(Mutex<Vec<String>>);

impl Secrets {
    pub(crate) fn add(&self, secret: &str) {
        let json = serde_json::Value::from(secret).to_string();
        let json = &json[1..json.len() - 1];
        let mut known = self.0.lock();
        known.extend([secret.to_owned(), Url::encode(secret), json.to_owned(), json.replace('/', "\\/")]);
        known.retain(|secret| !secret.is_empty());
        known.sort_by(|left, right| (right.len(), left).cmp(&(left.len(), right)));
        known.dedup();
    }

    fn without(&self, text: &str, shortest: usize) -> String {
        let known = self.0.lock();
        let long = known.iter().filter(|secret| secret.len() >= shortest);
        long.fold(text.to_owned(), |text, secret| text.replace(secret, HIDDEN))
    }

    /// `text`, which is about to be shown, with none of them.
    pub(crate) fn hidden_in(&self, text: &str) -> String {
        self.without(text, 0)
    }

    /// `text`, which is about to be saved, with none of those that cannot be there by chance.
    pub(crate) fn removed_from(&self, text: &str) -> String {
        self.without(text, UNMISTAKABLE)
    }

    /// The same for an error, which may name what a site has named.
    pub(crate) fn removed_from_error(&self, error: Error) -> Error {
        let text = self.removed_from(&error.to_string());
        if text == error.to_string() { error } else { Error::new(text, "") }
    }
}
