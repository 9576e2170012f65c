//! The source of `testkit`, carried inside the binary so that helpers need no set-up.

macro_rules! carried {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../testkit/", $name)))),*] };
}

pub(crate) const NAME: &str = "testkit";
pub(crate) const ROOT: &str = "lib.rs";
/// Each file's name and text.
pub(crate) const FILES: [(&str, &str); 7] =
    carried!("lib.rs", "reader.rs", "rng.rs", "roles.rs", "shapes.rs", "tape.rs", "verdict.rs");
