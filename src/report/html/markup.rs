//! Text as markup.

/// `text` as the content of an element, or as the value of an attribute in double quotes.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// An element that holds `text`. `start` is its name and its attributes, as in `p class="faint"`.
pub(super) fn element(start: &str, text: &str) -> String {
    let name = start.split(' ').next().unwrap_or_default();
    format!("<{start}>{}</{name}>", escape(text))
}
